#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "analysis/failure.hpp"
#include "system/mesh_error.hpp"

namespace samara {

/// Finds beams that are too coarse for their deformation. All of it is collective.
class MeshCheck {
public:
  explicit MeshCheck(const System& system);

  /// Looks at all members, in the state of their last solve. Returns whether `verdict` may find fault with any.
  bool measure();
  /// `when` is a phrase such as "at t = 2 s".
  [[nodiscard]] std::optional<Failure> verdict(int member, const std::string& when);

private:
  const System& system_;
  MeshError error_;
  double least_limit_ = HUGE_VAL;
  std::vector<double> means_;  // For each beam, of its elements' errors.
  std::vector<double> peaks_;
};

}  // namespace samara
