#include "elements/modal_damper.hpp"

#include <numeric>
#include <stdexcept>

#include "elements/link.hpp"
#include "math/dense.hpp"

namespace samara {
namespace {

/// One damper in one state. Node 0 is the root.
struct DamperView {
  Context context;
  const ModalDamper& damper;
  const Mat6* matrices;

  [[nodiscard]] SAMARA_INLINE int nodes() const { return damper.piece.count; }
  [[nodiscard]] SAMARA_INLINE int block(int node) const { return context.piece_blocks[damper.piece.first + node]; }
  [[nodiscard]] SAMARA_INLINE const Motion& motion(int node) const { return context.motions[block(node)]; }
  [[nodiscard]] SAMARA_INLINE const Mat6& matrix(int row, int column) const {
    return matrices[damper.matrix + (row - 1) * (nodes() - 1) + column - 1];
  }

  template <class T>
  [[nodiscard]] SAMARA_INLINE Vector3<T> arm(int node, const MotionOf<T>& own, const MotionOf<T>& root) const {
    return own.displacement - root.displacement +
           (context.blocks[block(node)].position - context.blocks[block(0)].position);
  }
  template <class T>
  [[nodiscard]] SAMARA_INLINE Vector6<T> velocity(int node, const MotionOf<T>& own, const MotionOf<T>& root) const {
    return transpose_times(matrix_of(own.rotation), relative_velocity(own, root, arm(node, own, root)));
  }

  /// Fills the nodes' relative velocities, and the damping loads in their axes.
  SAMARA_INLINE void evaluate(const Team& team, Vec6* velocities, Vec6* loads) const {
    share(team, nodes(), [&](int j) { velocities[j] = velocity(j, motion(j), motion(0)); });
    share(team, nodes() - 1, [&](int i) {
      Vec6 sum;
      for (int j = 1; j < nodes(); ++j) sum += matrix(i + 1, j) * velocities[j];
      loads[i + 1] = sum;
    });
  }

  SAMARA_INLINE void tangent_column(int column, const Vec6* loads) const {
    const int varied = column / block_size;
    const Variation change = context.variation(block(varied), column % block_size);
    const auto state = [&](int node) { return dual(motion(node), node == varied ? change : Variation{}); };
    const MotionOf<Dual> root = state(0);
    // The root's unknowns change every relative velocity; another node's change only its own.
    const int first = varied == 0 ? 1 : varied;
    const int last = varied == 0 ? nodes() - 1 : varied;
    Vec6 reaction;
    for (int i = 1; i < nodes(); ++i) {
      Vec6 slope;
      for (int j = first; j <= last; ++j) slope += matrix(i, j) * slope_of(velocity(j, state(j), root));
      const MotionOf<Dual> own = state(i);
      const Vector6<Dual> load = matrix_of(own.rotation) * dual(loads[i], slope);
      context.set_tangent(damper.piece, i, column, slope_of(load));
      reaction = reaction - slope_of(moved(load, arm(i, own, root)));
    }
    context.set_tangent(damper.piece, 0, column, reaction);
  }
};

}  // namespace

ModalDamperBatch::ModalDamperBatch(const std::vector<Piece>& pieces) {
  std::size_t count = 0;
  for (const Piece& piece : pieces) {
    host_dampers_.push_back({piece, count});
    count += static_cast<std::size_t>(piece.count - 1) * (piece.count - 1);
    most_nodes_ = std::max(most_nodes_, piece.count);
  }
  dampers_ = upload("samara::modal_damper::elements", host_dampers_);
  matrices_ = Array<Mat6>("samara::modal_damper::matrices", count);
}

void ModalDamperBatch::tune(int damper, const std::vector<double>& stiffness, const std::vector<double>& mass,
                            const std::vector<double>& ratios) {
  const std::size_t nodes = host_dampers_[damper].piece.count - 1;
  const std::size_t size = block_size * nodes;
  // Solved for 1 / frequency^2, so that the lowest modes are accurate however stiff the highest are.
  const auto modes = symmetric_eigenpairs(mass, stiffness, static_cast<int>(size));
  if (!modes) throw std::runtime_error("a beam with modal damping starts in an unstable state, so it has no modes");
  const std::size_t given = std::min(ratios.size(), size);
  const auto frequency = [&](std::size_t mode) { return 1.0 / std::sqrt(std::abs(modes->values[size - 1 - mode])); };

  // A multiple of the stiffness gives ratios in proportion to frequency. The given modes are then corrected one by one.
  const double coefficient = 2.0 * ratios[given - 1] / frequency(given - 1);
  std::vector<double> damping(stiffness.size());
  std::ranges::transform(stiffness, damping.begin(), [&](double entry) { return coefficient * entry; });
  std::vector<double> load(size);
  for (std::size_t mode = 0; mode < given; ++mode) {
    const double* shape = &modes->vectors[(size - 1 - mode) * size];
    for (std::size_t i = 0; i < size; ++i)
      load[i] = std::inner_product(shape, shape + size, &mass[i * size], 0.0) * std::pow(frequency(mode), 2);
    const double correction = 2.0 * ratios[mode] / frequency(mode) - coefficient;
    for (std::size_t k = 0; k < size * size; ++k) damping[k] += correction * load[k / size] * load[k % size];
  }

  std::vector<Mat6> matrix(nodes * nodes);
  for (std::size_t k = 0; k < size * size; ++k) {
    matrix[k / size / block_size * nodes + k % size / block_size][static_cast<int>(k / size % block_size)]
          [static_cast<int>(k % block_size)] = damping[k];
  }
  to_space(matrices_.data() + host_dampers_[damper].matrix, matrix.data(), matrix.size());
}

void ModalDamperBatch::residual(const Context& context) const {
  static Label label = "samara::modal_damper::residual";
  const ModalDamper* dampers = dampers_.data();
  const Mat6* matrices = matrices_.data();
  const std::size_t bytes = 2 * sizeof(Vec6) * most_nodes_;
  for_teams(
      label, dampers_.size(), {most_nodes_, bytes}, KOKKOS_LAMBDA(const Team& team) {
        const ModalDamper& damper = dampers[team.league_rank()];
        if (!context.is_active(damper.piece.member)) return;
        const DamperView view{context.of(damper.piece), damper, matrices};
        Vec6* work = Scratch(team, bytes).take<Vec6>(2 * view.nodes());
        Vec6* residual = context.residual + view.damper.piece.first;
        view.evaluate(team, work + view.nodes(), work);
        share(team, view.nodes() - 1,
              [&](int i) { residual[i + 1] = matrix_of(view.motion(i + 1).rotation) * work[i + 1]; });
        share(team, 1, [&](int /*root*/) {
          residual[0] = {};
          for (int i = 1; i < view.nodes(); ++i)
            residual[0] = residual[0] - moved(residual[i], view.arm(i, view.motion(i), view.motion(0)));
        });
      });
}

void ModalDamperBatch::tangent(const Context& context) const {
  static Label label = "samara::modal_damper::tangent";
  const ModalDamper* dampers = dampers_.data();
  const Mat6* matrices = matrices_.data();
  const std::size_t bytes = 2 * sizeof(Vec6) * most_nodes_;
  for_teams(
      label, dampers_.size(), {block_size * most_nodes_, bytes}, KOKKOS_LAMBDA(const Team& team) {
        const ModalDamper& damper = dampers[team.league_rank()];
        if (!context.is_renewing(damper.piece.member)) return;
        const DamperView view{context.of(damper.piece), damper, matrices};
        Vec6* work = Scratch(team, bytes).take<Vec6>(2 * view.nodes());
        view.evaluate(team, work + view.nodes(), work);
        share(team, view.damper.piece.size(), [&](int column) { view.tangent_column(column, work); });
      });
}

}  // namespace samara
