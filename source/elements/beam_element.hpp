#pragma once

// A beam element's data and how kernels reach it. The numbers are in one pool, which copies of a beam share.

#include "elements/beam_point.hpp"

namespace samara {

/// A distributed load on one element: six rows of values at the points, which include the weights.
struct ElementLoad {
  std::size_t values = 0;  ///< In global axes or, if it follows, in section axes.
  int factor = -1;
  bool follows = false;
};

struct BeamElement {
  Piece piece;  ///< Its nodes, root first.
  int points = 0;
  int stride = 0;            ///< Of rows over the points.
  std::size_t shapes = 0;    ///< Values, then slopes: a row for each node. Then both again, a row for each point.
  std::size_t sections = 0;  ///< See SectionData.
  std::size_t offsets = 0;   ///< Of the nodes from the first, in the beam's own axes.
  bool has_own_sections = true;
  int first_load = 0;
  int loads = 0;
  Quat placement;  ///< From the beam's own axes to global ones.
  SectionLaw law;

  [[nodiscard]] SAMARA_INLINE int nodes() const { return piece.count; }
  /// Of rows over the nodes.
  [[nodiscard]] SAMARA_INLINE int node_stride() const { return round_up(piece.count, max_lanes); }
};

struct BeamTables {
  const BeamElement* elements = nullptr;
  const ElementLoad* loads = nullptr;
  const double* pool = nullptr;
};

/// One element in one state, evaluated at T's lanes of points from `point` on.
template <class T>
class BeamView {
public:
  SAMARA_INLINE BeamView(const Context& context, const BeamTables& tables, int index)
      : context_(context.of(tables.elements[index].piece)),
        tables_(tables),
        element_(tables.elements[index]),
        gravity_(context_.gravity(block(0))) {}

  [[nodiscard]] SAMARA_INLINE const Context& context() const { return context_; }
  [[nodiscard]] SAMARA_INLINE const BeamElement& element() const { return element_; }
  [[nodiscard]] SAMARA_INLINE int block(int node) const { return context_.piece_blocks[element_.piece.first + node]; }

  [[nodiscard]] SAMARA_INLINE BeamNode node(int index) const {
    const double* offset = tables_.pool + element_.offsets + 3 * index;
    BeamNode node = context_.motions[block(index)];
    node.displacement = rotate(element_.placement, Vec3{offset[0], offset[1], offset[2]}) +
                        (node.displacement - context_.motions[block(0)].displacement);
    node.rotation = node.rotation * element_.placement;
    return node;
  }

  [[nodiscard]] SAMARA_INLINE const double* values(int node, int point) const {
    return tables_.pool + element_.shapes + node * element_.stride + point;
  }
  [[nodiscard]] SAMARA_INLINE const double* slopes(int node, int point) const {
    return values(element_.nodes() + node, point);
  }
  /// The row of all nodes' values at a point; their slopes follow it.
  [[nodiscard]] SAMARA_INLINE const double* point_row(int point) const {
    return values(2 * element_.nodes(), 0) + 2 * point * element_.node_stride();
  }

  [[nodiscard]] SAMARA_INLINE SectionData<T> section(int point) const {
    return {tables_.pool + element_.sections + point, element_.stride};
  }

  /// Unless this is a copy, the next element's sections follow its own. Each pack asks for its share of them.
  SAMARA_INLINE void prefetch_next(int point) const {
    constexpr int fields = SectionData<T>::fields;
    if (element_.has_own_sections)
      prefetch(tables_.pool, element_.offsets + 3 * element_.nodes() + fields * point, fields * lanes<T>);
  }

  /// The sum of the loads that follow the section, or of those that do not.
  [[nodiscard]] SAMARA_INLINE Vector6<T> applied(int point, bool following) const {
    Vector6<T> sum;
    for (int k = 0; k < element_.loads; ++k) {
      const ElementLoad& one = tables_.loads[element_.first_load + k];
      const SectionData<T> rows{tables_.pool + one.values + point, element_.stride};
      if (one.follows == following) sum += context_.factor(one.factor) * Vector6<T>{rows.vector(0), rows.vector(3)};
    }
    return sum;
  }

  [[nodiscard]] SAMARA_INLINE PointState<T> state(const BeamNode* nodes, int point) const {
    const auto at = interpolate<T>(nodes, element_.nodes(), values(0, point), slopes(0, point), element_.stride,
                                   element_.law.damped);
    return point_state(at, section(point), element_.law, gravity_, applied(point, true));
  }

  /// Interpolates any vector of the nodes.
  template <class Pick>
  [[nodiscard]] SAMARA_INLINE Vector3<T> blend(const BeamNode* nodes, int point, const Pick& pick) const {
    Vector3<T> sum;
    for (int j = 0; j < element_.nodes(); ++j) sum += load<T>(values(j, point)) * pick(nodes[j]);
    return sum;
  }

private:
  Context context_;
  const BeamTables& tables_;
  const BeamElement& element_;
  Vec3 gravity_;
};

}  // namespace samara
