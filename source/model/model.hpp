#pragma once

// A structure and what to do with it, as plain values. Copies are spelt out and names are resolved. Points and
// directions are in global axes and describe the reference shape, in which every joint is closed.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/beam_shape.hpp"
#include "model/joint_kinds.hpp"
#include "model/rotor.hpp"
#include "model/table.hpp"
#include "model/turbine.hpp"
#include "runtime/input_error.hpp"

namespace samara {

/// An index that refers to nothing.
constexpr int none = -1;

struct Place {
  enum class Kind { ground, body, beam };
  Kind kind = Kind::ground;
  int index = none;      ///< Into Model::bodies or Model::beams.
  double station = 0.0;  ///< Along a beam.
};

/// What bodies and beams have in common.
struct Part {
  std::string name;
  Pose pose;           ///< A body's centre of mass and axes; or what takes a beam's own axes to global ones.
  Vec6 velocity;       ///< At the start: of the centre of mass, or of a beam's root. Spin adds to it.
  bool spins = false;  ///< Takes part in Model::spin.
  int member = 0;      ///< Of an Ensemble.
};

struct Body : Part {
  double mass = 0.0;
  Mat3 inertia;  ///< About the centre of mass, in the body's axes. Positive semidefinite.
};

struct Beam : Part {
  int shape = 0;  ///< Into Model::shapes.
};

/// One coordinate of a prescribed motion: the table itself or, for a speed, its integral from time zero.
struct Course {
  Table table;
  bool is_speed = false;

  /// In a run that starts at `start`.
  [[nodiscard]] Signal at(double start, double time) const {
    Signal signal = is_speed ? table.integral(time) : table.at(time);
    if (is_speed) signal.value -= table.integral(start).value;
    return signal;
  }
};

/// How a joint moves its second side against its first: three displacements, then a rotation vector, in joint axes.
using Drive = std::array<Course, 6>;

/// A driven coordinate counts as locked: a driven revolute joint is `Turning::locked` with a drive.
struct Joint {
  std::string name;
  Location where;
  std::array<Place, 2> between;
  Pose pose;  ///< The joint's point and axes.
  Turning turning = Turning::locked;
  bool slides = false;  ///< Along joint axis 1; only if `turning` is locked or a hinge.
  int drive = none;     ///< Into Model::drives.
  JointLaw turn_law;    ///< Of a hinge.
  JointLaw slide_law;
};

/// Pulls two points together with stiffness (length - rest_length) + damping d(length)/dt.
struct AxialSpring {
  std::string name;
  std::array<Place, 2> between;
  std::array<Vec3, 2> points;  ///< Distinct, unless the rest length and the damping are zero.
  double stiffness = 0.0;
  double damping = 0.0;
  double rest_length = 0.0;
  bool tension_only = false;  ///< No force while it is slack, and never a push.
};

/// Resists the displacement and rotation vector of its second side against its first, in its own axes, which the first
/// side carries.
struct Bushing {
  std::string name;
  std::array<Place, 2> between;
  Pose pose;
  Mat6 stiffness;
  Mat6 damping;
};

struct PointLoad {
  Place at;
  Vec3 point;            ///< Where it acts; the place carries this point along.
  Vec6 load;             ///< Force and moment.
  bool follows = false;  ///< Turns with the place.
  int factor = none;     ///< Into Model::factors; none means 1.
  /// BeamDyn's way: `at` is the station of a node of the mesh as it is, and no element is cut there.
  bool on_existing_node = false;
};

/// Force and moment per unit of reference length: linear between stations, zero outside them.
struct DistributedLoad {
  int beam = 0;
  std::vector<double> stations;  ///< At least two, rising.
  std::vector<Vec6> loads;
  bool follows = false;
  int factor = none;
};

/// Where another program puts a force and a moment, in global axes. It cuts no element.
struct CouplingPoint {
  Place at;
  Vec3 point;         ///< The place carries it along.
  int factor = none;  ///< The first of six in Model::factors, which are the load.
};

/// A steady turning about a fixed line.
struct Spin {
  Vec3 axis;  ///< Of unit length, and such that the speed is not negative; zero if the model names none.
  Vec3 centre;
  double speed = 0.0;

  [[nodiscard]] Vec3 angular_velocity() const { return speed * axis; }
};

struct Analysis {
  enum class Type { statics, dynamics, buckling, modes };
  Type type = Type::statics;
  double start = 0.0;
  /// A static analysis raises all loads and drives together to their values at this time; speeds drive nothing.
  double end = 1.0;
  double step = 0.0;  ///< A dynamic run takes whole steps until it reaches `end`.
  double spectral_radius = 0.5;
  bool start_in_equilibrium = false;
  std::optional<double> tolerance;  ///< Newton's, in lengths of a part and radians.
  double mesh_tolerance = 0.02;     ///< Of the estimated error of a beam's shape, in parts of its deflection.
  int max_iterations = 30;          ///< For each attempt at a step.
  bool reuse_tangent = true;        ///< Keep a factorisation for as long as that is cheaper.
  /// The steady state is to be the same at every azimuth, so what spins feels only the gravity along its axis.
  bool averages_azimuth = false;
};

struct Model {
  Vec3 gravity;
  std::vector<Body> bodies;
  std::vector<BeamShape> shapes;
  std::vector<Beam> beams;
  std::vector<Joint> joints;
  std::vector<Drive> drives;
  std::vector<AxialSpring> springs;
  std::vector<Bushing> bushings;
  std::vector<PointLoad> point_loads;
  std::vector<DistributedLoad> distributed_loads;
  std::vector<Table> factors;
  std::vector<CouplingPoint> coupling_points;
  std::vector<Rotor> rotors;  ///< At most one, but in the whole of an Ensemble.
  std::optional<Turbine> turbine;
  Spin spin;
  Analysis analysis;
};

/// How many steps a dynamic analysis takes.
[[nodiscard]] std::int64_t step_count(const Analysis& analysis);
/// The part that holds a place other than the ground.
[[nodiscard]] const Part& part_at(const Model& model, const Place& place);
[[nodiscard]] Part& part_at(Model& model, const Place& place);

/// The beams are numbered first, and then the bodies.
[[nodiscard]] inline std::size_t part_number(const Model& model, const Place& place) {
  return place.index + (place.kind == Place::Kind::body ? model.beams.size() : 0);
}

[[nodiscard]] inline bool spins(const Model& model, const Place& place) {
  return place.kind != Place::Kind::ground && part_at(model, place).spins;
}

/// The place's point and axes in the reference shape: section axes with their twist, for a beam.
[[nodiscard]] Pose reference_pose(const Model& model, const Place& place);
/// As a model file writes it.
[[nodiscard]] std::string place_name(const Model& model, const Place& place);

}  // namespace samara
