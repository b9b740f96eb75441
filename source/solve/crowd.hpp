#pragma once

// The lowest modes where frequencies crowd together, as those of many similar parts do. Only a shift among them parts
// them quickly, and for a damped pencil that shift is complex. Without damping it is real, in the square of the
// frequency. So the undamped modes are found first, and then corrected.

#include <optional>

#include "solve/factors.hpp"

namespace samara {

/// Collective: the square of a frequency just below a crowd among the lowest `count` modes; nothing if there is none.
/// `factors` are those of the pencil at the real `shift`.
[[nodiscard]] std::optional<double> find_crowd(const Pencil& pencil, Factors& factors, double shift, int count);

/// Collective: the lowest `count` eigenpairs that do not just creep, with one for each conjugate pair; or nothing, if
/// the damping changes the modes too much. It must be symmetric. A rigid motion has the value zero, and may come
/// twice or as part of a complex vector. `factors` are overwritten.
[[nodiscard]] std::optional<std::vector<Eigenpair>> crowded_modes(const Pencil& pencil, Factors& factors, double crowd,
                                                                  int count);

}  // namespace samara
