#pragma once

#include <vector>

#include "math/polynomial.hpp"
#include "modal/mode.hpp"
#include "modal/symmetry.hpp"

namespace samara {

/// A part's share of a mode's energy: the sum of conj(cause) x effect over its points and components. A beam's
/// components are those of direction_of_component, and a body's are in global axes, or those of the first of its ring.
struct Field {
  std::vector<Complex6> cause;
  std::vector<Complex6> effect;
};

/// The product of two fields, for each component.
[[nodiscard]] Complex6 work(const Field& a, const Field& b);

/// Splits modes' energies by part. Parts are in the order of part_number.
class Energies {
public:
  /// `state` is each node's.
  Energies(const Mesh& mesh, const Symmetry& symmetry, const std::vector<Motion>& state);

  /// Motion and momentum.
  [[nodiscard]] std::vector<Field> kinetic(const Mode& mode) const;
  /// Strain and stress, of the beams alone.
  [[nodiscard]] std::vector<Field> strain(const Mode& mode) const;

  /// A tower's "flap" is along the rotor's axis, or else along x, whatever its section axes are.
  [[nodiscard]] static bool is_tower(const Model& model, int beam);
  /// Whether that is nearer to axis 2 of its root's section than to axis 3.
  [[nodiscard]] static bool has_flap_along_axis_2(const Model& model, int beam);

private:
  struct Point {
    int first_node;
    Basis basis;     // With slopes by length.
    Vec3 tangent;    // Of the deformed line.
    Mat3 axes;       // The section's.
    Mat3 split;      // Those of the components, in the section's.
    Mat6 stiffness;  // Times length.
  };

  const Mesh& mesh_;
  std::vector<Mat3> node_axes_;
  std::vector<std::vector<Point>> points_;  // For each beam.
};

}  // namespace samara
