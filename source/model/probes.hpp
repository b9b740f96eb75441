#pragma once

#include <vector>

#include "model/model.hpp"
#include "model/readings.hpp"

namespace samara {

/// What a run is asked to measure. Probes never change the mesh or the result. A rotor needs none to be read.
struct Probes {
  std::vector<Place> places;
  std::vector<Place> sections;  ///< On beams.
  std::vector<int> joints;
  std::vector<int> springs;
  std::vector<int> bushings;
  bool totals = false;
};

}  // namespace samara
