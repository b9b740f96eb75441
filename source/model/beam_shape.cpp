#include "model/beam_shape.hpp"

#include <algorithm>

namespace samara {

double least_elements(const BeamShape& shape) {
  return static_cast<double>(shape.axis->member_ends().size() - 1) * shape.elements;
}

Section section_at(const BeamShape& shape, double station) {
  const auto& sections = shape.sections;
  const auto outer = std::upper_bound(sections.begin() + 1, sections.end() - 1, station,
                                      [](double at, const Section& section) { return at < section.station; });
  const Section& a = *(outer - 1);
  const Section& b = *outer;
  const double wb = b.station > a.station ? (station - a.station) / (b.station - a.station) : 0.0;
  const double wa = 1.0 - wb;
  return {station, wa * a.twist + wb * b.twist, mix(wa, a.stiffness, wb, b.stiffness), wa * a.inertia + wb * b.inertia};
}

int member_at(const Axis& axis, double station) {
  const auto& ends = axis.member_ends();
  return static_cast<int>(std::upper_bound(ends.begin() + 1, ends.end() - 1, station) - ends.begin()) - 1;
}

Pose section_pose(const BeamShape& shape, double station) {
  const Pose pose = shape.axis->at(station, member_at(*shape.axis, station));
  return {pose.position, pose.orientation * rotation_exp(Vec3{section_at(shape, station).twist, 0.0, 0.0})};
}

}  // namespace samara
