#pragma once

#include <string>
#include <vector>

#include "io/study.hpp"
#include "support/testing.hpp"
#include "system/system.hpp"

namespace samara::test {

/// A model's equations, in a random state that is far from its reference shape and from equilibrium.
class Bench {
public:
  Bench(const std::string& model, unsigned seed);

  /// Starts a solve, and takes random unknowns.
  void begin(const Stage& stage);
  [[nodiscard]] std::vector<double> residual(const std::vector<double>& at);
  /// Column after column, at `unknowns`.
  [[nodiscard]] std::vector<double> dense_tangent();
  [[nodiscard]] std::vector<double> buffer() const;

  static Stage dynamic_stage();

  Random random;
  Job job;
  Ensemble ensemble;
  System system;
  std::vector<double> unknowns;
};

/// The largest difference, over the largest entry of `a`. NaN gives infinity.
[[nodiscard]] double relative_difference(const std::vector<double>& a, const std::vector<double>& b);

}  // namespace samara::test
