#pragma once

#include <string>
#include <vector>

#include "model/mesh.hpp"

namespace samara {

/// Equal parts that are evenly spaced about the spin's axis, in the order in which it turns. A beam is given by its
/// root.
using Ring = std::vector<Place>;

/// How the parts that spin repeat about their axis.
struct Symmetry {
  static constexpr int most_blades = 32;

  std::vector<Ring> rings;   ///< Of two or more.
  std::vector<Place> axial;  ///< Parts on the axis that are the same at any angle.
  std::string flaw;          ///< Why the rotor does not look the same from all sides; empty if it does.
};

[[nodiscard]] Symmetry find_symmetry(const Mesh& mesh);

/// What takes part `from` of a ring of `count` to part `to`.
[[nodiscard]] Quat ring_turn(const Spin& spin, int count, int from, int to);

/// The first of a part's nodes, and their number.
[[nodiscard]] std::pair<int, int> nodes_of(const Mesh& mesh, const Place& part);

}  // namespace samara
