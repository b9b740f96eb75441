#include "system/mesh_error.hpp"

#include <cmath>

namespace samara {
namespace {

using Rows = ErrorRows;

template <class T>
SAMARA_INLINE T larger(const T& a, const T& b) {
  return a > b ? a : b;
}
template <class T>
SAMARA_INLINE T smaller(const T& a, const T& b) {
  return a < b ? a : b;
}

/// Adds the first `count` lanes to `sum`, and returns what it was after each.
SAMARA_INLINE Vector6<Pack> running_sum(const Vector6<Pack>& terms, int count, Vec6& sum) {
  const auto scan = [&](const Pack& pack, double& total) {
    double sums[lanes<Pack>];
    store(sums, pack);
    for (int k = 0; k < count; ++k) sums[k] = total += sums[k];
    return load<Pack>(sums);
  };
  const auto scan_all = [&](const Vector3<Pack>& a, Vec3& total) {
    return Vector3<Pack>{scan(a.x, total.x), scan(a.y, total.y), scan(a.z, total.z)};
  };
  return {scan_all(terms.linear, sum.linear), scan_all(terms.angular, sum.angular)};
}

/// The strain under `stress`, with `added` on both bending stiffnesses.
SAMARA_INLINE Vector6<Pack> strain_under(const SectionData<Pack>& section, const Pack& added,
                                         const Vector6<Pack>& stress) {
  Pack c[block_size][block_size + 1];
  for (int i = 0; i < block_size; ++i) {
    for (int j = i; j < block_size; ++j) c[i][j] = section.field(SectionData<Pack>::packed(i, j));
    c[i][block_size] = stress[i];
  }
  c[4][4] += added;
  c[5][5] += added;
  for (int k = 0; k < block_size; ++k) {
    c[k][k] = 1.0 / (c[k][k] + 1e-300);  // A point may have no weight.
    for (int i = k + 1; i < block_size; ++i) {
      const Pack factor = c[k][i] * c[k][k];
      for (int j = i; j <= block_size; ++j) c[i][j] -= factor * c[k][j];
    }
  }
  Vector6<Pack> strain;
  for (int i = block_size - 1; i >= 0; --i) {
    Pack rest = c[i][block_size];
    for (int j = i + 1; j < block_size; ++j) rest -= c[i][j] * strain[j];
    strain[i] = rest * c[i][i];
  }
  return strain;
}

/// The stress of a point's strain and rate in any section.
SAMARA_INLINE Vector6<Pack> stress_in(const SectionData<Pack>& section, const SectionLaw& law,
                                      const PointState<Pack>& state) {
  // The law is quadratic, so its secant is the mean of its tangents at both ends.
  return 0.5 * (section.stress(state.strain()) + stress_change(state, section, law, state.strain())) +
         times(law.damping, section.stress(state.rate));
}

class ErrorKernel {
public:
  struct Data {
    Context context;
    BeamTables tables;
    Riders::View strips;
    Riders::View couplings;
    const Rows* rows;
    const double* pool;
    const Look* members;
    ElementError* errors;
    std::size_t bytes;
  };
  explicit ErrorKernel(const Data& data) : data_(data) {}

  SAMARA_INLINE void operator()(const Team& team) const {
    const int e = team.league_rank();
    const Look look = data_.members[data_.tables.elements[e].piece.member];
    if (look == Look::not_at_all) return;
    const BeamView<Pack> beam(data_.context, data_.tables, e);
    auto* nodes = Scratch(team, data_.bytes).take<BeamNode>(beam.element().nodes());
    share(team, beam.element().nodes(), [&](int j) { nodes[j] = beam.node(j); });
    share(team, 1, [&](int /*first*/) {
      ElementError result;
      measure_nodes(beam, nodes, result);
      if (look == Look::at_error) integrate(beam, nodes, data_.rows[e], result);
      data_.errors[e] = result;
    });
  }

private:
  SAMARA_INLINE static void measure_nodes(const BeamView<Pack>& beam, const BeamNode* nodes, ElementError& result) {
    const Motion& first = beam.context().motions[beam.block(0)];
    const auto take = [](Departure& so_far, const Vec6& at) {
      so_far = {at, larger(so_far.shift, dot(at.linear, at.linear)), larger(so_far.turn, dot(at.angular, at.angular))};
    };
    for (int j = 1; j < beam.element().nodes(); ++j) {
      const Motion& node = beam.context().motions[beam.block(j)];
      result.chord = nodes[j].displacement;
      const Vec3 moved_by = node.displacement - first.displacement;
      take(result.deflection, {moved_by - swing_of(first.rotation, result.chord - moved_by),
                               2.0 * relative_vector(node.rotation, first.rotation)});
      take(result.velocity, node.velocity - first.velocity - Vec6{cross(first.velocity.angular, result.chord), {}});
    }
    const auto take_roots = [](Departure& of) { of = {of.end, std::sqrt(of.shift), std::sqrt(of.turn)}; };
    take_roots(result.deflection);
    take_roots(result.velocity);
  }

  /// What the nodes and the riders inboard of `xi` exert on the element, about its first node.
  SAMARA_INLINE Vector6<Pack> point_loads(const BeamView<Pack>& beam, const BeamNode* nodes, const Rows& rows,
                                          const Pack& xi) const {
    const Context& context = beam.context();
    const Vec6* residual = context.residual + beam.element().piece.first;
    const double* node_xi = data_.pool + rows.rule + rule_rows * rows.points;
    Vector6<Pack> sum;
    const auto add = [&](double at, const Vec6& load) { sum += (xi >= at ? Pack{} + 1.0 : Pack{}) * load; };
    for (int j = 0; j + 1 < beam.element().nodes(); ++j) add(node_xi[j], moved(residual[j], nodes[j].displacement));

    const auto add_riders = [&](const Riders::View& all, int index) {
      if (index == none) return;
      const Vec3 origin = Riders::View::node(context, beam.element().piece, 0).displacement;
      const Riders::Group& group = all.groups[index];
      for (int r = group.first; r < group.first + group.count; ++r)
        add(all.spots[r].xi, moved(all.loads[r].load, all.loads[r].position - origin));
    };
    add_riders(data_.strips, rows.strips);
    add_riders(data_.couplings, rows.couplings);
    return sum;
  }

  /// Goes from root to tip. The section load at a point is what balances all loads inboard of it. Its strain, less the
  /// element's own, is integrated to a rotation and a displacement.
  SAMARA_INLINE void integrate(const BeamView<Pack>& beam, const BeamNode* nodes, const Rows& rows,
                               ElementError& result) const {
    const BeamElement& element = beam.element();
    Vec6 inboard;
    Vec6 drift;  // As a rigid motion about the first node.
    double windows = 0.0;
    for (int point = 0; point < rows.points; point += lanes<Pack>) {
      const int count = least(lanes<Pack>, rows.points - point);
      const SectionData<Pack> rule{data_.pool + rows.rule + point, rows.points};
      const SectionData<Pack> section = rows.stiffness == none
                                            ? beam.section(point)
                                            : SectionData<Pack>{data_.pool + rows.stiffness + point, rows.points};
      const PointState<Pack> state = beam.state(nodes, point);
      const Vector3<Pack> offset = beam.blend(nodes, point, [](const BeamNode& node) { return node.displacement; });
      const Vector6<Pack> own = moved(beam.applied(point, false) - state.axes * state.body_load, offset);
      Vector6<Pack> load = moved(running_sum(own, count, inboard) - (1.0 - rule.field(share_row)) * own +
                                     point_loads(beam, nodes, rows, rule.field(xi_row)),
                                 -offset);
      load.angular += rule.field(arm_row) * cross(own.linear, state.line_slope);

      // Stiffnesses include the weight, and so must stresses.
      const Pack weight = rule.field(weight_row);
      const Pack jacobian = 1.0 / beam.section(point).metric();
      const Vector6<Pack> stress = -weight * transpose_times(state.axes, load);
      const Pack tension = larger(stress.linear.x, Pack{});
      // Tension resists a bend of wavenumber k as a bending stiffness of tension / k^2 does.
      const Pack wave = (1.0 / (element.nodes() - 1)) * jacobian;
      const Vector6<Pack> own_stress = rows.stiffness == none ? state.stress : stress_in(section, element.law, state);
      const Vector6<Pack> strain = strain_under(section, tension * wave * wave, stress - own_stress);
      const Vector6<Pack> step = (weight * jacobian) * (state.axes * strain);
      const Vector6<Pack> error = running_sum({step.linear + cross(offset, step.angular), step.angular}, count, drift);

      const Vector3<Pack> shift = error.linear + cross(error.angular, offset);
      const Pack shifts = dot(shift, shift);
      const Pack turns = dot(error.angular, error.angular);
      const Pack window = weight * (1.0 - rule.field(xi_row) * rule.field(xi_row));
      const Pack softer =
          smaller(section.field(SectionData<Pack>::packed(4, 4)), section.field(SectionData<Pack>::packed(5, 5)));
      const Pack compliance = weight * weight * jacobian / (softer + 1e-300);
      for (int k = 0; k < count; ++k) {
        windows += lane(window, k);
        result.error.shift = larger(result.error.shift, lane(shifts, k));
        result.error.turn += lane(window, k) * std::sqrt(lane(turns, k));
        result.tautness += lane(tension * jacobian, k) * (result.compliance + 0.5 * lane(compliance, k));
        result.tension += lane(tension * jacobian, k);
        result.compliance += lane(compliance, k);
      }
    }
    result.error = {{drift.linear + cross(drift.angular, result.chord), drift.angular},
                    std::sqrt(result.error.shift),
                    windows > 0.0 ? result.error.turn / windows : 0.0};
  }

  Data data_;
};

}  // namespace

MeshError::MeshError(const System& system)
    : system_(system),
      members_(allocate<Look>("samara::mesh_error::members", system.ensemble().size())),
      is_bent_("samara::mesh_error::is_bent", system.batches().beams.sizes().elements),
      errors_(allocate<ElementError>("samara::mesh_error::errors", is_bent_.host.size())),
      fetched_(on_device ? errors_.size() : 0) {
  const ErrorTables tables = make_error_tables(system);
  rows_ = upload("samara::mesh_error::rows", tables.rows);
  pool_ = upload("samara::mesh_error::pool", tables.pool);
}

const std::vector<int>& MeshError::find_bent() {
  static Label label = "samara::beam::find_bent";
  const Context context = system_.context();
  const BeamElement* elements = system_.batches().beams.tables().elements;
  int* is_bent = is_bent_.space.data();
  for_each(
      label, errors_.size(), KOKKOS_LAMBDA(int e) {
        const Piece& piece = elements[e].piece;
        const auto rotation = [&](int j) { return context.motions[context.piece_blocks[piece.first + j]].rotation; };
        double cosine = 1.0;  // Of half the largest turn.
        for (int j = 1; j < piece.count; ++j) cosine = smaller(cosine, dot(rotation(0), rotation(j)));
        const int order = piece.count - 1;
        const double half = 0.5 * smaller(0.015 * order * order, 3.0);  // About where a slender element starts to lock.
        is_bent[e] = cosine < 1.0 - 0.5 * half * half ? 1 : 0;
      });
  is_bent_.fetch();
  return is_bent_.host;
}

std::span<const ElementError> MeshError::estimate(const std::vector<Look>& members) {
  static Label label = "samara::beam::mesh_error";
  const Batches& batches = system_.batches();
  to_space(members_.data(), members.data(), members.size());
  const std::size_t bytes = batches.beams.sizes().nodes * sizeof(BeamNode) + scratch_alignment;
  for_teams(label, errors_.size(), {1, bytes},
            ErrorKernel({system_.context(), batches.beams.tables(), batches.rotors.riders().view(),
                         batches.couplings.riders().view(), rows_.data(), pool_.data(), members_.data(), errors_.data(),
                         bytes}));
  if (!on_device) return {errors_.data(), errors_.size()};
  to_host(fetched_.data(), errors_.data(), errors_.size());
  return fetched_;
}

}  // namespace samara
