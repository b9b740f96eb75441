#include "modal/energies.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <map>

#include "model/axis.hpp"
#include "model/form.hpp"

namespace samara {
namespace {

/// The axes in which a section's energy is split, in the reference shape.
Quat splitting_axes(const Model& model, bool is_tower, const Quat& section) {
  const Vec3 along = rotate(section, unit_vector(0));
  for (const Vec3& fore : {model.spin.axis, unit_vector(0)}) {
    if (is_tower && norm(cross(fore, along)) > 0.5) return axes_along(along, cross(fore, along));
  }
  return section;
}

}  // namespace

Complex6 work(const Field& a, const Field& b) {
  Complex6 sum;
  for (std::size_t k = 0; k < a.cause.size(); ++k) sum += times(conjugated(a.cause[k]), b.effect[k]);
  return sum;
}

bool Energies::is_tower(const Model& model, int beam) {
  const Beam& own = model.beams[beam];
  return boost::icontains(own.name, "tower") || (!own.spins && (std::ranges::any_of(model.beams, &Beam::spins) ||
                                                                std::ranges::any_of(model.bodies, &Body::spins)));
}

bool Energies::has_flap_along_axis_2(const Model& model, int beam) {
  const Quat section = reference_pose(model, {Place::Kind::beam, beam, 0.0}).orientation;
  const Vec3 flap = rotate(conjugate(section) * splitting_axes(model, is_tower(model, beam), section), unit_vector(2));
  return std::abs(flap.y) > std::abs(flap.z);
}

Energies::Energies(const Mesh& mesh, const Symmetry& symmetry, const std::vector<Motion>& state)
    : mesh_(mesh), node_axes_(mesh.nodes(), matrix_of(Quat{})), points_(mesh.model().beams.size()) {
  const Model& model = mesh.model();
  for (const Ring& ring : symmetry.rings) {
    for (int k = 0; k < std::ssize(ring) && ring[0].kind == Place::Kind::body; ++k)
      node_axes_[ring[k].index] = matrix_of(ring_turn(model.spin, static_cast<int>(ring.size()), 0, k));
  }
  const std::vector<Place> places = mesh.node_places();
  std::map<std::pair<int, int>, Form> forms;
  for (int beam = 0; beam < std::ssize(model.beams); ++beam) {
    const Quat& placement = model.beams[beam].pose.orientation;
    const bool tower = is_tower(model, beam);
    for (int n = mesh.first_node(beam); n < mesh.first_node(beam + 1); ++n)
      node_axes_[n] =
          matrix_of(state[n].rotation * splitting_axes(model, tower, reference_pose(model, places[n]).orientation));
    for (int e = 0; e < mesh.division(beam).elements(); ++e) {
      const auto [known, is_new] = forms.try_emplace({mesh.division_index(beam), e});
      if (is_new) known->second = make_form(mesh.shape(beam), mesh.division(beam), e);
      const Form& form = known->second;
      for (const Form::Point& point : form.points) {
        if (point.stiffness[0][0] == 0.0) continue;
        Point own{mesh.node(beam, e, 0), point.basis};
        Quat rotation{0.0, {}};
        for (std::size_t j = 0; j < form.nodes.size(); ++j) {
          const Motion& node = state[own.first_node + j];
          own.basis.slopes[j] /= point.jacobian;
          own.tangent += own.basis.slopes[j] * (rotate(placement, form.nodes[j]) + node.displacement);
          rotation = {rotation.w + own.basis.values[j] * node.rotation.w,
                      rotation.v + own.basis.values[j] * node.rotation.v};
        }
        const Quat section = placement * point.pose.orientation;
        own.axes = matrix_of(normalized(rotation) * section);
        own.split = matrix_of(conjugate(section) * splitting_axes(model, tower, section));
        own.stiffness = mix(point.jacobian, point.stiffness, 0.0, {});
        points_[beam].push_back(std::move(own));
      }
    }
  }
}

std::vector<Field> Energies::kinetic(const Mode& mode) const {
  const Model& model = mesh_.model();
  std::vector<Field> fields(model.beams.size() + model.bodies.size());
  for (int part = 0; part < std::ssize(fields); ++part) {
    const int body = part - static_cast<int>(model.beams.size());
    const auto [first, count] =
        nodes_of(mesh_, body < 0 ? Place{Place::Kind::beam, part} : Place{Place::Kind::body, body});
    for (int n = first; n < first + count; ++n) {
      fields[part].cause.push_back(transpose_times(node_axes_[n], mode.shape[n]));
      fields[part].effect.push_back(transpose_times(node_axes_[n], mode.weighted[n]));
    }
  }
  return fields;
}

std::vector<Field> Energies::strain(const Mode& mode) const {
  std::vector<Field> fields(points_.size());
  for (std::size_t beam = 0; beam < points_.size(); ++beam) {
    for (const Point& point : points_[beam]) {
      Complex6 slope;
      Vector3<Complex> turn;
      for (std::size_t j = 0; j < point.basis.values.size(); ++j) {
        slope += point.basis.slopes[j] * mode.shape[point.first_node + j];
        turn += point.basis.values[j] * mode.shape[point.first_node + j].angular;
      }
      slope.linear += cross(point.tangent, turn);
      const Complex6 strain = transpose_times(point.axes, slope);
      fields[beam].cause.push_back(transpose_times(point.split, strain));
      fields[beam].effect.push_back(transpose_times(point.split, point.stiffness * strain));
    }
  }
  return fields;
}

}  // namespace samara
