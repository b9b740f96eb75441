#include "analysis/beam_error.hpp"

#include <algorithm>
#include <cmath>

namespace samara {
namespace {

/// Of the motion at an element's last section, from that at its first.
Vec6 passed_on(const Vec6& motion, const Vec3& chord, const Departure& own) {
  return Vec6{motion.linear + cross(motion.angular, chord), motion.angular} + own.end;
}

Extent largest(std::span<const ElementError> elements, Departure ElementError::*kind, double length) {
  Extent extent;
  Vec6 motion;
  for (const ElementError& element : elements) {
    const Departure& own = element.*kind;
    motion = passed_on(motion, element.chord, own);
    extent = {std::max({extent.shift, own.shift, norm(motion.linear)}),
              std::max({extent.turn, own.turn, norm(motion.angular)})};
  }
  return {extent.shift / length, extent.turn};
}

/// By how much tension stiffens the beam against a smooth bend: Dunkerley's sum for a cantilever.
double stiffening(std::span<const ElementError> elements) {
  double factor = 1.0;
  double compliance = 0.0;
  for (const ElementError& element : elements) {
    factor += element.tautness + element.tension * compliance;
    compliance += element.compliance;
  }
  return factor;
}

/// The largest error of the displacement, and the mean of that of the rotation: a soft tip can turn far without moving
/// anything.
Extent error_of(std::span<const ElementError> elements, const Division& division, double length) {
  const double yield = 1.0 / stiffening(elements);
  Vec6 motion;
  double shift = 0.0;
  double turn = 0.0;
  for (int e = 0; e < division.elements(); ++e) {
    const Departure& own = elements[e].error;
    const Span span = division.span(e);
    turn += (span.to - span.from) * std::hypot(yield * norm(motion.angular), own.turn);
    motion = passed_on(motion, elements[e].chord, own);
    const double bulge = std::max(own.shift - norm(own.end.linear), 0.0);
    shift = std::max(shift, yield * norm(motion.linear) + bulge);
  }
  return {shift / length, turn};
}

/// One over the lowest angular frequency of the beam as a cantilever, by Dunkerley's formula.
double swing_time(const BeamShape& shape) {
  constexpr int parts = 32;
  const double step = shape.axis->length() / parts;
  // Under a unit load at the present point:
  double turn_by_moment = 0.0;
  double turn_by_force = 0.0;
  double shift_by_force = 0.0;
  double square = 0.0;
  for (int k = 0; k < parts; ++k) {
    const Section section = section_at(shape, (k + 0.5) / parts);
    square += step * section.inertia.mass * shift_by_force;
    turn_by_moment += step / std::min(section.stiffness[4][4], section.stiffness[5][5]);
    turn_by_force += step * turn_by_moment;
    shift_by_force += 2.0 * step * turn_by_force;
  }
  return std::sqrt(square);
}

}  // namespace

Yardstick yardstick_of(const BeamShape& shape, const Analysis& analysis) {
  // A beam that serves as a rigid link needs no fine mesh. A motion, or a search for an operating point, may also start
  // from or pass through shapes that are far smaller than those that matter.
  return {shape.axis->length(), swing_time(shape), analysis.type == Analysis::Type::statics ? 1e-4 : 5e-3};
}

Extent deflection_of(std::span<const ElementError> elements, const Yardstick& yardstick) {
  return largest(elements, &ElementError::deflection, yardstick.length);
}

BeamError beam_error(std::span<const ElementError> elements, const Division& division, const Yardstick& yardstick,
                     const Extent& past) {
  const Extent error = error_of(elements, division, yardstick.length);
  const Extent deflection = deflection_of(elements, yardstick);
  const Extent velocity = largest(elements, &ElementError::velocity, yardstick.length);
  const auto amplitude = [&](double Extent::*part) {
    constexpr double widest_swing = 0.3;  // A taut line swings much faster than its yardstick says.
    const double present = std::hypot(deflection.*part, std::min(yardstick.time * velocity.*part, widest_swing));
    return std::clamp(std::max(present, past.*part), yardstick.least_deflection, 1.0);
  };
  const double shift = amplitude(&Extent::shift);
  const double turn = amplitude(&Extent::turn);
  // Pure torsion moves nothing, and pure extension turns nothing.
  return {std::max(error.shift / std::max(shift, 0.1 * turn), error.turn / std::max(turn, shift)),
          std::max(shift, turn)};
}

}  // namespace samara
