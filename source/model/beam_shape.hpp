#pragma once

#include <memory>
#include <string>
#include <vector>

#include "math/inertia.hpp"
#include "math/rotation.hpp"
#include "runtime/input_error.hpp"

namespace samara {

/// A beam's reference line in the beam's own axes. A station runs from 0 at the root to 1 at the tip.
class Axis {
public:
  virtual ~Axis() = default;
  /// The point, and the section axes before `Section::twist`: axis 1 is the tangent. Smooth within a member.
  [[nodiscard]] virtual Pose at(double station, int member) const = 0;
  /// The stations that bound the members, from 0 to 1. No element crosses one.
  [[nodiscard]] virtual const std::vector<double>& member_ends() const = 0;
  [[nodiscard]] virtual double length() const = 0;
  /// The largest distance of a given point from the line.
  [[nodiscard]] virtual double fit_error() const = 0;
};

/// Properties per unit length, in section axes. They are linear between stations.
struct Section {
  double station = 0.0;
  double twist = 0.0;  ///< Right-handed about the tangent [rad].
  Mat6 stiffness;      ///< Symmetric positive definite, ordered EA, GA2, GA3, GJ, EI2, EI3.
  Inertia inertia;     ///< Positive definite as a 6x6 matrix; in a static analysis it may be zero.
};

enum class Quadrature {
  automatic,
  gauss,       ///< BeamDyn's: order + 1 points.
  trapezoidal  ///< BeamDyn's: the stations, with each interval cut into `refine` parts.
};

/// How a beam deforms. Flap is bending about section axis 2, and edge about axis 3.
enum class Direction { axial, edge, flap, torsion };
constexpr int directions = 4;

/// Of a section's strain, or of its motion, in the order of its stiffness.
constexpr Direction direction_of_component[] = {Direction::axial,   Direction::edge, Direction::flap,
                                                Direction::torsion, Direction::flap, Direction::edge};

/// A ratio of critical damping that one mode of a beam is to have.
struct DampingTarget {
  std::string mode;  ///< A label such as "flap 1", or a number from 1.
  double ratio = 0.0;
  Location where;
};

/// All that the copies of a beam have in common.
struct BeamShape {
  std::shared_ptr<const Axis> axis;
  /// At least two, from station 0 to station 1, never falling. Two at one station make a jump.
  std::vector<Section> sections;
  int elements = 1;  ///< For each member. Jumps, and places where something is attached, add more.
  int order = 10;
  Location order_at;  ///< Where that is given, or would be.
  Quadrature quadrature = Quadrature::automatic;
  int refine = 1;
  Vec6 damping;  ///< [s]; the damping stress is diag(damping) x stiffness x strain rate.
  /// Ratios of critical for the lowest modes of the beam clamped at its root. Above those, the ratio rises in
  /// proportion to frequency.
  std::vector<double> modal_damping;
  /// What `damping` has still to be fitted to.
  std::vector<DampingTarget> damping_targets;
  bool extension_twist = false;  ///< BeamDyn's trapeze term, with coefficient EI2 + EI3.
};

/// Of all members, before jumps and attachments add any. It may be more than an int holds.
[[nodiscard]] double least_elements(const BeamShape& shape);
/// The properties at a station: at a jump, those outboard of it.
[[nodiscard]] Section section_at(const BeamShape& shape, double station);
/// The member that holds a station: at a boundary, the one outboard of it.
[[nodiscard]] int member_at(const Axis& axis, double station);
/// The point and the twisted section axes at a station, in the beam's own axes.
[[nodiscard]] Pose section_pose(const BeamShape& shape, double station);

}  // namespace samara
