#pragma once

#include <array>

#include "turbine/controller.hpp"

namespace samara {

/// Bladed's avrSWAP. Its records are counted from 1.
class SwapArray {
public:
  /// The values of the records that measurements fill.
  using Measured = std::array<float, 34>;

  /// Fills in what the turbine's ratings say.
  explicit SwapArray(const Turbine& turbine);

  [[nodiscard]] static Measured measured(const Measurements& now);
  void put(const Measured& values);
  /// Throws ControllerFailure for a demand that samara cannot meet.
  void get(Commands& commands) const;

  [[nodiscard]] float& operator()(int record) { return records_[record - 1]; }
  [[nodiscard]] float operator()(int record) const { return records_[record - 1]; }
  [[nodiscard]] auto& records() { return records_; }

private:
  std::array<float, 4096> records_{};
};

}  // namespace samara
