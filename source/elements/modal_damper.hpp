#pragma once

// BeamDyn's modal damping: a dense matrix over a beam's nodes. It acts on their velocities relative to the root, in
// axes that turn with each node. The root takes the reaction, so the damping brakes no rigid motion.

#include <vector>

#include "elements/context.hpp"
#include "runtime/kokkos.hpp"

namespace samara {

struct ModalDamper {
  Piece piece;             ///< All nodes of the beam, root first.
  std::size_t matrix = 0;  ///< Where its matrix starts: a Mat6 for each pair of nodes beyond the root, row after row.
};

class ModalDamperBatch {
public:
  ModalDamperBatch() = default;
  /// They damp nothing until they are tuned.
  explicit ModalDamperBatch(const std::vector<Piece>& pieces);

  /// `stiffness` and `mass` are the beam's, less the root's rows and columns, in the nodes' axes. Modes beyond `ratios`
  /// get the last ratio, raised in proportion to their frequency.
  void tune(int damper, const std::vector<double>& stiffness, const std::vector<double>& mass,
            const std::vector<double>& ratios);

  void residual(const Context& context) const;
  void tangent(const Context& context) const;

private:
  std::vector<ModalDamper> host_dampers_;
  Array<ModalDamper> dampers_;
  Array<Mat6> matrices_;
  int most_nodes_ = 0;
};

}  // namespace samara
