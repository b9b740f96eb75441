#include "io/results/vtk.hpp"

#include <fmt/format.h>

#include "io/results/frames.hpp"
#include "io/results/output_file.hpp"
#include "io/text/text.hpp"
#include "runtime/bytes.hpp"

namespace samara {
namespace {

template <class T>
std::string data_array(const std::string& name, int components, const std::vector<T>& values) {
  std::string bytes;
  append_text(bytes, bytes_of(values));
  return fmt::format(R"(<DataArray type="{}" Name="{}" NumberOfComponents="{}" format="binary">{}</DataArray>)"
                     "\n",
                     std::is_same_v<T, int> ? "Int32" : (std::is_same_v<T, float> ? "Float32" : "Float64"),
                     xml_text(name), components, base64(bytes));
}

/// vector(point) for each of the sketch's points.
template <class T, class Vector>
std::string vectors(const std::string& name, const Sketch& sketch, const Vector& vector) {
  std::vector<T> values;
  for (std::size_t point = 0; point < sketch.offsets.size(); ++point) {
    const Vec3 value = vector(point);
    values.insert(values.end(), {static_cast<T>(value.x), static_cast<T>(value.y), static_cast<T>(value.z)});
  }
  return data_array(name, 3, values);
}

template <class Cell>
std::string cells(const char* kind, const std::vector<Cell>& all) {
  constexpr int corners = sizeof(Cell) / sizeof(int);  // NOLINT(bugprone-sizeof-expression): a dot is one int.
  const auto* first = reinterpret_cast<const int*>(all.data());
  std::vector<int> ends(all.size());
  for (std::size_t k = 0; k < ends.size(); ++k) ends[k] = corners * static_cast<int>(k + 1);
  return fmt::format("<{0}>\n{1}{2}</{0}>\n", kind,
                     data_array("connectivity", 1, std::vector(first, first + corners * all.size())),
                     data_array("offsets", 1, ends));
}

std::string cells_of(const Sketch& sketch) {
  return cells("Verts", sketch.dots) + cells("Lines", sketch.lines) + cells("Polys", sketch.faces);
}

void write_piece(const std::filesystem::path& path, const Sketch& sketch, const std::string& all_cells,
                 const std::vector<Motion>& frames, const std::string& point_data) {
  const auto position = [&](std::size_t point) { return sketch.position(point, frames[sketch.point_frames[point]]); };
  write_file(
      path, fmt::format(R"(<?xml version="1.0"?>
<VTKFile type="PolyData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
<PolyData>
<Piece NumberOfPoints="{}" NumberOfVerts="{}" NumberOfLines="{}" NumberOfStrips="0" NumberOfPolys="{}">
<Points>
{}</Points>
<PointData Vectors="displacement">
{}{}</PointData>
{}</Piece>
</PolyData>
</VTKFile>
)",
                        sketch.offsets.size(), sketch.dots.size(), sketch.lines.size(), sketch.faces.size(),
                        vectors<double>("position", sketch, position),
                        vectors<float>("displacement", sketch,
                                       [&](std::size_t point) { return position(point) - sketch.position(point, {}); }),
                        point_data, all_cells));
}

std::string piece_name(std::size_t picture) { return fmt::format("motion/{:05}.vtp", picture); }

}  // namespace

std::size_t write_vtk_series(const std::filesystem::path& folder) {
  if (!std::filesystem::exists(folder / "frames.nc"))
    throw InputError(
        {folder.string()},
        "there is no frames.nc here to make VTK files of. A single static or dynamic run writes it, unless "
        "analysis.frame_every is none; for mode shapes, give --vtk to modes");
  FrameReader reader(folder / "frames.nc");
  const std::string all_cells = cells_of(reader.sketch());
  std::filesystem::create_directories(folder / "motion");
  std::string list = "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"1.0\">\n<Collection>\n";
  for (std::size_t k = 0; k < reader.size(); ++k) {
    const Picture picture = reader.picture(k);
    const std::string name = piece_name(k);
    write_piece(folder / name, reader.sketch(), all_cells, picture.frames, "");
    list += fmt::format("<DataSet timestep=\"{:.12g}\" file=\"{}\"/>\n", picture.time, name);
  }
  // An earlier run may have had more.
  for (std::size_t k = reader.size(); std::filesystem::remove(folder / piece_name(k));) ++k;
  write_file(folder / "motion.pvd", list + "</Collection>\n</VTKFile>\n");
  return reader.size();
}

void write_vtk_modes(const ModalResults& results, const std::filesystem::path& file) {
  const ModeSet& set = results.campbell.sets().back();
  const SketchedModel model(results.model);
  const Sketch& sketch = model.sketch();
  const std::vector<Motion> frames = model.at_frames(set.state);
  std::string arrays;
  for (std::size_t k = 0; k < set.modes.size(); ++k) {
    const std::vector<Complex6> shape =
        model.at_frames(set.modes[k].shape, Complex6{},
                        [](Complex6& sum, double weight, const Complex6& node) { sum += weight * node; });
    for (const bool is_real : {true, false}) {
      arrays += vectors<float>(
          fmt::format("mode {}: {}{}", k + 1, set.modes[k].label, is_real ? "" : " (imaginary)"), sketch,
          [&](std::size_t point) {
            const int frame = sketch.point_frames[point];
            const Vector3<Complex> u = shape[frame].linear + cross(shape[frame].angular, rotate(frames[frame].rotation,
                                                                                                sketch.offsets[point]));
            return is_real ? Vec3{u.x.real(), u.y.real(), u.z.real()} : Vec3{u.x.imag(), u.y.imag(), u.z.imag()};
          });
    }
  }
  write_piece(file, sketch, cells_of(sketch), frames, arrays);
}

}  // namespace samara
