#pragma once

#include "modal/linear_model.hpp"
#include "modal/mode.hpp"
#include "modal/symmetry.hpp"
#include "solve/coo_matrix.hpp"
#include "solve/pencil.hpp"
#include "solve/tangent_matrix.hpp"
#include "system/system.hpp"

namespace samara {

/// The matrices of small motions about a steady state, from the kernels that Newton's method uses. They are in the
/// blocks' frames and scales. All of it is collective, for an ensemble of one.
class Linearisation {
public:
  explicit Linearisation(System& system);

  /// About the accepted state, which `at_rest` holds. Call it before the rest.
  void look_at(const Request& at_rest);

  /// What spins is seen from axes that spin with it.
  [[nodiscard]] Pencil pencil();
  /// Makes the loads on a rotor turn with it, so that nothing resists its turning as a whole. `hub` is on its axis.
  void free_spin(Pencil& pencil, const Place& hub) const;
  /// Changes a pencil to multi-blade coordinates.
  void fix_frame(Pencil& pencil, const Symmetry& symmetry) const;
  /// The stiffness with all loads and stresses multiplied by `factor`, in the same shape.
  [[nodiscard]] Matrix stiffness(double factor);

  /// Which of this rank's unknowns they are.
  [[nodiscard]] std::vector<int> multipliers() const;
  /// For all nodes in global axes, from this rank's unknowns or, with `is_load`, from its equations.
  [[nodiscard]] std::vector<Complex6> in_global_axes(const std::vector<Complex>& own, bool is_load) const;
  [[nodiscard]] LinearModel in_global_axes(const Pencil& pencil) const;

private:
  /// The stage whose tangent is this mix of stiffness, damping and mass.
  [[nodiscard]] Stage mixed(double stiffness, double damping, double mass) const;
  void fill_buffer(const Stage& stage);
  [[nodiscard]] Matrix assemble(const Stage& stage);
  [[nodiscard]] std::vector<LinearModel::Entry> entries_of(Mat matrix) const;

  System& system_;
  CooMatrix matrix_;
  TangentMatrix shell_;
  Stage stage_;
  std::vector<Frame> frames_;         // By id,
  std::vector<std::int64_t> blocks_;  // as are the blocks' numbers in the matrices.
};

}  // namespace samara
