#include "io/model_channels.hpp"

#include <numbers>
#include <sstream>
#include <utility>

namespace samara {
namespace {

double* put(double* to, double value) {
  *to = value;
  return to + 1;
}
double* put(double* to, const Vec3& a) { return put(put(put(to, a.x), a.y), a.z); }
double* put(double* to, const Vec6& a) { return put(put(to, a.linear), a.angular); }
double* put(double* to, const Quat& q) { return put(put(to, q.w), q.v); }
template <class First, class Second, class... Rest>
double* put(double* to, const First& first, const Second& second, const Rest&... rest) {
  return put(put(to, first), second, rest...);
}

template <class T>
std::size_t probe(std::vector<T>& probes, const T& item) {
  probes.push_back(item);
  return probes.size() - 1;
}

/// The section's elastic turn against the root is a turn about its tangent and then a swing of the tangent. This is the
/// first, in degrees.
double twist_of(const Motion& root, const Motion& section, const Quat& axes) {
  const Quat turn = conjugate(root.rotation) * section.rotation;
  return 360.0 / std::numbers::pi * std::atan2(dot(turn.v, rotate(axes, unit_vector(0))), turn.w);
}

}  // namespace

void ModelChannels::add_columns(std::initializer_list<Columns> groups) {
  for (const auto& [names, unit] : groups) {
    std::istringstream words(names);
    for (std::string name; words >> name;) {
      channels_.names.push_back(entry_ + "." + name);
      channels_.units.emplace_back(unit);
    }
  }
}

bool ModelChannels::begin(const std::string& entry, std::initializer_list<Columns> groups, int headline) {
  if (!entries_.insert(entry).second) return false;
  entry_ = entry;
  for (int k = 0; k < headline; ++k) channels_.headline.push_back(size() + k);
  add_columns(groups);
  return true;
}

void ModelChannels::add_place(const Place& place, const std::string& along) {
  const bool is_beam = place.kind == Place::Kind::beam;
  const std::string& name = is_beam ? model_.beams[place.index].name : model_.bodies[place.index].name;
  if (!begin(name + along, {{"x y z ux uy uz", "m"}, {"qw qx qy qz", "-"}, {"vx vy vz", "m/s"}, {"wx wy wz", "rad/s"}},
             3))
    return;
  const Pose pose = reference_pose(model_, place);
  const std::size_t own = probe(channels_.probes.places, place);
  writers_.emplace_back([=](const Readings& readings, double* to) {
    const Motion& motion = readings.places[own];
    return put(to, pose.position + motion.displacement, motion.displacement, motion.rotation * pose.orientation,
               motion.velocity);
  });
  if (!is_beam) return;

  add_columns({{"fx fy fz", "N"}, {"mx my mz", "N-m"}, {"f1 f2 f3", "N"}, {"m1 m2 m3", "N-m"}, {"twist_deg", "deg"}});
  const std::size_t root = probe(channels_.probes.places, {place.kind, place.index, 0.0});
  const std::size_t section = probe(channels_.probes.sections, place);
  writers_.emplace_back([=](const Readings& readings, double* to) {
    const Motion& motion = readings.places[own];
    const Vec6& load = readings.sections[section];
    return put(to, load, transpose_times(matrix_of(motion.rotation * pose.orientation), load),
               twist_of(readings.places[root], motion, pose.orientation));
  });
}

void ModelChannels::add_joint(int joint) {
  const Joint& given = model_.joints[joint];
  if (!begin(given.name, {{"fx fy fz", "N"}, {"mx my mz", "N-m"}}, 6)) return;
  // A prescribed motion in all directions has no single axis to report on.
  const auto is_driven = [&](int index) {
    return given.drive != none && !model_.drives[given.drive][index].table.empty() &&
           model_.drives[given.drive][index + 1].table.empty();
  };
  const bool turns = given.turning == Turning::hinge || is_driven(3);
  const bool slides = given.slides || is_driven(0);
  if (turns) add_columns({{"angle", "rad"}});
  if (slides) add_columns({{"displacement", "m"}});
  writers_.emplace_back([=, index = probe(channels_.probes.joints, joint)](const Readings& readings, double* to) {
    const LinkReading& reading = readings.joints[index];
    to = put(to, reading.load);
    if (turns) to = put(to, reading.angle);
    return slides ? put(to, reading.distance) : to;
  });
}

void ModelChannels::add_spring(int spring) {
  if (!begin(model_.springs[spring].name, {{"tension fx fy fz", "N"}, {"length", "m"}}, 1)) return;
  writers_.emplace_back([index = probe(channels_.probes.springs, spring)](const Readings& readings, double* to) {
    const LinkReading& reading = readings.springs[index];
    return put(to, reading.tension, reading.load.linear, reading.distance);
  });
}

void ModelChannels::add_bushing(int bushing) {
  if (!begin(model_.bushings[bushing].name, {{"fx fy fz", "N"}, {"mx my mz", "N-m"}}, 6)) return;
  writers_.emplace_back([index = probe(channels_.probes.bushings, bushing)](const Readings& readings, double* to) {
    return put(to, readings.bushings[index].load);
  });
}

void ModelChannels::add_energy() {
  if (!begin("energy", {{"kinetic strain potential total", "J"}}, 4)) return;
  channels_.probes.totals = true;
  writers_.emplace_back([](const Readings& readings, double* to) {
    const Totals& totals = readings.totals;
    return put(to, totals.kinetic, totals.strain, totals.potential, totals.kinetic + totals.strain + totals.potential);
  });
}

void ModelChannels::add_momentum() {
  if (!begin("momentum", {{"px py pz", "kg-m/s"}, {"lx ly lz", "kg-m^2/s"}}, 0)) return;
  channels_.probes.totals = true;
  writers_.emplace_back([](const Readings& readings, double* to) { return put(to, readings.totals.momentum); });
}

Channels ModelChannels::finish() && {
  channels_.evaluate = [writers = std::move(writers_)](const Readings& readings, std::span<double> values) {
    double* next = values.data();
    for (const Writer& write : writers) next = write(readings, next);
  };
  return std::move(channels_);
}

}  // namespace samara
