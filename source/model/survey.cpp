#include "model/survey.hpp"

#include <algorithm>

#include "model/form.hpp"

namespace samara {
namespace {

/// From an inertia about `origin` in global axes.
PartSurvey describe(const std::string& name, const Inertia& inertia, const Vec3& origin) {
  const Vec3 offset = inertia.mass > 0.0 ? (1.0 / inertia.mass) * inertia.moment : Vec3{};
  return {name, inertia.mass, origin + offset, placed(inertia, {-offset, {}}).tensor};
}

PartSurvey sum_of(const std::vector<PartSurvey>& parts) {
  const Vec3 origin = parts.empty() ? Vec3{} : parts.front().centre;
  Inertia total;
  int elements = 0;
  for (const PartSurvey& part : parts) {
    total = total + placed({part.mass, {}, part.inertia}, {part.centre - origin, {}});
    elements += part.elements;
  }
  PartSurvey sum = describe("total", total, origin);
  sum.elements = elements;
  return sum;
}

}  // namespace

Survey survey(const Model& model) {
  const Mesh mesh(model);
  std::vector<Inertia> own_axes;  // About the root.
  std::vector<Vec3> roots;
  for (const Division& division : mesh.divisions()) {
    const BeamShape& shape = model.shapes[division.shape];
    const Vec3 root = roots.emplace_back(section_pose(shape, 0.0).position);
    Inertia& sum = own_axes.emplace_back();
    for (int element = 0; element < division.elements(); ++element) {
      for (const Form::Point& point : make_form(shape, division, element).points) {
        sum = sum + placed(point.inertia, {point.pose.position - root, point.pose.orientation});
      }
    }
  }

  Survey result;
  auto blocks = static_cast<std::int64_t>(model.bodies.size() + model.joints.size());
  for (int b = 0; b < static_cast<int>(model.beams.size()); ++b) {
    const Beam& beam = model.beams[b];
    const int division = mesh.division_index(b);
    PartSurvey& part =
        result.parts.emplace_back(describe(beam.name, placed(own_axes[division], {{}, beam.pose.orientation}),
                                           (beam.pose * Pose{roots[division], {}}).position));
    part.elements = mesh.division(b).elements();
    part.length = mesh.shape(b).axis->length();
    part.fit_error = mesh.shape(b).axis->fit_error();
    blocks += static_cast<std::int64_t>(part.elements) * mesh.shape(b).order + 1;
  }
  for (const Body& body : model.bodies) {
    result.parts.push_back(
        describe(body.name, placed({body.mass, {}, body.inertia}, {{}, body.pose.orientation}), body.pose.position));
  }

  result.total = sum_of(result.parts);
  result.unknowns = 6 * blocks;
  return result;
}

PartSurvey survey_of_parts(const Model& model, const std::vector<Place>& parts) {
  const Survey all = survey(model);
  std::vector<PartSurvey> chosen(parts.size());
  std::ranges::transform(parts, chosen.begin(), [&](const Place& part) { return all.parts[part_number(model, part)]; });
  return sum_of(chosen);
}

}  // namespace samara
