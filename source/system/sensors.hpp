#pragma once

#include <vector>

#include "elements/beam_readings.hpp"
#include "model/probes.hpp"
#include "system/system.hpp"

namespace samara {

/// Reads a model's probes. Each is read by the rank that has it, into one buffer that crosses to the host, and then to
/// rank 0, in one piece.
class Sensors {
public:
  Sensors(const System& system, const Probes& probes);

  /// Collective. Reads the state of the system's last residual; the result is valid on rank 0.
  const Readings& read();

  // Public only because device lambdas need that.
  void read_nodes(Motion* motions) const;
  void read_totals(Balance* totals) const;

private:
  /// The buffer's parts.
  struct Parts {
    Motion* places;
    Vec6* sections;
    LinkMeasure* links;
    Balance* totals;
  };
  [[nodiscard]] Parts parts_of(double* buffer) const;

  const System& system_;
  Readings readings_;
  Array<int> nodes_;  // For each place, its block if it is a body of this rank.
  MotionGauges motions_;
  SectionGauges sections_;
  Array<int> joints_;
  Array<int> springs_;
  Array<int> bushings_;
  Gather<Balance> totals_;
  bool reads_totals_;
  Array<double> buffer_;
  std::vector<double> host_;
};

}  // namespace samara
