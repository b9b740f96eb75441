#pragma once

// Questions about modes, and their answers.

#include <optional>
#include <string>
#include <vector>

#include "modal/campbell.hpp"
#include "modal/linear_model.hpp"
#include "model/statistics.hpp"

namespace samara {

/// What is asked of `samara modes`.
struct ModesRequest {
  int count = 10;
  std::vector<double> speeds;  ///< [rad/s]; without any, the model's own.
  std::vector<int> harmonics;  ///< Of a Campbell diagram; without any, those that suit the rotor.
  std::string only;            ///< A beam to take on its own, clamped at its root.
  bool wants_matrices = false;
};

struct ModalResults {
  Model model;  ///< That the shapes belong to.
  bool is_buckling = false;
  Campbell campbell;  ///< With one speed, unless more were asked for.
  std::vector<int> harmonics;
  std::optional<LinearModel> matrices;  ///< At the last speed.
  Statistics statistics;
};

/// What came of a DampingTarget.
struct DampingFit {
  struct Target {
    std::string label;
    double frequency = 0.0;
    double wanted = 0.0;
    double achieved = 0.0;
  };

  std::string beam;
  Vec6 coefficients;
  std::vector<Target> targets;
};

}  // namespace samara
