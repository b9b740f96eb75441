#pragma once

#include <vector>

#include "runtime/archive.hpp"
#include "runtime/kokkos.hpp"
#include "system/schedule.hpp"

namespace samara {

class System;

/// Takes the state of an ensemble of one to an Archive and back, in a form that suits any number of ranks. A tangent
/// serves many steps, so to go on to the bit, it also keeps the state at which the last one was made. All of it is
/// collective.
class Memory {
public:
  explicit Memory(System& system);

  void note_tangent(System& system);
  /// Reading leaves the system at the tangent's state.
  void exchange_tangent(System& system, Archive& archive);
  static void exchange(System& system, Archive& archive);

private:
  std::vector<Array<double>> copies_;
  Schedule::Moment moment_;
};

}  // namespace samara
