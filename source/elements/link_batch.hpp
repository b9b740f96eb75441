#pragma once

#include <vector>

#include "elements/link.hpp"
#include "runtime/kokkos.hpp"

namespace samara {

/// A rank's links of one kind. Instantiated for each kind in link_batch.cpp.
template <class Element>
class LinkBatch {
public:
  LinkBatch() = default;
  explicit LinkBatch(const std::vector<Element>& elements);

  void residual(const Context& context) const;
  void tangent(const Context& context) const;
  /// Writes a reading for each of `chosen` that is not negative.
  void measure(const Context& context, const Array<int>& chosen, LinkReading* readings) const;
  /// Writes each element's share of the totals at its piece's first slot.
  void totals(const Context& context, Totals* shares) const;

  [[nodiscard]] const Array<Element>& elements() const { return elements_; }

private:
  Array<Element> elements_;
};

}  // namespace samara
