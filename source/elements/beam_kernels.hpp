#pragma once

// A team integrates one element. Its threads, or its lanes, first run over the quadrature points and then over the
// nodes, so one element fills a vector unit as well as a thousand do.

#include "elements/beam_element.hpp"
#include "runtime/kokkos.hpp"

namespace samara {

/// The largest sizes among a launch's elements.
struct BeamSizes {
  int elements = 0;
  int nodes = 0;
  int points = 0;
};

/// Integrands wait here between the two halves of a kernel: twelve rows over a chunk of points.
template <class T>
struct IntegrandRows {
  static constexpr int rows = 2 * block_size;
  double* first;
  int chunk;

  SAMARA_INLINE void put(int row, int point, const Vector3<T>& a) const {
    store(first + row * chunk + point, a.x);
    store(first + (row + 1) * chunk + point, a.y);
    store(first + (row + 2) * chunk + point, a.z);
  }
  SAMARA_INLINE void put(int point, const Integrand<T>& integrand) const {
    put(0, point, integrand.flux.linear);
    put(3, point, integrand.flux.angular);
    put(6, point, integrand.source.linear);
    put(9, point, integrand.source.angular);
  }
  [[nodiscard]] SAMARA_INLINE Vec6 get(int row, int point) const {
    const double* a = first + row * chunk + point;
    return {{a[0], a[chunk], a[2 * chunk]}, {a[3 * chunk], a[4 * chunk], a[5 * chunk]}};
  }

  /// The integral over `count` points from `start`, for T's lanes of nodes from `node` on.
  [[nodiscard]] SAMARA_INLINE Vector6<T> integrate(const BeamView<T>& beam, int node, int start, int count) const {
    const int stride = beam.element().node_stride();
    const double* shapes = beam.point_row(start) + node;
    Vector6<T> flux;
    Vector6<T> source;
    for (int q = 0; q < count; ++q, shapes += 2 * stride) {
      flux += load<T>(shapes + stride) * get(0, q);
      source += load<T>(shapes) * get(block_size, q);
    }
    return flux + source;
  }
};

/// Stores one lane of `values` at `to`, or adds it to what earlier chunks left there.
template <class T>
SAMARA_INLINE void deposit(double* to, const Vector6<T>& values, int index, bool adds) {
  const double column[] = {lane(values.linear.x, index),  lane(values.linear.y, index),  lane(values.linear.z, index),
                           lane(values.angular.x, index), lane(values.angular.y, index), lane(values.angular.z, index)};
  if (adds) {
    for (int i = 0; i < block_size; ++i) to[i] += column[i];
  } else {
    for (int i = 0; i < block_size; ++i) to[i] = column[i];
  }
}

template <class T>
class BeamResidual {
public:
  BeamResidual(const Context& context, const BeamTables& tables, const BeamSizes& sizes)
      : context_(context), tables_(tables), nodes_(sizes.nodes), chunk_(round_up(least(sizes.points, 64), max_lanes)) {
    Scratch count;
    take(count);
    bytes_ = count.bytes();
  }
  [[nodiscard]] TeamShape shape() const { return {chunk_, bytes_}; }

  SAMARA_INLINE void operator()(const Team& team) const {
    const BeamView<T> beam(context_, tables_, team.league_rank());
    const BeamElement& element = beam.element();
    if (!context_.is_active(element.piece.member)) return;
    Scratch scratch(team, bytes_);
    const Work work = take(scratch);
    const int nodes = element.nodes();
    share(team, nodes, [&](int j) { work.nodes[j] = beam.node(j); });
    // A GPU has more threads than there are nodes, so they also share the points, and then add up their parts.
    const int parts = on_device ? least(most_tasks / nodes, parts_of(element.points, 8)) : 1;
    Vec6* residual = context_.residual + element.piece.first;
    Vec6* sums = on_device ? work.sums : residual;

    for (int start = 0; start < element.points; start += chunk_) {
      const int count = least(chunk_, element.points - start);
      share(team, parts_of(count, lanes<T>), [&](int pack) {
        const int point = start + pack * lanes<T>;
        beam.prefetch_next(point);
        work.rows.put(point - start, residual_integrand(beam.state(work.nodes, point), beam.applied(point, false)));
      });
      const int stretch = parts_of(count, parts);
      share(team, parts, parts_of(nodes, lanes<T>), [&](int part, int pack) {
        const int node = pack * lanes<T>;
        const int from = part * stretch;
        const IntegrandRows<T> rows{work.rows.first + from, chunk_};
        const Vector6<T> sum = rows.integrate(beam, node, start + from, least(stretch, count - from));
        for (int k = 0; k < least(lanes<T>, nodes - node); ++k)
          deposit(reinterpret_cast<double*>(sums + part * nodes + node + k), sum, k, start > 0);
      });
    }
    if constexpr (on_device) {
      share(team, block_size * nodes, [&](int k) {
        double total = 0.0;
        for (int part = 0; part < parts; ++part) total += reinterpret_cast<const double*>(sums + part * nodes)[k];
        reinterpret_cast<double*>(residual)[k] = total;
      });
    }
  }

private:
  struct Work {
    BeamNode* nodes;
    IntegrandRows<T> rows;
    Vec6* sums;
  };
  SAMARA_INLINE Work take(Scratch& scratch) const {
    return {scratch.take<BeamNode>(nodes_),
            {scratch.take<double>(IntegrandRows<T>::rows * chunk_), chunk_},
            scratch.take<Vec6>(on_device ? most_tasks : 0)};
  }
  static constexpr int most_tasks = 64;  // Of a GPU's team; and more than an element has nodes.

  Context context_;
  BeamTables tables_;
  int nodes_;
  int chunk_;
  std::size_t bytes_ = 0;
};

/// The tangent, six columns at a time. For each node, the integrand is differentiated at every point, and then
/// integrated against every node's shape function just as the residual is. `teams` teams share an element's nodes.
template <class T>
class BeamTangent {
public:
  BeamTangent(const Context& context, const BeamTables& tables, const BeamSizes& sizes, int teams = 1)
      : context_(context),
        tables_(tables),
        teams_(teams),
        nodes_(round_up(sizes.nodes, max_lanes)),
        chunk_(round_up(least(sizes.points, on_device ? 32 : 64), max_lanes)) {
    Scratch count;
    take(count);
    bytes_ = count.bytes();
  }
  [[nodiscard]] TeamShape shape() const { return {3 * chunk_, bytes_}; }

  SAMARA_INLINE void operator()(const Team& team) const {
    const BeamView<T> beam(context_, tables_, team.league_rank() / teams_);
    const BeamElement& element = beam.element();
    if (!context_.is_renewing(element.piece.member)) return;
    Scratch scratch(team, bytes_);
    const Work work = take(scratch);
    share(team, element.node_stride(), [&](int j) {
      const bool is_padding = j >= element.nodes();
      if (!is_padding) work.nodes[j] = beam.node(j);
      const Frame& frame = context_.frames[beam.block(is_padding ? 0 : j)];
      for (int k = 0; k < 9; ++k) work.frames[k * nodes_ + j] = frame.axes.column(k / 3)[k % 3];
      for (int k = 0; k < 2; ++k) work.frames[(9 + k) * nodes_ + j] = frame.scale[k];
    });

    for (int start = 0; start < element.points; start += chunk_) {
      const int count = least(chunk_, element.points - start);
      const int packs = parts_of(count, lanes<T>);
      share(team, packs, [&](int pack) {
        PointState<T>& state = work.states[pack] = beam.state(work.nodes, start + pack * lanes<T>);
        state.stress = beam.context().stage->stress * state.stress;
        state.force = beam.context().stage->stress * state.force;
      });
      for (int j = team.league_rank() % teams_; j < element.nodes(); j += teams_) {
        share(team, block_size, [&](int k) {
          work.variations[k] = beam.context().variation(beam.block(j), k);
          work.variations[k].rotation = work.variations[k].rotation * element.placement;
        });
        const int block_column = block_size * element.piece.size();
        prefetch(context_.tangent, element.piece.entry + j * block_column, block_column);
        share(team, 3, packs, [&](int k, int pack) { differentiate(beam, work, j, k, start, pack); });
        share(team, block_size, parts_of(element.nodes(), lanes<T>),
              [&](int k, int pack) { integrate(beam, work, j * block_size + k, pack * lanes<T>, start, count); });
      }
    }
  }

private:
  struct Work {
    BeamNode* nodes;
    double* frames;  // A row over the nodes for each of nine axis components and two scales.
    Variation* variations;
    PointState<T>* states;
    double* rows;
  };
  SAMARA_INLINE Work take(Scratch& scratch) const {
    return {scratch.take<BeamNode>(nodes_), scratch.take<double>(11 * nodes_), scratch.take<Variation>(block_size),
            scratch.take<PointState<T>>(chunk_ / lanes<T>),
            scratch.take<double>(block_size * IntegrandRows<T>::rows * chunk_)};
  }
  [[nodiscard]] SAMARA_INLINE IntegrandRows<T> rows(const Work& work, int unknown) const {
    return {work.rows + unknown * IntegrandRows<T>::rows * chunk_, chunk_};
  }

  /// With respect to node j's displacement along, and turn about, its axis k.
  SAMARA_INLINE void differentiate(const BeamView<T>& beam, const Work& work, int j, int k, int start, int pack) const {
    const int point = start + pack * lanes<T>;
    const T value = load<T>(beam.values(j, point));
    const T slope = load<T>(beam.slopes(j, point));
    const PointState<T>& state = work.states[pack];
    const SectionLaw& law = beam.element().law;
    rows(work, k).put(point - start,
                      translation_integrand(state, beam.section(point), law, work.variations[k], value, slope));
    rows(work, 3 + k)
        .put(point - start, rotation_integrand(state, beam.section(point), law, work.variations[3 + k], value, slope));
  }

  SAMARA_INLINE void integrate(const BeamView<T>& beam, const Work& work, int column, int node, int start,
                               int count) const {
    const SectionData<T> frame{work.frames + node, nodes_};
    const Vector6<T> sum = transpose_times(Matrix3<T>{frame.vector(0), frame.vector(3), frame.vector(6)},
                                           rows(work, column % block_size).integrate(beam, node, start, count));
    const Vector6<T> scaled{frame.field(9) * sum.linear, frame.field(10) * sum.angular};
    const Piece& piece = beam.element().piece;
    double* to = context_.tangent + piece.entry + column * piece.size() + node * block_size;
    for (int k = 0; k < least(lanes<T>, piece.count - node); ++k) deposit(to + k * block_size, scaled, k, start > 0);
  }

  Context context_;
  BeamTables tables_;
  int teams_;
  int nodes_;
  int chunk_;
  std::size_t bytes_ = 0;
};

}  // namespace samara
