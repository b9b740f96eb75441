#pragma once

#include <span>

#include "elements/beam_readings.hpp"
#include "system/system.hpp"

namespace samara {

/// Reads all probes of an ensemble into a sample, which is a row of plain numbers. Each probe is read by the rank that
/// has it, and the sample crosses to the host, and then to the other ranks, in one piece.
class Sensors {
public:
  explicit Sensors(const System& system);

  [[nodiscard]] std::size_t sample_size() const { return buffer_.size(); }
  /// Collective. Reads each member's state of its last residual. The sample is complete after `wait_for_kernels`.
  void start_reading(std::span<double> sample) const;
  [[nodiscard]] Readings view(std::span<const double> sample, int member) const;

private:
  /// Where a sample's parts start.
  struct Offsets {
    std::size_t sections;
    std::size_t joints;
    std::size_t springs;
    std::size_t bushings;
    std::size_t rotors;
    std::size_t totals;
    std::size_t end;
  };
  static Offsets offsets_of(const Ensemble& ensemble);

  const System& system_;
  Offsets offsets_;
  Array<int> nodes_;  // For each place, its block if it is a body of this rank; or empty if no place is.
  MotionGauges motions_;
  SectionGauges sections_;
  Riders::Cuts rotor_cuts_;
  Riders::Cuts coupling_cuts_;
  Array<int> joints_;
  Array<int> springs_;
  Array<int> bushings_;
  Gather<Totals> totals_;
  Array<double> buffer_;
};

}  // namespace samara
