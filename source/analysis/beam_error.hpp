#pragma once

#include <span>

#include "system/mesh_error.hpp"

namespace samara {

/// Of a motion of a beam as its root sees it.
struct Extent {
  double shift = 0.0;  ///< In lengths of the beam.
  double turn = 0.0;
};

/// What the error of a beam is measured against.
struct Yardstick {
  double length = 0.0;
  double time = 0.0;              ///< Turns a velocity into the amplitude of a vibration.
  double least_deflection = 0.0;  ///< In lengths and radians.
};

[[nodiscard]] Yardstick yardstick_of(const BeamShape& shape, const Analysis& analysis);

[[nodiscard]] Extent deflection_of(std::span<const ElementError> elements, const Yardstick& yardstick);

/// The error of a beam's displacements or of its rotations, whichever is larger, as a part of its deflection: the
/// present one, or that in the `past` if it was larger.
[[nodiscard]] double beam_error(std::span<const ElementError> elements, const Division& division,
                                const Yardstick& yardstick, const Extent& past);

}  // namespace samara
