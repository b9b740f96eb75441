#pragma once

// Puts failures into words. All of it is collective.

#include <optional>
#include <string>

#include "analysis/failure.hpp"
#include "solve/newton.hpp"

namespace samara {

/// `when` is a phrase such as "at t = 2 s". The system is still at the failed solve.
[[nodiscard]] Failure no_convergence(System& system, const Newton::Outcome& outcome, const std::string& when,
                                     const std::string& remedy);

/// Names the joints of closed loops that cannot all be closed; with `step` above zero, those whose velocities disagree.
[[nodiscard]] std::optional<Failure> contradiction(const System& system, double time, double step = 0.0);

/// Names a joint whose drive does not start from the shape that the model describes.
[[nodiscard]] std::optional<Failure> drive_out_of_place(const System& system);

}  // namespace samara
