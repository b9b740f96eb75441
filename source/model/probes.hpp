#pragma once

#include <vector>

#include "model/model.hpp"

namespace samara {

/// What a run is asked to measure. Probes never change the mesh or the result.
struct Probes {
  std::vector<Place> places;
  std::vector<Place> sections;  ///< On beams.
  std::vector<int> joints;
  std::vector<int> springs;
  std::vector<int> bushings;
  bool totals = false;
};

/// Of a joint, an axial spring or a bushing.
struct LinkReading {
  Vec6 load;  ///< What it exerts on its second side, about the point that side carries; global axes.
  /// Of a joint, its slide along and its turn about axis 1, counting whole turns; of a spring, its length.
  double distance = 0.0;
  double angle = 0.0;
  double tension = 0.0;  ///< Of a spring.
};

struct Totals {
  double kinetic = 0.0;
  double strain = 0.0;     ///< Of beams, springs, bushings and the springs of joints.
  double potential = 0.0;  ///< Of gravity; zero at the origin.
  Vec6 momentum;           ///< Linear, and angular about the origin.
};

/// The probes' values at one time, in the probes' order.
struct Readings {
  std::vector<Motion> places;
  /// What the beam outboard of the section exerts on the rest, about the reference line, in global axes. A point load
  /// or joint right at the section is inboard of it, except at the tip.
  std::vector<Vec6> sections;
  std::vector<LinkReading> joints;
  std::vector<LinkReading> springs;
  std::vector<LinkReading> bushings;
  Totals totals;
};

}  // namespace samara
