#include "model/sketch.hpp"

#include "model/connections.hpp"
#include "model/strip_geometry.hpp"

namespace samara {

int SketchedModel::add_point(int frame, const Vec3& position) {
  sketch_.point_frames.push_back(frame);
  sketch_.offsets.push_back(position - sketch_.origins[frame]);
  return static_cast<int>(sketch_.offsets.size()) - 1;
}

void SketchedModel::add_surface(const Mesh& mesh, const Rotor& rotor, int beam) {
  constexpr int around = Strip::outline_points;
  int last = none;
  const auto add_ring = [&](const StripGeometry& own, double station) {
    if (own.strip->outline.empty()) return;
    const Place place{Place::Kind::beam, beam, station};
    const int frame = static_cast<int>(sketch_.origins.size());
    const int first = static_cast<int>(sketch_.offsets.size());
    sketch_.origins.push_back(reference_pose(mesh.model(), place).position);
    sections_.emplace_back(mesh.node(beam, mesh.division(beam).element_at(station), 0), mesh.weights(place));
    for (const Vec3& point : own.strip->outline) add_point(frame, sketch_.origins[frame] + rotate(own.axes, point));
    for (int k = 0; k < around && last != none; ++k)
      sketch_.faces.push_back({last + k, first + k, first + (k + 1) % around, last + (k + 1) % around});
    last = first;
  };
  // The outermost outlines are drawn again at the beam's ends.
  const std::vector<StripGeometry> strips = strip_geometry(mesh.model(), rotor, beam);
  if (strips.empty()) return;
  if (strips.front().strip->station > 0.0) add_ring(strips.front(), 0.0);
  for (const StripGeometry& own : strips) add_ring(own, own.strip->station);
  if (strips.back().strip->station < 1.0) add_ring(strips.back(), 1.0);
}

SketchedModel::SketchedModel(const Model& model) {
  const Mesh mesh(model);
  for (const Place& place : mesh.node_places()) {
    const int node = static_cast<int>(sketch_.origins.size());
    add_point(node, sketch_.origins.emplace_back(reference_pose(model, place).position));
    if (place.kind == Place::Kind::body) sketch_.dots.push_back(node);
    if (place.station > 0.0) sketch_.lines.push_back({node - 1, node});
  }
  const int ground = mesh.nodes();
  sketch_.origins.emplace_back();
  sections_.emplace_back();
  for_each_link(model, [&](const std::array<Place, 2>& sides, const std::array<Vec3, 2>& points) {
    const bool is_spring = norm(points[1] - points[0]) > 0.0;
    std::array<int, 2> ends{};
    for (int k = 0; k < 2; ++k) {
      const int frame = sides[k].kind == Place::Kind::ground ? ground : mesh.node_of_vertex(mesh.vertex(sides[k]));
      const bool has_arm = frame != ground && norm(points[k] - sketch_.origins[frame]) > 1e-9;
      ends[k] = has_arm || (is_spring && frame == ground) ? add_point(frame, points[k]) : frame;
      if (has_arm) sketch_.lines.push_back({frame, ends[k]});
    }
    if (is_spring) sketch_.lines.push_back(ends);
  });
  for (const Rotor& rotor : model.rotors) {
    for (const int blade : rotor.blades) add_surface(mesh, rotor, blade);
    add_surface(mesh, rotor, rotor.tower);
  }
}

std::vector<Motion> SketchedModel::at_frames(std::vector<Motion> nodes) const {
  const std::size_t ground = nodes.size();
  nodes = at_frames(std::move(nodes), Motion{.rotation = {0.0, {}}},
                    [](Motion& sum, double weight, const Motion& node) { add_weighted(sum, weight, node); });
  nodes[ground] = {};
  for (std::size_t k = ground; k < nodes.size(); ++k) nodes[k].rotation = normalized(nodes[k].rotation);
  return nodes;
}

}  // namespace samara
