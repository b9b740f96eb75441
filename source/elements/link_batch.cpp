#include "elements/link_batch.hpp"

#include <type_traits>

#include "elements/body.hpp"
#include "elements/joint.hpp"
#include "elements/spring.hpp"

namespace samara {
namespace {

template <class Element>
std::string label_of(const char* what) {
  return std::string("samara::") + Element::name + "::" + what;
}

/// A body may have no mass or inertia in a direction that nothing else resists either. A trace on the tangent's
/// diagonal then leaves that direction at rest, and changes no solution.
template <class Element>
SAMARA_INLINE double diagonal_trace(const Stage& stage) {
  return std::is_same_v<Element, BodyElement> && !stage.linearises ? (stage.is_static() ? 1e-13 : 1e-9) : 0.0;
}

/// A link's blocks may lie anywhere, and its residual is too long for a CPU to look past. So they are asked for early.
template <class Element>
SAMARA_INLINE void prefetch_link(const Element* elements, int index, int count, const Context& context) {
  constexpr int distance = 6;
  constexpr int spill = 56;
  if (on_device || index + distance >= count) return;
  prefetch_item(elements, index + 2 * distance);
  const Link& link = elements[index + distance];
  for (int side = 0; side < 2; ++side) {
    if (link.blocks[side] >= 0) prefetch_item(context.motions, link.blocks[side], spill);
  }
  if (link.blocks[Link::multiplier] < 0) return;
  prefetch_item(context.multipliers, link.blocks[Link::multiplier], spill);
  prefetch(context.frames[link.blocks[Link::multiplier]].scale, 0, 1);
}

}  // namespace

template <class Element>
LinkBatch<Element>::LinkBatch(const std::vector<Element>& elements)
    : elements_(upload(label_of<Element>("elements"), elements)) {}

template <class Element>
void LinkBatch<Element>::residual(const Context& context) const {
  static Label label = label_of<Element>("residual");
  const Element* elements = elements_.data();
  const int count = static_cast<int>(elements_.size());
  for_each(
      label, count, KOKKOS_LAMBDA(int e) {
        const Element& link = elements[e];
        if (!context.is_active(link.piece.member)) return;
        prefetch_link(elements, e, count, context);
        const LinkResidual<double> result = link.residual(context.of(link.piece), link_state(link, context));
        Vec6* slot = context.residual + link.piece.first;
        for (int k = 0; k < 3; ++k) {
          if (link.blocks[k] >= 0) *slot++ = result.of[k];
        }
      });
}

template <class Element>
void LinkBatch<Element>::tangent(const Context& context) const {
  static Label label = label_of<Element>("tangent");
  constexpr int most_columns = 3 * block_size;
  const Element* elements = elements_.data();
  for_each(
      label, most_columns * elements_.size(), KOKKOS_LAMBDA(int index) {
        const Element& link = elements[index / most_columns];
        const int column = index % most_columns;
        if (column >= link.piece.size() || !renews(context.activities[link.piece.member], link.piece.is_bearing))
          return;
        const Context own = context.of(link.piece);
        const int block = own.piece_blocks[link.piece.first + column / block_size];
        const LinkResidual<Dual> result = link.residual(own, varied_state(link, own, block, column % block_size));
        int row = 0;
        for (int k = 0; k < 3; ++k) {
          if (link.blocks[k] >= 0) own.set_tangent(link.piece, row++, column, slope_of(result.of[k]));
        }
        own.tangent[link.piece.entry + column * (link.piece.size() + 1)] += diagonal_trace<Element>(*own.stage);
      });
}

template <class Element>
void LinkBatch<Element>::measure(const Context& context, const Array<int>& chosen, LinkReading* readings) const {
  static Label label = label_of<Element>("measure");
  const Element* elements = elements_.data();
  const int* indices = chosen.data();
  for_each(
      label, chosen.size(), KOKKOS_LAMBDA(int k) {
        if (indices[k] < 0) return;
        const Element& link = elements[indices[k]];
        const LinkMeasure measure = link.measure(context.of(link.piece), link_state(link, context));
        readings[k] = static_cast<const LinkReading&>(measure);
      });
}

template <class Element>
void LinkBatch<Element>::totals(const Context& context, Totals* shares) const {
  static Label label = label_of<Element>("totals");
  const Element* elements = elements_.data();
  for_each(
      label, elements_.size(), KOKKOS_LAMBDA(int e) {
        const Element& link = elements[e];
        shares[link.piece.first] = link.measure(context.of(link.piece), link_state(link, context)).totals;
      });
}

template class LinkBatch<BodyElement>;
template class LinkBatch<LoadElement>;
template class LinkBatch<SpringElement>;
template class LinkBatch<BushingElement>;
template class LinkBatch<JointElement>;

}  // namespace samara
