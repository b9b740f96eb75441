#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "turbine/controller.hpp"

namespace samara {

/// Bladed's avrSWAP. Its records are counted from 1.
class SwapArray {
public:
  /// The values of the records that measurements fill.
  using Measured = std::array<float, 34>;

  /// Fills in the records that stay the same through a run.
  explicit SwapArray(const Model& model);

  [[nodiscard]] static Measured measured(const Measurements& now);
  /// Before the first call there is no demand yet, and the measured pitch stands for it.
  void put(const Measured& values, bool is_first);
  /// Throws ControllerFailure for a demand without which the run would be another.
  void get(Commands& commands) const;
  /// Describes a demand that is passed over, for a part that the turbine lacks. Each comes once; then it is empty.
  [[nodiscard]] std::string next_note();

  [[nodiscard]] float& operator()(int record) { return records_[record - 1]; }
  [[nodiscard]] float operator()(int record) const { return records_[record - 1]; }
  [[nodiscard]] auto& records() { return records_; }
  [[nodiscard]] const auto& records() const { return records_; }

private:
  [[nodiscard]] bool has_single_pitches() const;

  std::array<float, 4096> records_{};
  std::uint32_t noted_ = 0;  // A bit for each kind of demand.
};

}  // namespace samara
