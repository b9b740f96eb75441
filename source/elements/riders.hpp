#pragma once

// Riders are loads at any points of beam elements: aerodynamic strips, and the points of a coupled program. They reach
// the nodes through the element's shape functions, which also give their positions, so force, moment and power are
// conserved. They add to their element's slots, after the element has written them.

#include <span>
#include <vector>

#include "elements/beam_readings.hpp"
#include "elements/link.hpp"

namespace samara {

/// Where a rider is, and what stretch of its element it stands for.
struct RiderSpot {
  int element = 0;  ///< In the batch of beams.
  int nodes = 0;
  double xi = 0.0;
  double width = 0.0;
  int basis = 0;  ///< Filled in by Riders.
};

/// The load of a rider's last residual, about its point on the reference line.
struct RiderLoad {
  Vec6 load;
  Vec3 position;
};

class Riders {
public:
  /// Consecutive riders of one element.
  struct Group {
    int element;
    int first;
    int count;
    int basis;  ///< The nodes' shape functions, rider after rider.
  };
  /// A section gauge within a group's element.
  struct Cut {
    int group;
    int output;
    int basis;
    double xi;
  };
  struct Cuts {
    Array<Cut> cuts;
    Array<double> bases;
  };
  struct View {
    BeamTables beams;
    const Group* groups;
    const RiderSpot* spots;
    const double* bases;
    RiderLoad* loads;

    /// The position stands in for the displacement, and the rotation is not of unit length.
    [[nodiscard]] SAMARA_INLINE static Motion interpolate(const Motion* nodes, int count, const double* basis) {
      Motion sum{.rotation = {0.0, {}}};
      for (int j = 0; j < count; ++j) add_weighted(sum, basis[j], nodes[j]);
      return sum;
    }
    /// With its position for its displacement.
    [[nodiscard]] SAMARA_INLINE static Motion node(const Context& context, const Piece& piece, int j) {
      const int block = context.piece_blocks[piece.first + j];
      Motion motion = context.motions[block];
      motion.displacement += context.blocks[block].position;
      return motion;
    }
    /// The same without scratch memory.
    [[nodiscard]] SAMARA_INLINE Motion motion_of(const Context& context, int rider) const {
      const Piece& piece = beams.elements[spots[rider].element].piece;
      Motion sum{.rotation = {0.0, {}}};
      for (int j = 0; j < piece.count; ++j) add_weighted(sum, bases[spots[rider].basis + j], node(context, piece, j));
      return sum;
    }
  };

  Riders() = default;
  /// All riders of one element are next to each other.
  Riders(std::vector<RiderSpot> spots, const BeamTables& beams);

  /// A law gives load(context, rider, motion) for any scalar: the force, and its moment about the reference line.
  template <class Law>
  void residual(Label& label, const Context& context, const Law& law) const;
  template <class Law>
  void tangent(Label& label, const Context& context, const Law& law) const;

  [[nodiscard]] Cuts cuts_of(std::span<const BeamSpot> sections) const;
  /// Adds the riders outboard of each cut to its section load.
  void add_outboard(const Context& context, const Cuts& cuts, Vec6* sections) const;

  [[nodiscard]] View view() const { return {beams_, groups_.data(), spots_.data(), bases_.data(), loads_.data()}; }
  [[nodiscard]] const std::vector<Group>& groups() const { return host_groups_; }

private:
  BeamTables beams_;
  std::vector<Group> host_groups_;
  Array<Group> groups_;
  Array<RiderSpot> spots_;
  Array<double> bases_;
  Array<RiderLoad> loads_;
  int most_nodes_ = 0;
};

}  // namespace samara
