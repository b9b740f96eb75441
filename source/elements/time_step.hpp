#pragma once

// Generalized-alpha on R3 x SO(3) (Arnold and Bruls 2007; Bruls, Cardona and Arnold 2012), in global axes. With the
// step's increment d, the velocity v, the acceleration v' and the algorithmic acceleration a:
//
//   d      = h v(n) + h^2 ((1/2 - beta) a(n) + beta a(n+1)),   position(n+1) = exp(d) position(n)
//   v(n+1) = v(n) + h ((1 - gamma) a(n) + gamma a(n+1))
//   (1 - alpha_m) a(n+1) + alpha_m a(n) = (1 - alpha_f) v'(n+1) + alpha_f v'(n)

#include "math/rotation.hpp"

namespace samara {

struct TimeStep {
  TimeStep(double size, double spectral_radius)
      : h(size),
        alpha_m((2.0 * spectral_radius - 1.0) / (spectral_radius + 1.0)),
        alpha_f(spectral_radius / (spectral_radius + 1.0)),
        gamma(0.5 + alpha_f - alpha_m),
        beta(0.25 * (gamma + 0.5) * (gamma + 0.5)) {}

  double h;
  double alpha_m;
  double alpha_f;
  double gamma;
  double beta;

  /// The derivatives of the new velocity and acceleration with respect to the increment.
  [[nodiscard]] double velocity_gain() const { return gamma / (beta * h); }
  [[nodiscard]] double acceleration_gain() const { return (1.0 - alpha_m) / ((1.0 - alpha_f) * beta * h * h); }
};

}  // namespace samara
