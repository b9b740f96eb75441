// The structure of the blade and of the tower.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/sections.hpp"
#include "io/windio/fields.hpp"

namespace samara::windio {
namespace {

/// Rising, from 0 to 1.
std::vector<double> merged_grid(const std::vector<const Table*>& tables) {
  std::vector<double> grid{0.0, 1.0};
  for (const Table* table : tables) {
    for (const double point : table->times()) grid.push_back(std::clamp(point, 0.0, 1.0));
  }
  std::ranges::sort(grid);
  grid.erase(std::unique(grid.begin(), grid.end(), [](double a, double b) { return b - a < 1e-13; }), grid.end());
  grid.back() = 1.0;
  return grid;
}

/// Sections are linear between the points of `grid`. This adds those of the twist that lie off such a line.
std::vector<double> with_bends_of(const Table& twist, std::vector<double> grid) {
  std::vector<double> twists(grid.size());
  std::ranges::transform(grid, twists.begin(), [&](double point) { return twist.at(point).value; });
  const Table line(grid, twists);
  for (const double point : merged_grid({&twist})) {
    if (std::abs(twist.at(point).value - line.at(point).value) > 0.5 * degree) grid.push_back(point);
  }
  std::ranges::sort(grid);
  return grid;
}

void read_axis(const Entry& entry, BeamDesign& beam) {
  const Table x = distribution(at(entry, "x"));
  const Table y = distribution(at(entry, "y"));
  const Table z = distribution(at(entry, "z"));
  std::vector<double> grid;
  std::vector<double> lengths;
  for (const double point : merged_grid({&x, &y, &z})) {
    const Vec3 position{x.at(point).value, y.at(point).value, z.at(point).value};
    if (!grid.empty() && point - grid.back() < 1e-6) continue;
    if (!grid.empty() && position.z <= beam.axis.back().z) at(entry, "z").fail("z must rise from the root or base on");
    lengths.push_back(grid.empty() ? 0.0 : lengths.back() + norm(position - beam.axis.back()));
    grid.push_back(point);
    beam.axis.push_back(position);
  }
  const double length = lengths.back();
  for (double& part : lengths) part /= length;
  beam.station = Table(grid, lengths);
}

/// The entries of a stiffness or inertia matrix, over their grid. One that is absent is zero.
class Entries {
public:
  explicit Entries(Entry entry) : entry_(std::move(entry)) {}

  [[nodiscard]] bool has(const std::string& name) const { return static_cast<bool>(at(entry_, name)); }
  const Table& table(const std::string& name) {
    const auto [known, is_new] = tables_.try_emplace(name);
    if (is_new && has(name)) known->second = table_along(at(entry_, "grid"), entry_[name]);
    return known->second;
  }
  double operator()(const std::string& name, double point) { return table(name).at(point).value; }
  void need(std::initializer_list<const char*> names) const {
    for (const char* name : names) static_cast<void>(needed(entry_, name, "its values over the grid"));
  }
  [[nodiscard]] Location where(double point) const {
    return {entry_.where().file, entry_.where().line, fmt::format("{} at {:g}", entry_.where().key, point)};
  }

private:
  Entry entry_;
  std::map<std::string, Table> tables_;
};

Mat6 stiffness_at(Entries& entries, double point) {
  Mat6 matrix;
  for (int i = 0; i < 6; ++i) {
    for (int j = i; j < 6; ++j) matrix[i][j] = matrix[j][i] = entries(fmt::format("K{}{}", i + 1, j + 1), point);
  }
  return matrix;
}

/// As windIO's own converter has it, i_edge is about x and i_flap about y.
Inertia inertia_at(Entries& entries, double point) {
  const double mass = entries("mass", point);
  const double edge = entries("i_edge", point);
  const double flap = entries("i_flap", point);
  const double product = -entries("i_cp", point);
  return {mass,
          mass * Vec3{entries("cm_x", point), entries("cm_y", point), 0.0},
          {{edge, product, 0.0},
           {product, flap, 0.0},
           {0.0, 0.0, entries.has("i_plr") ? entries("i_plr", point) : edge + flap}}};
}

void add_section(BeamDesign& beam, double point, double twist, const Mat6& stiffness, const Inertia& inertia,
                 const Location& stiffness_at, const Location& inertia_at) {
  if (inertia.mass <= 0.0 && point < 1.0)
    throw InputError(inertia_at, fmt::format("the mass per length is {}; it must be above zero", inertia.mass));
  static_cast<void>(section_inertia(mass_matrix(inertia), inertia_at));
  beam.sections.push_back({point == 1.0 ? 1.0 : beam.station.at(point).value, twist,
                           in_section_axes(section_stiffness(stiffness, stiffness_at)),
                           section_inertia(in_section_axes(mass_matrix(inertia)), inertia_at)});
}

void read_damping(const Entry& properties, BeamDesign& beam) {
  if (const Entry points = at(properties, "point_mass.mass");
      points && std::ranges::any_of(numbers_of(points), [](double mass) { return mass != 0.0; }))
    points.fail(
        "point masses along a beam are not read; remove them here, and add them as bodies in a samara model that names "
        "this file");
  const Entry mu = at(properties, "structural_damping.mu");
  if (!mu) return;
  const std::vector<Entry> values = mu.items(6, "six coefficients in seconds");
  for (int i = 0; i < 6; ++i) beam.damping[i] = values[blade_component[i]].not_negative();
}

/// The wall of a tower without elastic properties.
struct Wall {
  struct Layer {
    Table thickness;
    double modulus;
    double shear_modulus;
    double density;
  };

  Wall(const Entry& top, const Entry& structure)
      : where(structure.where()), outfitting(at(structure, "outfitting_factor").positive(1.0)) {
    const std::vector<Entry> materials = at(top, "materials").items();
    for (const Entry& layer : needed(structure, "layers", "the layers of the wall, or elastic_properties").items()) {
      const auto material = std::ranges::find_if(
          materials, [&](const Entry& one) { return at(one, "name").is_word(layer["material"].text()); });
      if (material == materials.end()) layer["material"].fail("there is no such material; add it to materials");
      const double modulus = (*material)["E"].positive();
      layers.push_back(
          {distribution(at(layer, "thickness")), modulus,
           at(*material, "G") ? (*material)["G"].positive() : 0.5 * modulus / (1.0 + (*material)["nu"].number()),
           (*material)["rho"].positive()});
      if (std::ranges::min(layers.back().thickness.values()) < 0.0)
        layer["thickness"].fail("the thickness is negative somewhere; it must be zero or more");
    }
    if (layers.empty()) structure["layers"].fail("give at least one layer");
  }

  /// Bending and torsional stiffness, and mass.
  [[nodiscard]] Vec3 at_point(double point, double diameter) const {
    Vec3 sum;
    for (const Layer& layer : layers) {
      const double inner = diameter - 2.0 * layer.thickness.at(point).value;
      if (inner < 0.0)
        throw InputError(where, fmt::format("at {:g} the wall is thicker than the radius; give metres", point));
      const double area = 0.25 * std::numbers::pi * (diameter * diameter - inner * inner);
      const double second_moment = area * (diameter * diameter + inner * inner) / 16.0;
      sum += Vec3{layer.modulus * second_moment, 2.0 * layer.shear_modulus * second_moment,
                  outfitting * layer.density * area};
      diameter = inner;
    }
    return sum;
  }

  /// Sections are linear between their stations, and a tapered tube's stiffness is not. It changes by about a fifth at
  /// most between these, which keeps it within half a percent.
  [[nodiscard]] std::vector<double> grid(const Table& diameter) const {
    std::vector<const Table*> tables{&diameter};
    for (const Layer& layer : layers) tables.push_back(&layer.thickness);
    std::vector<double> points{0.0};
    for (const double end : merged_grid(tables)) {
      const double start = points.back();
      const double change =
          std::abs(std::log(at_point(end, diameter.at(end).value).x / at_point(start, diameter.at(start).value).x));
      const int parts = end - start > 1e-3 && std::isfinite(change) ? static_cast<int>(std::ceil(change / 0.2)) : 1;
      for (int k = 1; k < parts; ++k) points.push_back(std::lerp(start, end, static_cast<double>(k) / parts));
      if (end > start) points.push_back(end);
    }
    return points;
  }

  Location where;
  double outfitting;
  std::vector<Layer> layers;
};

/// Fills what is zero with the values of a thin tube that bends as this one does.
void complete_tube(double diameter, Mat6& stiffness, Inertia& inertia) {
  const auto fill = [](double& value, double otherwise) { value = value == 0.0 ? otherwise : value; };
  fill(stiffness[5][5], stiffness[3][3] / 1.3);
  fill(stiffness[2][2], 8.0 * stiffness[3][3] / (diameter * diameter));
  for (const int i : {0, 1}) fill(stiffness[i][i], 2.0 * stiffness[5][5] / (diameter * diameter));
  fill(inertia.tensor.x.x, inertia.mass * diameter * diameter / 8.0);
  fill(inertia.tensor.y.y, inertia.tensor.x.x);
  fill(inertia.tensor.z.z, inertia.tensor.x.x + inertia.tensor.y.y);
}

}  // namespace

BeamDesign read_blade(const Entry& blade) {
  BeamDesign beam;
  read_axis(needed(blade, "reference_axis", "x, y and z over their grids"), beam);
  const Entry properties =
      needed(blade, "structure.elastic_properties",
             "the blade's stiffness and inertia matrices. samara does not work them out from its layers; WISDEM does");
  const Table twist = distribution(at(blade, "outer_shape.twist"), -degree);
  Entries stiffness(at(properties, "stiffness_matrix"));
  Entries inertia(at(properties, "inertia_matrix"));
  stiffness.need({"K11", "K22", "K33", "K44", "K55", "K66"});
  inertia.need({"mass", "i_edge", "i_flap"});
  for (const double point : with_bends_of(twist, merged_grid({&stiffness.table("K44"), &inertia.table("mass")})))
    add_section(beam, point, twist.at(point).value, stiffness_at(stiffness, point), inertia_at(inertia, point),
                stiffness.where(point), inertia.where(point));
  read_damping(properties, beam);
  return beam;
}

BeamDesign read_tower(const Entry& top, std::vector<std::string>& notes) {
  const Entry tower = needed(top, "components.tower", "the tower");
  BeamDesign beam;
  read_axis(needed(tower, "reference_axis", "x, y and z over their grids"), beam);
  const Table diameter = distribution(at(tower, "outer_shape.outer_diameter"));
  if (std::ranges::min(diameter.values()) <= 0.0)
    at(tower, "outer_shape.outer_diameter").fail("the diameter must be above zero");
  const Entry properties = at(tower, "structure.elastic_properties");
  if (!properties) {
    const Wall wall(top, needed(tower, "structure", "the tower's layers or elastic_properties"));
    notes.emplace_back("the tower has no elastic_properties; they are those of its wall");
    for (const double point : wall.grid(diameter)) {
      const Vec3 own = wall.at_point(point, diameter.at(point).value);
      Mat6 stiffness;
      stiffness[3].angular.x = stiffness[4].angular.y = own.x;
      stiffness[5].angular.z = own.y;
      Inertia inertia{own.z};
      complete_tube(diameter.at(point).value, stiffness, inertia);
      add_section(beam, point, 0.0, stiffness, inertia, wall.where, wall.where);
    }
    return beam;
  }
  Entries stiffnesses(at(properties, "stiffness_matrix"));
  Entries inertias(at(properties, "inertia_matrix"));
  stiffnesses.need({"K44", "K55"});
  inertias.need({"mass"});
  for (const double point : merged_grid({&stiffnesses.table("K44"), &inertias.table("mass")})) {
    Mat6 stiffness = stiffness_at(stiffnesses, point);
    Inertia inertia = inertia_at(inertias, point);
    complete_tube(diameter.at(point).value, stiffness, inertia);
    add_section(beam, point, 0.0, stiffness, inertia, stiffnesses.where(point), inertias.where(point));
  }
  read_damping(properties, beam);
  return beam;
}

}  // namespace samara::windio
