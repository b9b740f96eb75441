#pragma once

#include <vector>

#include "system/system.hpp"

namespace samara {

/// Estimates how far each of a rank's beam elements is from the shape that a fine mesh would give it, in radians and in
/// lengths of the element.
class MeshError {
public:
  explicit MeshError(const System& system);

  /// At the state of the last residual, by the elements' indices in their batch.
  const std::vector<double>& estimate();
  /// Makes a member's next estimate independent of its earlier states.
  void forget(int member);

  /// Where an element's numbers start in the pool.
  struct Rows {
    int filters = 0;     ///< Two rows over the nodes, which give the two highest Legendre coefficients.
    int weights = none;  ///< A row over the points. Only an element that can lock has one.
  };
  /// The imbalance costs about as much as a time step, so a dynamic run keeps it until the element bends further.
  struct Record {
    double turn = 0.0;
    double imbalance = 0.0;
  };

private:
  const System& system_;
  Array<Rows> rows_;
  Array<double> pool_;
  Array<Record> records_;
  Mirrored<double> errors_;
};

}  // namespace samara
