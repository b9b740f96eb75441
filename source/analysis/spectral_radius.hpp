#pragma once

#include <cstdint>
#include <vector>

#include "model/model.hpp"

namespace samara {

/// How little the time integration may damp: as little as the model asks, unless stiff modes would then grow or ring.
class SpectralRadius {
public:
  explicit SpectralRadius(const Model& model);

  [[nodiscard]] double usual() const { return usual_; }
  /// For the step from this row of the time grid. It is zero after a corner in a drive.
  [[nodiscard]] double after(std::int64_t row) const;

private:
  double usual_;
  std::vector<std::int64_t> corners_;  // The rows at which a drive's speed jumps, in order.
};

}  // namespace samara
