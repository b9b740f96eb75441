#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/probes.hpp"

namespace samara {

/// Why a run cannot go on. The same on all ranks.
struct Failure {
  bool is_input_error = false;  ///< Joints that contradict each other; otherwise Newton's method did not converge.
  std::string message;          ///< Names the time and the worst place, or the joints, and what to try.
};

struct Statistics {
  std::string solver;  ///< The preset's name, or what PETSc options made of it.
  std::int64_t unknowns = 0;
  std::int64_t steps = 0;  ///< On the user's time grid, or load steps.
  std::int64_t retries = 0;
  std::int64_t newton_iterations = 0;
  std::int64_t linear_iterations = 0;
  std::int64_t factorizations = 0;
};

/// A static or dynamic run, one output row at a time. It needs a Session. All that is not const is collective, and
/// throws InputError on all ranks or on none. Any other exception is local to its rank, and fatal.
class Simulation {
public:
  /// `model` must outlive this. `solver` names a preset.
  Simulation(const Model& model, const Probes& probes, const std::string& solver);
  ~Simulation();

  /// Finds the state of the first row.
  [[nodiscard]] std::optional<Failure> start();
  /// Goes on to the next row.
  [[nodiscard]] std::optional<Failure> advance();
  /// Valid on rank 0, until the next call.
  [[nodiscard]] const Readings& read();

  [[nodiscard]] bool finished() const;
  [[nodiscard]] double time() const;
  [[nodiscard]] Statistics statistics() const;
  /// The user's PETSc options that nothing has read: after one `advance`, these are misspelt or do not apply.
  [[nodiscard]] std::vector<std::string> unused_options() const;

private:
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace samara
