#pragma once

#include <vector>

#include "modal/study.hpp"

namespace samara {

/// Turns each shape's damping targets into its coefficients, on this rank alone. The modes are those of its first beam,
/// clamped at the root, with what is joined to its tip as one rigid body. It needs a Session, and throws InputError.
[[nodiscard]] std::vector<DampingFit> fit_damping(Model& model);

}  // namespace samara
