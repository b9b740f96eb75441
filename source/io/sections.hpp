#pragma once

// Checks on physical properties, whatever file they come from. Each throws InputError.

#include <span>

#include "model/beam_shape.hpp"
#include "runtime/input_error.hpp"

namespace samara {

/// The symmetric part of a matrix that is symmetric but for rounding.
[[nodiscard]] Mat6 symmetric(const Mat6& matrix, const Location& where);
/// The same, for one that must have no negative eigenvalue.
[[nodiscard]] Mat6 semidefinite(const Mat6& matrix, const Location& where);
[[nodiscard]] Mat6 section_stiffness(const Mat6& matrix, const Location& where);
/// From a 6x6 mass matrix, which must be that of a rigid section.
[[nodiscard]] Inertia section_inertia(const Mat6& matrix, const Location& where);

/// Motion needs mass and rotary inertia along the whole beam; single stations, such as a tip, may lack them. `where`
/// locates each section's mass.
void require_inertia(const BeamShape& shape, std::span<const Location> where);
/// Refuses a mesh that is singular or beyond the limits.
void check_mesh(const BeamShape& shape, const Location& where);

/// BeamDyn and windIO have z along the span. Section axes 1, 2 and 3 are their z, y and -x.
constexpr int blade_component[] = {2, 1, 0, 5, 4, 3};
[[nodiscard]] Mat6 in_section_axes(const Mat6& matrix);

[[nodiscard]] Mat6 mass_matrix(const Inertia& inertia);

}  // namespace samara
