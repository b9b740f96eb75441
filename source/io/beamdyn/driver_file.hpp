#pragma once

#include <vector>

#include "io/beamdyn/lines.hpp"
#include "math/rotation.hpp"

namespace samara::beamdyn {

/// A beamdyn_driver input file. Vectors are in global axes.
struct Driver {
  struct Load {
    double station = 0.0;
    Vec6 load;
  };
  bool is_dynamic = false;
  double start = 0.0;
  double end = 0.0;
  double step = 0.0;
  Vec3 gravity;
  Pose root;  ///< Of the blade file's axes, at the start.
  Vec3 spin;  ///< About the global origin.
  Vec6 distributed_load;
  Vec6 tip_load;
  std::vector<Load> point_loads;
  std::filesystem::path primary_file;
  Location primary_file_at;
  std::vector<std::string> notes;
};

[[nodiscard]] Driver read_driver(Lines& lines);

}  // namespace samara::beamdyn
