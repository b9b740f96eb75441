#pragma once

#include <string>

namespace samara {

/// Why a run cannot go on. The same on all ranks.
struct Failure {
  bool is_input_error = false;  ///< Such as a coarse beam, or joints that contradict; otherwise no convergence.
  std::string message;          ///< Names the time and the worst place, or the joints, and what to try.
};

}  // namespace samara
