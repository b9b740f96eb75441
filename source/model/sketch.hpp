#pragma once

#include <array>
#include <vector>

#include "model/mesh.hpp"

namespace samara {

/// What is drawn of a model: lines along its beams, springs and arms, and the surfaces that are known. Each point moves
/// rigidly with a frame, which is a node of the mesh, a section between nodes, or the ground.
struct Sketch {
  std::vector<Vec3> origins;  ///< Of the frames, in the reference shape.
  std::vector<int> point_frames;
  std::vector<Vec3> offsets;  ///< Of the points from their frames' origins.
  std::vector<std::array<int, 2>> lines;
  std::vector<std::array<int, 4>> faces;
  std::vector<int> dots;  ///< The bodies' centres.

  [[nodiscard]] Vec3 position(std::size_t point, const Motion& frame) const {
    return origins[point_frames[point]] + frame.displacement + rotate(frame.rotation, offsets[point]);
  }
};

/// A sketch, and how its frames follow the nodes. The first frames are the nodes themselves.
class SketchedModel {
public:
  explicit SketchedModel(const Model& model);

  [[nodiscard]] const Sketch& sketch() const { return sketch_; }

  /// From a value for each node to one for each frame. add(sum, weight, node) adds to a sum that starts as `zero`.
  template <class T, class Add>
  [[nodiscard]] std::vector<T> at_frames(std::vector<T> nodes, const T& zero, const Add& add) const {
    for (const auto& [first, weights] : sections_) {
      T sum = zero;
      for (std::size_t j = 0; j < weights.size(); ++j) add(sum, weights[j], nodes[first + j]);
      nodes.push_back(sum);
    }
    return nodes;
  }
  [[nodiscard]] std::vector<Motion> at_frames(std::vector<Motion> nodes) const;

private:
  int add_point(int frame, const Vec3& position);
  void add_surface(const Mesh& mesh, const Rotor& rotor, int beam);

  Sketch sketch_;
  std::vector<std::pair<int, std::vector<double>>> sections_;  // The first node and the weights; none for the ground.
};

}  // namespace samara
