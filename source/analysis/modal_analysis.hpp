#pragma once

#include <memory>

#include "analysis/simulation.hpp"
#include "modal/linear_model.hpp"
#include "modal/mode.hpp"
#include "modal/symmetry.hpp"

namespace samara {

/// Makes a model ready for ModalAnalysis. `spins` says that it will be asked about speeds above zero.
void prepare_for_modes(Model& model, bool spins);

/// The modes and buckling loads of a simulation's only member, about the steady state that it has last settled in. All
/// of it is collective, and throws InputError on all ranks or on none.
class ModalAnalysis {
public:
  /// `solver` is the simulation's preset. `where` names the model in messages.
  ModalAnalysis(Simulation& simulation, const std::string& solver, Location where);
  ~ModalAnalysis();

  /// The lowest `count`, or all if there are fewer.
  [[nodiscard]] ModeSet vibration(int count);
  [[nodiscard]] ModeSet buckling(int count);
  /// Of the equations that `vibration` solves.
  [[nodiscard]] LinearModel matrices();

  [[nodiscard]] const Symmetry& symmetry() const;

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace samara
