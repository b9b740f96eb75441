#pragma once

#include <vector>

#include "model/model.hpp"

namespace samara {

/// The stretch of a beam that one element covers.
struct Span {
  double from = 0.0;
  double to = 1.0;

  /// Between stations and the element's own coordinate, which runs from -1 to 1.
  [[nodiscard]] double station(double xi) const { return from + 0.5 * (xi + 1.0) * (to - from); }
  [[nodiscard]] double xi(double station) const { return 2.0 * (station - from) / (to - from) - 1.0; }
};

/// How a shape is cut into elements. Beams of one shape that are cut alike share it.
struct Division {
  int shape = 0;
  std::vector<double> ends;  ///< Stations, from 0 to 1.
  Quadrature quadrature = Quadrature::automatic;

  [[nodiscard]] int elements() const { return static_cast<int>(ends.size()) - 1; }
  [[nodiscard]] Span span(int element) const { return {ends[element], ends[element + 1]}; }
  /// At an end between two elements, the outboard one.
  [[nodiscard]] int element_at(double station) const;
};

/// The elements of all beams, and the vertices: bodies and the ends of elements. Everything that joins two places does
/// so at vertices. Bodies come first; then each beam's vertices from root to tip.
class Mesh {
public:
  explicit Mesh(const Model& model);

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const std::vector<Division>& divisions() const { return divisions_; }
  [[nodiscard]] int division_index(int beam) const { return division_of_[beam]; }
  [[nodiscard]] const Division& division(int beam) const { return divisions_[division_of_[beam]]; }
  [[nodiscard]] const BeamShape& shape(int beam) const { return model_.shapes[model_.beams[beam].shape]; }

  [[nodiscard]] int vertices() const { return first_vertex_.back(); }
  /// The root-side vertex of an element; the next one is at its other end.
  [[nodiscard]] int vertex(int beam, int element) const { return first_vertex_[beam] + element; }
  /// The vertex at a place where something is attached; none for the ground.
  [[nodiscard]] int vertex(const Place& place) const;
  [[nodiscard]] Place place(int vertex) const;
  /// Nodes are numbered alike on any number of ranks: the bodies, and then each beam's from root to tip.
  [[nodiscard]] int nodes() const { return first_node_.back(); }
  /// `beam` may be the number of beams, which gives the end.
  [[nodiscard]] int first_node(int beam) const { return first_node_[beam]; }
  [[nodiscard]] int node(int beam, int element, int j) const {
    return first_node_[beam] + element * shape(beam).order + j;
  }
  [[nodiscard]] int node_of_vertex(int vertex) const;
  /// Of the nodes of the element that holds a place on a beam.
  [[nodiscard]] std::vector<double> weights(const Place& place) const;
  /// Where a place is in the reference shape: on a beam, on the line that its element's nodes span.
  [[nodiscard]] Vec3 position(const Place& place) const;
  /// Of all nodes, in their order.
  [[nodiscard]] std::vector<Place> node_places() const;

  [[nodiscard]] const Part& part(const Place& place) const { return part_at(model_, place); }

private:
  const Model& model_;
  std::vector<Division> divisions_;
  std::vector<int> division_of_;
  std::vector<int> first_vertex_;  // For each beam, and one beyond.
  std::vector<int> first_node_;
};

}  // namespace samara
