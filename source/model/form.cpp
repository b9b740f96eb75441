#include "model/form.hpp"

#include "math/dense.hpp"

namespace samara {
namespace {

/// The stiffness of a uniform stretch that yields as much as `cell` does under a constant load.
Mat6 mean_stiffness(const BeamShape& shape, const Span& cell) {
  const std::vector<double> stations = smooth_stretches(shape, cell);
  const Rule& gauss = gauss_rule(3);
  Mat6 compliance;
  for (std::size_t k = 1; k < stations.size(); ++k) {
    const Span stretch{stations[k - 1], stations[k]};
    for (std::size_t q = 0; q < gauss.points.size(); ++q) {
      const double weight = 0.5 * gauss.weights[q] * (stretch.to - stretch.from) / (cell.to - cell.from);
      compliance = mix(1.0, compliance, weight, inverse(section_at(shape, stretch.station(gauss.points[q])).stiffness));
    }
  }
  return inverse(compliance);
}

}  // namespace

Form make_form(const BeamShape& shape, const Division& division, int element) {
  const Span span = division.span(element);
  const int member = member_at(*shape.axis, span.station(0.0));
  const std::vector<double>& lobatto = lobatto_rule(shape.order + 1).points;
  Form form{.span = span, .rule = element_rule(shape, division.quadrature, span)};
  for (const double xi : lobatto) form.nodes.push_back(shape.axis->at(span.station(xi), member).position);

  double cell_start = -1.0;
  form.points.reserve(form.rule.points.size());
  for (const auto& [xi, stiffness_weight, mass_weight] : form.rule.points) {
    Form::Point& point = form.points.emplace_back(Form::Point{.basis = lagrange_basis(lobatto, xi)});
    Vec3 offset;
    Vec3 slope;
    for (std::size_t j = 0; j < lobatto.size(); ++j) {
      offset += point.basis.values[j] * (form.nodes[j] - form.nodes[0]);
      slope += point.basis.slopes[j] * (form.nodes[j] - form.nodes[0]);
    }
    Section section = section_at(shape, span.station(xi));
    if (form.rule.averages_stiffness && stiffness_weight > 0.0) {
      section.stiffness =
          mean_stiffness(shape, {span.station(cell_start), span.station(cell_start + stiffness_weight)});
      cell_start += stiffness_weight;
    }
    const Quat axes =
        shape.axis->at(span.station(xi), member).orientation * rotation_exp(Vec3{section.twist, 0.0, 0.0});
    point.pose = {form.nodes[0] + offset,
                  normalized(rotation_between(rotate(axes, unit_vector(0)), normalized(slope)) * axes)};
    point.jacobian = norm(slope);
    point.stiffness = mix(stiffness_weight, section.stiffness, 0.0, {});
    point.inertia = mass_weight * point.jacobian * section.inertia;
  }
  return form;
}

}  // namespace samara
