// Bodies and beams.

#include <fmt/format.h>

#include <algorithm>

#include "io/limits.hpp"
#include "io/sections.hpp"
#include "io/yaml/reader.hpp"

namespace samara::yaml {
namespace {

Copies read_copies(const Entry& entry) {
  if (!entry) return {};
  entry.allow({"count", "about", "through"});
  return {entry["count"].whole(1, limits::copies), entry["about"].direction(), entry["through"].vector(Vec3{}), true};
}

/// Adds `first` and its copies.
template <class Kind>
void add_part(Reader& reader, const Entry& entry, Named::Kind kind, Kind first, double nodes,
              std::vector<Kind>& parts) {
  first.velocity = {entry["velocity"].vector(Vec3{}), entry["angular_velocity"].vector(Vec3{})};
  const Copies copies = read_copies(entry["copies"]);
  reader.count_nodes(nodes * copies.count, entry);
  const std::vector<std::string> names = reader.declare(entry["name"], kind, parts.size(), copies);
  for (int k = 0; k < copies.count; ++k) {
    Kind& part = parts.emplace_back(first);
    part.name = names[k];
    part.pose = copies.pose(k) * first.pose;
    part.velocity = matrix_of(copies.pose(k).orientation) * first.velocity;
  }
}

std::shared_ptr<const Axis> read_axis(const Entry& beam) {
  const Entry list = beam["axis"];
  std::vector<Vec3> points;
  for (const Entry& point : list.items()) {
    points.push_back(point.vector());
    if (points.size() > 1 && !std::isnormal(norm(points.back() - points[points.size() - 2])))
      point.fail("this point repeats the one before it; remove it");
  }
  if (points.size() < 2 || points.size() > limits::stations) {
    list.fail(
        fmt::format("give from 2 to {} points from root to tip, or name a BeamDyn primary file with the key beamdyn",
                    limits::stations));
  }
  const Vec3 normal = beam["normal"].direction();
  if (norm(cross(normal, normalized(points[1] - points[0]))) < 0.05)
    beam["normal"].fail("it lies along the beam; give the direction of section axis 2, across the beam at its root");
  auto axis = fit_axis(points, normal);
  if (!(axis->fit_error() <= 2e-3 * axis->length())) {
    list.fail(fmt::format(
        "no smooth line passes within {:.3g} of these points; at a corner, end the beam and join another to it",
        axis->fit_error()));
  }
  return axis;
}

/// Returns where each section's mass is.
std::vector<Location> read_sections(const Entry& list, bool needs_mass, BeamShape& shape) {
  const std::vector<Entry> entries = list.items();
  if (entries.empty() || entries.size() > limits::stations)
    list.fail(fmt::format("give from 1 to {} sections, each with at, stiffness and mass", limits::stations));
  std::vector<Location> mass_lines;
  for (const Entry& entry : entries) {
    entry.allow({"at", "twist", "twist_deg", "stiffness", "mass"});
    const Entry at = entry["at"];
    const Entry mass = entry["mass"];
    const double station = entries.size() == 1 ? at.fraction(0.0) : at.fraction();
    if (!shape.sections.empty() && station < shape.sections.back().station) {
      at.fail(fmt::format("station {} follows {}; list the sections from root to tip", station,
                          shape.sections.back().station));
    }
    shape.sections.push_back({station, entry.angle("twist", 0.0),
                              section_stiffness(entry["stiffness"].matrix(6), entry["stiffness"].where()),
                              mass || needs_mass ? section_inertia(mass.matrix(6), mass.where()) : Inertia{}});
    mass_lines.push_back(mass.where());
  }
  if (entries.size() == 1) {
    shape.sections.push_back(shape.sections[0]);
    shape.sections[0].station = 0.0;
    shape.sections[1].station = 1.0;
    mass_lines.push_back(mass_lines[0]);
  }
  if (shape.sections.front().station > 0.0) entries.front()["at"].fail("the first section must be at 0, the root");
  if (shape.sections.back().station < 1.0) entries.back()["at"].fail("the last section must be at 1, the tip");
  return mass_lines;
}

std::vector<DampingTarget> read_damping_targets(const Entry& entry) {
  if (!entry.is_map() || entry.node()->children.empty())
    entry.fail("give modes with their ratios, such as {flap 1: 0.01, edge 1: 0.005}");
  std::vector<DampingTarget> targets;
  for (const Node::Child& child : entry.node()->children) {
    const Entry ratio = entry[child.key];
    if (ratio.not_negative() > 0.5) ratio.fail("a ratio of critical damping is at most 0.5 here; write 1% as 0.01");
    targets.push_back({child.key, ratio.number(), ratio.where()});
  }
  return targets;
}

void read_damping(const Entry& entry, BeamShape& shape) {
  if (!entry) return;
  shape.damping = {};
  shape.modal_damping.clear();
  if (entry.is_word("none")) return;
  if (entry.is_map()) {
    entry.allow({"modal", "ratios"});
    if (entry["ratios"]) {
      entry.forbid({"modal"}, "beside ratios");
      shape.damping_targets = read_damping_targets(entry["ratios"]);
      return;
    }
    for (const Entry& ratio : entry["modal"].items()) shape.modal_damping.push_back(ratio.not_negative());
    if (shape.modal_damping.empty())
      entry["modal"].fail("give a list of ratios of critical damping, from the lowest mode on");
    return;
  }
  const std::vector<Entry> values =
      entry.is_scalar() ? std::vector(6, entry) : entry.items(6, "none, one coefficient in seconds, or six");
  for (int i = 0; i < 6; ++i) shape.damping[i] = values[i].not_negative();
}

void read_mesh(const Entry& entry, BeamShape& shape) {
  const int order = entry["order"].whole(1, limits::order, shape.order);
  shape.elements = entry["elements"].whole(1, limits::elements, 1);
  // A BeamDyn file's rule was chosen for its own mesh.
  if (order != shape.order || shape.elements > 1) shape.quadrature = Quadrature::automatic;
  shape.order = order;
  if (entry["quadrature"])
    shape.quadrature = static_cast<Quadrature>(entry["quadrature"].choice({"automatic", "gauss", "trapezoidal"}));
  if (shape.quadrature != Quadrature::trapezoidal) {
    entry.forbid({"refine"}, "without trapezoidal quadrature");
  } else if (shape.elements > 1 || shape.axis->member_ends().size() > 2) {
    entry["quadrature"].fail("the trapezoidal rule takes one element; remove this key");
  }
  shape.refine = entry["refine"].whole(1, limits::stations, shape.refine);
}

BeamShape read_shape(Reader& reader, const Entry& entry, bool needs_mass) {
  BeamShape shape;
  std::vector<Location> mass_lines;
  if (entry["beamdyn"]) {
    entry.forbid({"axis", "normal", "sections"}, "beside beamdyn, whose files give it");
    const beamdyn::Primary& primary = reader.primary_file(entry["beamdyn"]);
    shape = primary.shape;
    mass_lines = primary.mass_lines;
    read_mesh(entry, shape);
    if (shape.order > primary.shape.order) shape.axis = beamdyn_axis(primary.members, shape.order);
  } else {
    shape.axis = read_axis(entry);
    mass_lines = read_sections(entry["sections"], needs_mass, shape);
    read_mesh(entry, shape);
  }
  shape.order_at = entry["order"].where();
  read_damping(entry["damping"], shape);
  shape.extension_twist = entry["extension_twist"].flag(shape.extension_twist);
  check_mesh(shape, entry.where());
  if (reader.job.model.analysis.type == Analysis::Type::dynamics || !shape.damping_targets.empty())
    require_inertia(shape, mass_lines);

  const Entry scale = entry["scale"];
  scale.allow({"stiffness", "mass"});
  const double stiffness = scale["stiffness"].positive(1.0);
  const double mass = scale["mass"].positive(1.0);
  for (Section& section : shape.sections) {
    section.stiffness = mix(stiffness, section.stiffness, 0.0, {});
    section.inertia = mass * section.inertia;
  }
  return shape;
}

}  // namespace

void read_bodies(Reader& reader, const Entry& list) {
  for (const Entry& entry : list.items()) {
    entry.allow({"name", "position", "orientation", "mass", "inertia", "velocity", "angular_velocity", "copies"});
    Body body{{.pose = {entry["position"].vector(), entry["orientation"].orientation()}},
              entry["mass"].not_negative(0.0)};
    if (const Entry inertia = entry["inertia"]) {
      const Mat6 matrix = semidefinite(inertia.matrix(3), inertia.where());
      body.inertia = {matrix[0].linear, matrix[1].linear, matrix[2].linear};
    }
    add_part(reader, entry, Named::Kind::body, body, 1.0, reader.job.model.bodies);
  }
}

void read_beams(Reader& reader, const Entry& list, bool needs_mass) {
  Model& model = reader.job.model;
  for (const Entry& entry : list.items()) {
    entry.allow({"name", "beamdyn", "axis", "normal", "sections", "root", "orientation", "elements", "order",
                 "quadrature", "refine", "damping", "scale", "extension_twist", "velocity", "angular_velocity",
                 "copies"});
    const BeamShape& shape = model.shapes.emplace_back(read_shape(reader, entry, needs_mass));
    // The beam turns about its root, which then moves to `root`.
    const Vec3 own_root = section_pose(shape, 0.0).position;
    const Quat orientation = entry["orientation"].orientation();
    const Beam beam{{.pose = {entry["root"].vector(own_root) - rotate(orientation, own_root), orientation}},
                    static_cast<int>(model.shapes.size()) - 1};
    const double nodes = least_elements(shape) * shape.order + 1;
    add_part(reader, entry, Named::Kind::beam, beam, nodes, model.beams);
  }
}

}  // namespace samara::yaml
