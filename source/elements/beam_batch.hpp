#pragma once

#include <map>
#include <utility>
#include <vector>

#include "elements/beam_kernels.hpp"
#include "model/form.hpp"

namespace samara {

/// A rank's beam elements, of any orders.
class BeamBatch {
public:
  /// Collects elements on the host.
  class Builder {
  public:
    /// Stores a form's numbers, and returns an element that any number of copies can start from.
    [[nodiscard]] BeamElement store(const Form& form, const BeamShape& shape);
    /// Returns the element's index in the batch.
    int add(BeamElement element, const Piece& piece, const Quat& placement);
    /// Puts a load on the element that was added last.
    void add_load(const Form& form, const DistributedLoad& load);

  private:
    friend BeamBatch;
    std::size_t reserve(std::size_t count);
    std::size_t store_shapes(const Form& form, int stride);

    std::vector<BeamElement> elements_;
    std::vector<ElementLoad> loads_;
    std::vector<double> pool_;
    std::map<std::pair<std::size_t, std::vector<double>>, std::size_t> shapes_;  // By node count and points.
    BeamSizes sizes_;
  };

  BeamBatch() = default;
  explicit BeamBatch(Builder builder);

  void residual(const Context& context) const;
  void tangent(const Context& context) const;

  [[nodiscard]] BeamTables tables() const { return {elements_.data(), loads_.data(), pool_.data()}; }
  [[nodiscard]] const BeamSizes& sizes() const { return sizes_; }

private:
  Array<BeamElement> elements_;
  Array<ElementLoad> loads_;
  Array<double> pool_;
  BeamSizes sizes_;
};

}  // namespace samara
