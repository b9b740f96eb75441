#pragma once

// What element kernels see. Unknowns come in blocks of six: a node's displacement and turn, or a joint's multipliers.
// The residual is inertial plus internal minus applied load. Elements write it in global axes; they write the tangent
// in the blocks' frames, as the solver uses it.

#include <cstddef>
#include <cstdint>

#include "math/rotation.hpp"
#include "model/readings.hpp"

namespace samara {

constexpr int block_size = 6;

/// What a member of an ensemble takes part in.
enum class Activity : std::uint8_t {
  idle,
  active,
  refreshing,  ///< The tangent of its bearings too.
  renewing     ///< All of its tangent too.
};

/// Whether a tangent, or what is made of it, is to be new.
SAMARA_INLINE bool renews(Activity activity, bool has_bearing) {
  return activity == Activity::renewing || (activity == Activity::refreshing && has_bearing);
}

/// The equations of one member's Newton solve.
struct Stage {
  /// How a node's position, velocity and acceleration change with its unknowns.
  double position = 1.0;
  double velocity = 0.0;
  double acceleration = 0.0;
  double time = 0.0;
  double load = 1.0;  ///< A factor on gravity, loads and prestress.
  Vec3 gravity;       ///< With that factor.
  Vec3 spin;
  Vec3 centre;
  /// The parts that spin are seen from axes that turn at `spin` about `centre`.
  bool steady = false;
  /// They keep the motion of steady spin that they have at the start of the solve, which makes centrifugal loads dead.
  bool frozen = false;
  bool is_averaged = false;  ///< See Analysis::averages_azimuth.
  /// The tangent is to be the plain stiffness, damping or mass: bearings are free, and nothing is added for a solver.
  bool linearises = false;
  /// Joints constrain accelerations: g'' / acceleration + g' drift = 0 replaces g = 0.
  bool constrains_acceleration = false;
  Vec3 relief;       ///< The part of `gravity` that the parts that spin do not feel.
  double air = 1.0;  ///< A factor on aerodynamic loads.
  /// A factor on all loads and stresses, but not on how they change. It scales the geometric stiffness.
  double stress = 1.0;
  double drift = 0.0;
  /// A spring from each node to its accepted position, for each of its elements, in parts of the tangent's diagonal.
  double tether = 0.0;

  [[nodiscard]] SAMARA_INLINE bool is_static() const { return acceleration == 0.0; }
};

/// A block's unknowns and equations are taken in axes that turn with its node, which keeps the tangent of a spinning
/// structure nearly constant, and scaled so that the tangent's diagonal is near one.
struct Frame {
  Mat3 axes;
  double scale[2] = {1.0, 1.0};   ///< Of the linear and the angular half.
  double weight[2] = {1.0, 1.0};  ///< Turns a scaled unknown or residual into lengths of the part, or radians.

  [[nodiscard]] SAMARA_INLINE Vec6 to_global(const Vec6& unknowns) const {
    return {scale[0] * (axes * unknowns.linear), scale[1] * (axes * unknowns.angular)};
  }
  [[nodiscard]] SAMARA_INLINE Vec6 to_local(const Vec6& load) const {
    return {scale[0] * transpose_times(axes, load.linear), scale[1] * transpose_times(axes, load.angular)};
  }
};

/// The rough size of a block's diagonal in the stiffness and mass matrices, for its linear and its angular half.
struct Magnitudes {
  double stiffness[2] = {};
  double mass[2] = {};
  double length = 0.0;  ///< Of the part that it belongs to.
};

struct Block {
  Vec3 position;  ///< In the reference shape.
  Magnitudes magnitudes;
  int member = 0;
  int pieces = 0;    ///< Of this rank that touch it.
  int carrier = -1;  ///< See Skeleton::Vertex.
  bool is_node = true;
  bool spins = false;
  bool accelerates[2] = {true, true};  ///< False for a half that neither mass nor a joint gives an acceleration.
};

/// An element's share of the batch buffers: `count` blocks, and a dense matrix over them, column after column.
struct Piece {
  int first = 0;  ///< Into Context::piece_blocks and Context::residual.
  int count = 0;
  std::size_t entry = 0;  ///< Into Context::tangent.
  int member = 0;
  bool is_bearing = false;  ///< See `keeps_turning`.

  [[nodiscard]] SAMARA_INLINE int size() const { return block_size * count; }
};

/// How a node's motion changes with one of its unknowns.
struct Variation {
  Vec3 displacement;
  Quat rotation{0.0, {}};  ///< Of the quaternion's components.
  Vec6 velocity;
  Vec6 acceleration;
};

struct Context {
  const Stage* stage = nullptr;  ///< Of the element in hand: see `of`.
  // By member:
  const Stage* stages = nullptr;
  const Activity* activities = nullptr;
  float renewing_share = 1.0F;  ///< Of the members; a hint for launches.
  // By block:
  const Block* blocks = nullptr;
  const Frame* frames = nullptr;
  const Motion* motions = nullptr;
  /// A node's rotation vector since the last accepted state. For a joint, x is its accepted angle with all whole turns.
  const Vec3* turns = nullptr;
  const Vec6* multipliers = nullptr;
  // By the model's indices:
  const double* factors = nullptr;
  const Motion* drives = nullptr;
  // The batch buffers:
  const int* piece_blocks = nullptr;
  Vec6* residual = nullptr;
  double* tangent = nullptr;

  [[nodiscard]] SAMARA_INLINE bool is_active(int member) const { return activities[member] != Activity::idle; }
  [[nodiscard]] SAMARA_INLINE bool is_renewing(int member) const { return activities[member] == Activity::renewing; }
  [[nodiscard]] SAMARA_INLINE Context of(const Piece& piece) const {
    Context own = *this;
    own.stage = stages + piece.member;
    return own;
  }

  [[nodiscard]] SAMARA_INLINE Vec3 gravity(int block) const {
    return blocks[block].spins ? stage->gravity - stage->relief : stage->gravity;
  }

  /// What a load with this index into Model::factors is multiplied by.
  [[nodiscard]] SAMARA_INLINE double factor(int index) const {
    return stage->stress * stage->load * (index < 0 ? 1.0 : factors[index]);
  }

  /// That of a CouplingPoint.
  [[nodiscard]] SAMARA_INLINE Vec6 supplied_load(int first) const {
    return {{factor(first), factor(first + 1), factor(first + 2)},
            {factor(first + 3), factor(first + 4), factor(first + 5)}};
  }

  [[nodiscard]] SAMARA_INLINE Variation variation(int block, int unknown) const {
    const Frame& frame = frames[block];
    const Vec3 d = frame.scale[unknown / 3] * frame.axes.column(unknown % 3);
    const Vec3 spin = stage->steady && !stage->frozen && blocks[block].spins ? stage->spin : Vec3{};
    const Vec3 swept = cross(spin, d);
    Variation change;
    if (unknown < 3) {
      change.displacement = stage->position * d;
      change.velocity.linear = stage->velocity * d + stage->position * swept;
      change.acceleration.linear =
          stage->acceleration * d + 2.0 * stage->velocity * swept + stage->position * cross(spin, swept);
    } else {
      change.rotation = Quat{0.0, 0.5 * stage->position * exp_tangent(turns[block], d)} * motions[block].rotation;
      change.velocity.angular = stage->velocity * d;
      change.acceleration.angular = stage->acceleration * d + stage->velocity * swept;
    }
    return change;
  }

  /// Writes the six rows of the piece's block `row` in one column of its tangent.
  SAMARA_INLINE void set_tangent(const Piece& piece, int row, int column, const Vec6& global) const {
    const Vec6 local = frames[piece_blocks[piece.first + row]].to_local(global);
    double* to = tangent + piece.entry + static_cast<std::size_t>(column) * piece.size() + block_size * row;
    for (int i = 0; i < block_size; ++i) to[i] = local[i];
  }
};

}  // namespace samara
