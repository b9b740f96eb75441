#pragma once

#include <string>
#include <vector>

#include "math/vector.hpp"
#include "runtime/kokkos.hpp"

namespace samara {

/// Moves a few blocks of a vector in the execution space to the host and back.
class Selection {
public:
  Selection() = default;
  Selection(const std::string& name, const std::vector<int>& blocks);

  /// The chosen blocks, side by side on the host.
  [[nodiscard]] Vec6* host() { return host_.data(); }
  void fetch(const Vec6* vector);
  void put_back(Vec6* vector);

private:
  std::string label_;
  Array<int> blocks_;
  Array<Vec6> packed_;  // Only where the host cannot reach the execution space's memory.
  std::vector<Vec6> host_;
};

}  // namespace samara
