#pragma once

#include <memory>
#include <optional>
#include <string>

#include "analysis/failure.hpp"
#include "model/probes.hpp"
#include "model/statistics.hpp"

namespace samara {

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

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace samara
