#pragma once

#include <vector>

namespace samara {

/// The linearised equations M x'' + C x' + K x + G^T y = 0 and G x = 0, in global axes and the model's units. x has six
/// entries for each node of the mesh: a displacement and a small turn.
struct LinearModel {
  struct Entry {
    int row = 0;
    int column = 0;
    double value = 0.0;
  };
  /// A row of G.
  struct Constraint {
    int joint = 0;
    int component = 0;  ///< Along and then about the joint's axes.
  };

  std::vector<Entry> mass;
  std::vector<Entry> damping;
  std::vector<Entry> stiffness;
  std::vector<Entry> constraints;
  std::vector<Constraint> rows;
};

}  // namespace samara
