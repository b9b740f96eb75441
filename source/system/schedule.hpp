#pragma once

#include <vector>

#include "elements/context.hpp"
#include "model/model.hpp"
#include "runtime/kokkos.hpp"

namespace samara {

/// The model's time tables, evaluated on the host for kernels to read.
class Schedule {
public:
  explicit Schedule(const Model& model);

  /// In a static stage, drives stand still at `stage.load` times their value, and speeds drive nothing.
  void set(double time, const Stage& stage);
  void expose(Context& context) const;

private:
  const Model& model_;
  std::vector<double> host_factors_;
  std::vector<Motion> host_drives_;
  Array<double> factors_;
  Array<Motion> drives_;
};

}  // namespace samara
