#pragma once

// What is measured on beam elements.

#include <span>
#include <vector>

#include "elements/beam_batch.hpp"

namespace samara {

/// A point of an element of this rank, and where its reading goes.
struct BeamSpot {
  int element = 0;
  const Form* form = nullptr;
  double xi = 0.0;
  int output = 0;
};

/// Interpolates the motion at points between nodes.
class MotionGauges {
public:
  MotionGauges() = default;
  explicit MotionGauges(std::span<const BeamSpot> spots);
  void read(const Context& context, const BeamTables& tables, Motion* motions) const;

  struct Gauge {
    int element;
    int output;
    int basis;
  };

private:
  Array<Gauge> gauges_;
  Array<double> bases_;
};

/// Section loads as free-body sums: what the element's outboard nodes receive, less the inertial and plus the applied
/// loads outboard of the section. Unlike stress from strain, this balances whatever the mesh. It reads the residual's
/// batch buffer, which must be current.
class SectionGauges {
public:
  SectionGauges() = default;
  /// Spots of one element are next to each other.
  explicit SectionGauges(std::span<const BeamSpot> spots);
  void read(const Context& context, const BeamTables& tables, Vec6* loads) const;

  struct Gauge {
    int output;
    int first_outboard_node;
    int factors;  ///< The basis at the section, and then each point's share that lies outboard of it.
  };
  struct Group {
    int element;
    int first_gauge;
    int gauges;
    int first_point;
    bool needs_points;  ///< Not if it is read at its ends alone.
  };

private:
  Array<Group> groups_;
  Array<Gauge> gauges_;
  Array<double> factors_;
  Array<Vec6> point_loads_;
  BeamSizes sizes_;
};

/// Writes each element's share of the totals at its piece's first slot.
void beam_totals(const Context& context, const BeamBatch& batch, Totals* shares);

}  // namespace samara
