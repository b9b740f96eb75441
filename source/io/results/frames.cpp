#include "io/results/frames.hpp"

#include <algorithm>

namespace samara {
namespace {

using Type = NetcdfFile::Type;

constexpr const char* format = "1";

/// Calls visit(name, items, type, width) for each part of a sketch.
template <class Own, class Visit>
void for_parts(Own& sketch, const Visit& visit) {
  visit("origin", sketch.origins, Type::full, 3);
  visit("point_frame", sketch.point_frames, Type::whole, 1);
  visit("offset", sketch.offsets, Type::full, 3);
  visit("line", sketch.lines, Type::whole, 2);
  visit("face", sketch.faces, Type::whole, 4);
  visit("dot", sketch.dots, Type::whole, 1);
}

}  // namespace

FrameWriter::FrameWriter(const std::filesystem::path& path, const Sketch& sketch)
    : file_(path, NetcdfFile::Mode::create) {
  file_.set_text(NetcdfFile::of_file, "samara_frames", format);
  const int time = file_.add_dimension("Time", 0);
  const int frames = file_.add_dimension("frames", sketch.origins.size());
  const int widths[] = {0, 0, file_.add_dimension("two", 2), file_.add_dimension("three", 3),
                        file_.add_dimension("four", 4)};
  time_ = file_.add_variable("Time", Type::full, {time}, "s");
  work_ = file_.add_variable("work", Type::full, {time, widths[4]});
  displacement_ = file_.add_variable("displacement", Type::single, {time, frames, widths[3]}, "m");
  rotation_ = file_.add_variable("rotation", Type::single, {time, frames, widths[4]});
  std::vector<int> variables;
  for_parts(sketch, [&](const std::string& name, const auto& items, Type type, int width) {
    if (items.empty()) return;
    std::vector<int> dimensions{name == "origin" ? frames : file_.add_dimension(name + "s", items.size())};
    if (width > 1) dimensions.push_back(widths[width]);
    variables.push_back(file_.add_variable(name, type, dimensions));
  });
  auto variable = variables.begin();
  for_parts(sketch, [&](const std::string& /*name*/, const auto& items, Type /*type*/, int /*width*/) {
    if (!items.empty()) file_.write(*variable++, items.data(), 0, items.size());
  });
  flush();
}

void FrameWriter::add(const Picture& picture) {
  std::vector<float> displacements;
  std::vector<float> rotations;
  for (const Motion& frame : picture.frames) {
    rotations.push_back(static_cast<float>(frame.rotation.w));
    for (int i = 0; i < 3; ++i) {
      displacements.push_back(static_cast<float>(frame.displacement[i]));
      rotations.push_back(static_cast<float>(frame.rotation.v[i]));
    }
  }
  file_.write(time_, &picture.time, count_, 1);
  file_.write(work_, picture.work.data(), count_, 1);
  file_.write(displacement_, displacements.data(), count_, 1);
  file_.write(rotation_, rotations.data(), count_++, 1);
}

FrameReader::FrameReader(const std::filesystem::path& path) : file_(path, NetcdfFile::Mode::read) {
  if (file_.text(NetcdfFile::of_file, "samara_frames") != format)
    throw InputError({path.string()}, "these are not frames of a format that this release reads");
  for_parts(sketch_, [&](const std::string& name, auto& items, Type type, int width) {
    if (!file_.has(name)) return;
    const int variable = file_.variable(name, type, width);
    items.resize(file_.length(variable));
    file_.read(variable, items.data(), 0, items.size());
  });
  count_ = file_.length(file_.variable("Time", Type::full));
  const auto are_below = [](const auto& indices, std::size_t end) {
    return std::ranges::all_of(indices, [&](int k) { return k >= 0 && static_cast<std::size_t>(k) < end; });
  };
  const auto are_points = [&](const auto& indices) { return are_below(indices, sketch_.offsets.size()); };
  if (sketch_.point_frames.size() != sketch_.offsets.size() ||
      !are_below(sketch_.point_frames, sketch_.origins.size()) || !are_points(sketch_.dots) ||
      !std::ranges::all_of(sketch_.lines, are_points) || !std::ranges::all_of(sketch_.faces, are_points))
    throw InputError({path.string()}, "the file is corrupt; run the model again");
}

Picture FrameReader::picture(std::size_t index) {
  const std::size_t frames = sketch_.origins.size();
  Picture picture;
  std::vector<float> u(3 * frames);
  std::vector<float> q(4 * frames);
  file_.read(file_.variable("Time", Type::full), &picture.time, index, 1);
  file_.read(file_.variable("work", Type::full, 4), picture.work.data(), index, 1);
  file_.read(file_.variable("displacement", Type::single, u.size()), u.data(), index, 1);
  file_.read(file_.variable("rotation", Type::single, q.size()), q.data(), index, 1);
  for (std::size_t k = 0; k < frames; ++k)
    picture.frames.push_back(
        {{u[3 * k], u[3 * k + 1], u[3 * k + 2]}, {q[4 * k], {q[4 * k + 1], q[4 * k + 2], q[4 * k + 3]}}});
  return picture;
}

}  // namespace samara
