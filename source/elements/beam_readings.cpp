#include "elements/beam_readings.hpp"

namespace samara {
namespace {

SAMARA_INLINE Vec6 lane_of(const Vector6<Pack>& values, int index) {
  Vec6 one;
  deposit(reinterpret_cast<double*>(&one), values, index, false);
  return one;
}

SAMARA_INLINE Vector3<Pack> offset_at(const BeamView<Pack>& beam, const BeamNode* nodes, int point) {
  return beam.blend(nodes, point, [](const BeamNode& node) { return node.displacement; });
}

SAMARA_INLINE const BeamNode* gather_nodes(const Team& team, const BeamView<Pack>& beam, Scratch& scratch) {
  auto* nodes = scratch.take<BeamNode>(beam.element().nodes());
  share(team, beam.element().nodes(), [&](int j) { nodes[j] = beam.node(j); });
  return nodes;
}

void append_basis(std::vector<double>& to, const BeamSpot& spot) {
  const Basis basis = lagrange_basis(lobatto_rule(static_cast<int>(spot.form->nodes.size())).points, spot.xi);
  to.insert(to.end(), basis.values.begin(), basis.values.end());
}

/// `residual` is the element's, and `point_loads` are inertial less applied, about its first node.
SAMARA_INLINE Vec6 section_load(const BeamElement& element, const BeamNode* nodes, const Vec6* residual,
                                const Vec6* point_loads, int first_outboard_node, const double* factors) {
  if (first_outboard_node == 0) return -1.0 * residual[0];
  Vec6 sum;
  Vec3 offset;
  for (int j = 0; j < element.nodes(); ++j) {
    offset += factors[j] * nodes[j].displacement;
    if (j >= first_outboard_node) sum += moved(residual[j], nodes[j].displacement);
  }
  for (int q = 0; q < element.points; ++q) sum += -factors[element.nodes() + q] * point_loads[q];
  return moved(sum, -offset);
}

}  // namespace

MotionGauges::MotionGauges(std::span<const BeamSpot> spots) {
  std::vector<Gauge> gauges;
  std::vector<double> bases;
  for (const BeamSpot& spot : spots) {
    gauges.push_back({spot.element, spot.output, static_cast<int>(bases.size())});
    append_basis(bases, spot);
  }
  gauges_ = upload("samara::gauges::motion", gauges);
  bases_ = upload("samara::gauges::motion_bases", bases);
}

void MotionGauges::read(const Context& context, const BeamTables& tables, Motion* motions) const {
  static Label label = "samara::beam::read_motion";
  const Gauge* gauges = gauges_.data();
  const double* bases = bases_.data();
  for_each(
      label, gauges_.size(), KOKKOS_LAMBDA(int g) {
        const Piece& piece = tables.elements[gauges[g].element].piece;
        Motion sum{.rotation = {0.0, {}}};
        for (int j = 0; j < piece.count; ++j) {
          const double weight = bases[gauges[g].basis + j];
          if (weight != 0.0) add_weighted(sum, weight, context.motions[context.piece_blocks[piece.first + j]]);
        }
        sum.rotation = normalized(sum.rotation);
        motions[gauges[g].output] = sum;
      });
}

SectionGauges::SectionGauges(std::span<const BeamSpot> spots) {
  constexpr double same_xi = 1e-9;
  std::vector<Group> groups;
  std::vector<Gauge> gauges;
  std::vector<double> factors;
  int points = 0;
  for (const BeamSpot& spot : spots) {
    const int count = static_cast<int>(spot.form->points.size());
    const std::vector<double>& nodes = lobatto_rule(static_cast<int>(spot.form->nodes.size())).points;
    if (groups.empty() || groups.back().element != spot.element) {
      groups.push_back(
          {spot.element, static_cast<int>(gauges.size()), 0, std::exchange(points, points + count), false});
      sizes_.nodes = std::max(sizes_.nodes, static_cast<int>(nodes.size()));
    }
    const bool at_root = spot.xi < -1.0 + same_xi;
    const auto outboard = std::upper_bound(nodes.begin(), nodes.end() - 1, spot.xi + same_xi) - nodes.begin();
    gauges.push_back({spot.output, at_root ? 0 : static_cast<int>(outboard), static_cast<int>(factors.size())});
    ++groups.back().gauges;
    groups.back().needs_points |= !at_root && spot.xi < 1.0;
    sizes_.points = std::max(sizes_.points, groups.back().needs_points ? count : 1);

    append_basis(factors, spot);
    std::vector<double> shares(count);
    add_ramp(spot.form->rule, spot.xi, 1.0, 1.0, 1.0, shares);
    factors.insert(factors.end(), shares.begin(), shares.end());
  }
  groups_ = upload("samara::gauges::section_groups", groups);
  gauges_ = upload("samara::gauges::sections", gauges);
  factors_ = upload("samara::gauges::section_factors", factors);
  point_loads_ = Array<Vec6>("samara::gauges::point_loads", points);
}

void SectionGauges::read(const Context& context, const BeamTables& tables, Vec6* loads) const {
  static Label label = "samara::beam::read_sections";
  const Group* groups = groups_.data();
  const Gauge* gauges = gauges_.data();
  const double* factors = factors_.data();
  Vec6* all_point_loads = point_loads_.data();
  const std::size_t bytes = sizes_.nodes * sizeof(BeamNode) + scratch_alignment;
  for_teams(
      label, groups_.size(), {sizes_.points, bytes}, KOKKOS_LAMBDA(const Team& team) {
        const Group& group = groups[team.league_rank()];
        const BeamView<Pack> beam(context, tables, group.element);
        const BeamElement& element = beam.element();
        Scratch scratch(team, bytes);
        const BeamNode* nodes = gather_nodes(team, beam, scratch);
        Vec6* point_loads = all_point_loads + group.first_point;
        share(team, group.needs_points ? parts_of(element.points, lanes<Pack>) : 0, [&](int pack) {
          const int point = pack * lanes<Pack>;
          const PointState<Pack> state = beam.state(nodes, point);
          const Vector6<Pack> load =
              moved(state.axes * state.body_load - beam.applied(point, false), offset_at(beam, nodes, point));
          for (int k = 0; k < least(lanes<Pack>, element.points - point); ++k)
            point_loads[point + k] = lane_of(load, k);
        });
        share(team, group.gauges, [&](int g) {
          const Gauge& gauge = gauges[group.first_gauge + g];
          loads[gauge.output] = section_load(element, nodes, context.residual + element.piece.first, point_loads,
                                             gauge.first_outboard_node, factors + gauge.factors);
        });
      });
}

void beam_totals(const Context& context, const BeamBatch& batch, Totals* shares) {
  static Label label = "samara::beam::totals";
  const BeamTables tables = batch.tables();
  const int workers = on_device ? 32 : 1;
  const std::size_t bytes = batch.sizes().nodes * sizeof(BeamNode) + workers * sizeof(Totals) + 2 * scratch_alignment;
  for_teams(
      label, batch.sizes().elements, {workers, bytes}, KOKKOS_LAMBDA(const Team& team) {
        const BeamView<Pack> beam(context, tables, team.league_rank());
        const BeamElement& element = beam.element();
        Scratch scratch(team, bytes);
        const BeamNode* nodes = gather_nodes(team, beam, scratch);
        auto* partial = scratch.take<Totals>(workers);
        const Vec3 first = context.blocks[beam.block(0)].position + context.motions[beam.block(0)].displacement;
        share(team, workers, [&](int worker) {
          Totals sum;
          for (int point = worker * lanes<Pack>; point < element.points; point += workers * lanes<Pack>) {
            const PointState<Pack> state = beam.state(nodes, point);
            const InertiaOf<Pack> inertia = beam.section(point).inertia();
            const Vector3<Pack> position = offset_at(beam, nodes, point) + first;
            const Vector3<Pack> linear =
                beam.blend(nodes, point, [](const BeamNode& node) { return node.velocity.linear; });
            const Vector6<Pack> velocity{transpose_times(state.axes, linear), state.spin};
            const Vector6<Pack> momentum = moved(state.axes * (inertia * velocity), position);
            const Pack kinetic = 0.5 * dot(velocity, inertia * velocity);
            const Pack strain = strain_energy(state, beam.section(point), element.law);
            const Pack potential =
                -dot(beam.context().stage->gravity, inertia.mass * position + state.axes * inertia.moment);
            for (int k = 0; k < least(lanes<Pack>, element.points - point); ++k) {
              sum += {lane(kinetic, k), lane(strain, k), lane(potential, k), lane_of(momentum, k)};
            }
          }
          partial[worker] = sum;
        });
        share(team, 1, [&](int /*first*/) {
          for (int worker = 1; worker < workers; ++worker) partial[0] += partial[worker];
          shares[element.piece.first] = partial[0];
        });
      });
}

}  // namespace samara
