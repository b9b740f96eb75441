#pragma once

#include <span>

#include "math/rotation.hpp"

namespace samara {

/// Of a joint, an axial spring or a bushing.
struct LinkReading {
  Vec6 load;  ///< What it exerts on its second side, about the point that side carries; global axes.
  /// Of a joint, its slide along and its turn about axis 1, counting whole turns; of a spring, its length.
  double distance = 0.0;
  double angle = 0.0;
  double tension = 0.0;  ///< Of a spring.
  double rate = 0.0;     ///< Of a joint's angle.
  double torque = 0.0;   ///< That a hinge's table asks for.
};

/// Sums over a structure, or one element's share of them.
struct Totals {
  double kinetic = 0.0;
  double strain = 0.0;     ///< Of beams, springs, bushings and the springs of joints.
  double potential = 0.0;  ///< Of gravity; zero at the origin.
  Vec6 momentum;           ///< Linear, and angular about the origin.

  SAMARA_INLINE void operator+=(const Totals& other) {
    kinetic += other.kinetic;
    strain += other.strain;
    potential += other.potential;
    momentum += other.momentum;
  }
};

/// In global axes.
struct RotorReading {
  Vec6 load;       ///< Of the air on the blades, about the apex.
  Vec3 hub_wind;   ///< Undisturbed, where the apex is in the reference shape.
  Vec3 mean_wind;  ///< Over the disc, without induction.
};

/// A view of the values of one model's probes at one time, in the probes' order.
struct Readings {
  std::span<const Motion> places;
  /// What the beam outboard of the section exerts on the rest, about the reference line, in global axes. A point load
  /// or joint right at the section is inboard of it, except at the tip.
  std::span<const Vec6> sections;
  std::span<const LinkReading> joints;
  std::span<const LinkReading> springs;
  std::span<const LinkReading> bushings;
  std::span<const RotorReading> rotors;
  Totals totals;
};

}  // namespace samara
