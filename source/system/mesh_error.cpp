#include "system/mesh_error.hpp"

#include <cmath>
#include <map>

namespace samara {
namespace {

using View = BeamView<double>;

SAMARA_INLINE double larger(double a, double b) { return a > b ? a : b; }

/// The strain under `stress` at a point with this quadrature weight, with `added` on the stiffness's diagonal.
SAMARA_INLINE Vec6 strain_under(const SectionData<double>& section, double weight, const Vec6& added,
                                const Vec6& stress) {
  double c[block_size][block_size + 1];
  for (int i = 0; i < block_size; ++i) {
    for (int j = i; j < block_size; ++j) c[i][j] = section.field(SectionData<double>::packed(i, j));
    c[i][i] += weight * added[i];
    c[i][block_size] = weight * stress[i];
  }
  for (int k = 0; k < block_size; ++k) {
    for (int i = k + 1; i < block_size; ++i) {
      const double factor = c[k][i] / c[k][k];
      for (int j = i; j <= block_size; ++j) c[i][j] -= factor * c[k][j];
    }
  }
  Vec6 strain;
  for (int i = block_size - 1; i >= 0; --i) {
    double rest = c[i][block_size];
    for (int j = i + 1; j < block_size; ++j) rest -= c[i][j] * strain[j];
    strain[i] = rest / c[i][i];
  }
  return strain;
}

struct Waviness {
  double turn = 0.0;   ///< From node to node, added up.
  double error = 0.0;  ///< Of what the polynomials leave out.
};

/// The ends of an element of order p are wrong by about p / 4 times the square of the rotation's highest Legendre
/// coefficient. Symmetry can cancel that one, so the one before it counts too. Between the ends, the line lacks the
/// tangent's highest term, whose integral is about 0.2 / p of it. That error is not passed on along the beam, so it
/// counts as a part of the beam's length.
SAMARA_INLINE Waviness waviness(const View& beam, const double* filters) {
  const int nodes = beam.element().nodes();
  const Motion* motions = beam.context().motions;
  const SectionData<double> section = beam.section(0);
  const Vec3 along = rotate(beam.element().placement * section.axes(), unit_vector(0));
  Vec3 tangent;
  Quat highest{0.0, {}};
  Quat second{0.0, {}};
  double turn = 0.0;
  for (int j = 0; j < nodes; ++j) {
    const Quat& q = motions[beam.block(j)].rotation;
    highest = {highest.w + filters[j] * q.w, highest.v + filters[j] * q.v};
    second = {second.w + filters[nodes + j] * q.w, second.v + filters[nodes + j] * q.v};
    tangent += filters[j] * rotate(q, along);
    if (j > 0) turn += 2.0 * norm(relative_vector(q, motions[beam.block(j - 1)].rotation));
  }
  const double square = 4.0 * larger(dot(highest, highest), nodes > 3 ? 0.04 * dot(second, second) : 0.0);
  const double part = 2.0 / (section.metric() * beam.context().blocks[beam.block(1)].magnitudes.length);
  return {turn, larger(0.25 * least(nodes - 1, 6) * square, 0.2 * part * norm(tangent) / (nodes - 1))};
}

/// A linear element has one curvature. One that changes by dk along the length h moves the end by dk h^2 / 12 more.
SAMARA_INLINE double missed_bending(const View& beam) {
  const BeamElement& element = beam.element();
  const Vec6* ends = beam.context().residual + element.piece.first;
  const SectionData<double> section = beam.section(element.points - 1);
  const Mat3 axes = matrix_of(beam.context().motions[beam.block(0)].rotation * element.placement * section.axes());
  const Vec3 change = transpose_times(axes, ends[0].angular + ends[1].angular);
  const double length = 2.0 / section.metric();
  const double added = larger(transpose_times(axes, ends[1].linear).x, 0.0) * length * length / 12.0;
  const auto curvature = [&](int i) {
    return change[i - 3] / (0.5 * section.field(SectionData<double>::packed(i, i)) + added);
  };
  return norm(Vec3{0.0, curvature(4), curvature(5)}) * length / 12.0;
}

/// The element's residual without that of its riders: all that acts on it through its nodes.
SAMARA_INLINE void find_nodal_loads(const View& beam, BeamNode* nodes, Vec6* loads) {
  const int count = beam.element().nodes();
  for (int j = 0; j < count; ++j) {
    nodes[j] = beam.node(j);
    loads[j] = {};
  }
  for (int q = 0; q < beam.element().points; ++q) {
    const Integrand<double> at = residual_integrand(beam.state(nodes, q), beam.applied(q, false));
    for (int j = 0; j < count; ++j) loads[j] += *beam.slopes(j, q) * at.flux + *beam.values(j, q) * at.source;
  }
}

/// An element with more stiffness points than its order can lock, and then looks smooth. But its stress is no longer
/// the one that balances its loads. This integrates the strain of the difference, from the element's root.
/// `densities` is room for a load at each node.
SAMARA_INLINE double imbalance(const View& beam, const double* weights, BeamNode* nodes, Vec6* densities) {
  const BeamElement& element = beam.element();
  const int order = element.nodes() - 1;
  double length = 0.0;
  // Loads are known only as well as the polynomials resolve them. At a tip that tapers to nothing, the rest would give
  // any strain, so no section counts as softer than a thousandth of the mean.
  Vec6 softest;
  for (int q = 0; q < element.points; ++q) {
    length += weights[q] / beam.section(q).metric();
    for (int i = 0; i < block_size; ++i)
      softest[i] += 0.5e-3 * beam.section(q).field(SectionData<double>::packed(i, i));
  }
  find_nodal_loads(beam, nodes, densities);
  // What acts on inner nodes, such as the air, is spread out again. Moments are about the first node.
  for (int j = 1; j < order; ++j) {
    double share = 0.0;
    for (int q = 0; q < element.points; ++q) share += weights[q] * *beam.values(j, q);
    densities[j] = share > 0.0 ? (1.0 / share) * moved(densities[j], nodes[j].displacement) : Vec6{};
  }

  Vec6 inboard = densities[0];
  Vec6 drift;  // As a rigid motion of the first node.
  double largest = 0.0;
  for (int q = 0; q < element.points; ++q) {
    const double weight = weights[q];
    if (weight <= 0.0) continue;
    const PointState<double> state = beam.state(nodes, q);
    const Vec3 offset = beam.blend(nodes, q, [](const BeamNode& node) { return node.displacement; });
    Vec6 own = moved(beam.applied(q, false) - state.axes * state.body_load, offset);
    for (int j = 1; j < order; ++j) own += (weight * *beam.values(j, q)) * densities[j];
    // Half of a point's own load is inboard of it, with the arm that the Euler-Maclaurin formula gives.
    Vec6 load = moved(inboard + 0.5 * own, -offset);
    load.angular += (weight / 12.0) * cross(own.linear, state.line_slope);
    inboard += own;

    const Vec6 stress = -1.0 * transpose_times(state.axes, load);
    // Tension resists a bend of wavenumber k as a bending stiffness of tension / k^2 does.
    const double taut = larger(stress.linear.x, 0.0) * length * length / (4.0 * order * order);
    const Vec6 added = softest + Vec6{{}, {0.0, taut, taut}};
    const Vec6 strain = strain_under(beam.section(q), weight, added, stress - (1.0 / weight) * state.stress);
    const Vec6 step = (weight / beam.section(q).metric()) * (state.axes * strain);
    drift += Vec6{step.linear + cross(offset, step.angular), step.angular};
    largest = larger(largest, norm(drift.linear + cross(drift.angular, offset)));
  }
  return largest / length;
}

/// Locking sets in steeply, and then stops the turn from growing, so an element that is near it is always looked at.
SAMARA_INLINE bool is_outdated(const MeshError::Record& record, double turn) {
  return record.imbalance > 3e-3 || turn > record.turn + 0.05 + (record.turn < 0.5 ? 0.2 * record.turn : 0.1);
}

int add_filters(std::vector<double>& pool, int order) {
  const int start = static_cast<int>(pool.size());
  const Rule& rule = lobatto_rule(order + 1);
  for (const int degree : {order, order - 1}) {
    const double inverse_norm = degree == order ? 0.5 * order : degree + 0.5;
    for (int j = 0; j <= order; ++j)
      pool.push_back(inverse_norm * rule.weights[j] * std::legendre(degree, rule.points[j]));
  }
  return start;
}

int add_weights(std::vector<double>& pool, const ElementRule& rule) {
  if (rule.points.back().mass_weight == 0.0) return none;
  const int start = static_cast<int>(pool.size());
  for (const ElementRule::Point& point : rule.points) pool.push_back(point.stiffness_weight);
  return start;
}

}  // namespace

MeshError::MeshError(const System& system)
    : system_(system),
      records_(cleared<Record>("samara::mesh_error::records", system.batches().beams.sizes().elements)),
      errors_("samara::mesh_error::errors", records_.size()) {
  const Mesh& mesh = system.mesh();
  std::vector<Rows> rows(records_.size());
  std::vector<double> pool;
  std::map<int, int> filters;                                     // By order.
  std::vector<std::vector<int>> firsts(mesh.divisions().size());  // The first copy of each element.
  for (int beam = 0; beam < std::ssize(mesh.model().beams); ++beam) {
    const BeamShape& shape = mesh.shape(beam);
    const Division& division = mesh.division(beam);
    if (!filters.contains(shape.order)) filters[shape.order] = add_filters(pool, shape.order);
    std::vector<int>& first = firsts[mesh.division_index(beam)];
    first.resize(division.elements(), none);
    for (int e = 0; e < division.elements(); ++e) {
      const int index = system.directory().beam_elements[mesh.vertex(beam, e)];
      if (index == none) continue;
      if (first[e] == none) {
        first[e] = index;
        rows[index] = {filters[shape.order],
                       add_weights(pool, element_rule(shape, division.quadrature, division.span(e)))};
      }
      rows[index] = rows[first[e]];
    }
  }
  rows_ = upload("samara::mesh_error::rows", rows);
  pool_ = upload("samara::mesh_error::pool", pool);
}

void MeshError::forget(int member) {
  static Label label = "samara::beam::forget_mesh_error";
  const BeamElement* elements = system_.batches().beams.tables().elements;
  Record* records = records_.data();
  for_each(
      label, records_.size(), KOKKOS_LAMBDA(int e) {
        if (elements[e].piece.member == member) records[e] = {};
      });
}

const std::vector<double>& MeshError::estimate() {
  static Label label = "samara::beam::mesh_error";
  const Context all = system_.context();
  const BeamTables tables = system_.batches().beams.tables();
  const Rows* rows = rows_.data();
  const double* pool = pool_.data();
  Record* records = records_.data();
  double* errors = errors_.space.data();
  const std::size_t bytes =
      system_.batches().beams.sizes().nodes * (sizeof(BeamNode) + sizeof(Vec6)) + 2 * scratch_alignment;
  for_teams(
      label, records_.size(), {1, bytes}, KOKKOS_LAMBDA(const Team& team) {
        const int e = team.league_rank();
        const View beam(all, tables, e);
        const int count = beam.element().nodes();
        Scratch scratch(team, bytes);
        auto* nodes = scratch.take<BeamNode>(count);
        auto* densities = scratch.take<Vec6>(count);
        share(team, 1, [&](int /*first*/) {
          const Waviness waves = waviness(beam, pool + rows[e].filters);
          Record& record = records[e];
          if (rows[e].weights == none) {
            errors[e] = waves.error + (count == 2 ? missed_bending(beam) : 0.0);
            return;
          }
          // The record fades, so that a new shape of the same size is seen in time.
          record.turn *= 0.999;
          if (beam.context().stage->is_static() || is_outdated(record, waves.turn))
            record = {waves.turn, imbalance(beam, pool + rows[e].weights, nodes, densities)};
          errors[e] = larger(waves.error, record.imbalance);
        });
      });
  errors_.fetch();
  return errors_.host;
}

}  // namespace samara
