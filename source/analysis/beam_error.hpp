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

struct BeamError {
  double part = 0.0;        ///< Of the deflection: for displacements or rotations, whichever is larger.
  double deflection = 0.0;  ///< In lengths or radians, up to one.
};

/// The deflection is the present one, or that in the `past` if it was larger.
[[nodiscard]] BeamError beam_error(std::span<const ElementError> elements, const Division& division,
                                   const Yardstick& yardstick, const Extent& past);

}  // namespace samara
