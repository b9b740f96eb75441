#pragma once

#include <string>
#include <vector>

#include "modal/mode.hpp"

namespace samara {

/// Modes over rotor speed.
class Campbell {
public:
  /// A mode as the speed changes.
  struct Branch {
    std::string label;                ///< The one that it has at most speeds.
    std::vector<double> frequencies;  ///< At each speed [Hz]; NaN where it is not among the modes that were found.
    std::vector<double> damping_ratios;
    std::vector<std::string> labels;
  };

  /// Where a branch meets a multiple of the rotor's speed.
  struct Crossing {
    int branch = 0;  ///< Counted from 1.
    int harmonic = 0;
    double speed = 0.0;  ///< [rad/s]
    double frequency = 0.0;
    std::string label;  ///< Of the branch at the nearest speed.
  };

  /// Follows each mode of the last speed to the one that is most like it in shape. Those beyond the first `count` only
  /// keep branches from being lost.
  void add(ModeSet set, std::size_t count);

  /// With the first `count` modes of each speed. Only the last has shapes.
  [[nodiscard]] const std::vector<ModeSet>& sets() const { return sets_; }
  [[nodiscard]] std::vector<Branch> branches() const;
  /// By rising speed. They are interpolated linearly.
  [[nodiscard]] std::vector<Crossing> crossings(const std::vector<int>& harmonics) const;

private:
  std::vector<ModeSet> sets_;
  std::vector<std::vector<Mode>> spares_;  // The modes beyond `count`, at each speed.
  int branches_ = 0;
};

}  // namespace samara
