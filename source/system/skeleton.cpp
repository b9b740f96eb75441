#include "system/skeleton.hpp"

#include <algorithm>
#include <numeric>

#include "math/polynomial.hpp"

namespace samara {
namespace {

/// Points that differ by round-off alone are one.
double distance(const Vec3& a, const Vec3& b) { return norm(a - b) > 1e-11 * (norm(a) + norm(b)) ? norm(a - b) : 0.0; }

/// Adds `part`, which sits at the distance `arm`.
void absorb(Magnitudes& sum, const Magnitudes& part, double arm) {
  sum.stiffness[0] += part.stiffness[0];
  sum.stiffness[1] += part.stiffness[1] + part.stiffness[0] * arm * arm;
  sum.mass[0] += part.mass[0];
  sum.mass[1] += part.mass[1] + part.mass[0] * arm * arm;
  sum.length = std::max({sum.length, part.length, arm});
}

double largest_diagonal(const Mat6& m, int first) {
  return std::max({m[first][first], m[first + 1][first + 1], m[first + 2][first + 2]});
}
double half_trace(const Mat3& m) { return 0.5 * (m.x.x + m.y.y + m.z.z); }

void add_parts(const Mesh& mesh, std::vector<Skeleton::Vertex>& vertices) {
  const Model& model = mesh.model();
  for (std::size_t b = 0; b < model.bodies.size(); ++b) {
    const Body& body = model.bodies[b];
    const double inertia = half_trace(body.inertia);
    vertices[b] = {body.pose.position,
                   {.mass = {body.mass, inertia}, .length = body.mass > 0.0 ? std::sqrt(inertia / body.mass) : 0.0}};
  }
  for (int beam = 0; beam < static_cast<int>(model.beams.size()); ++beam) {
    const BeamShape& shape = mesh.shape(beam);
    const Division& division = mesh.division(beam);
    for (int e = 0; e <= division.elements(); ++e) {
      Skeleton::Vertex& vertex = vertices[mesh.vertex(beam, e)];
      vertex.position = reference_pose(model, {Place::Kind::beam, beam, division.ends[e]}).position;
      if (e > 0) absorb(vertex.magnitudes, node_magnitudes(shape, division.span(e - 1), shape.order), 0.0);
      if (e < division.elements()) absorb(vertex.magnitudes, node_magnitudes(shape, division.span(e), 0), 0.0);
    }
  }
  for (Skeleton::Vertex& vertex : vertices)
    vertex.accelerates = {vertex.magnitudes.mass[0] > 0.0, vertex.magnitudes.mass[1] > 0.0};
}

void add_links(const Mesh& mesh, std::vector<Skeleton::Vertex>& vertices) {
  const auto add = [&](const Place& place, const Vec3& point, const Magnitudes& part) {
    const int v = mesh.vertex(place);
    if (v != none) absorb(vertices[v].magnitudes, part, distance(point, vertices[v].position));
  };
  for (int side = 0; side < 2; ++side) {
    for (const AxialSpring& spring : mesh.model().springs) {
      add(spring.between[side], spring.points[side],
          {.stiffness = {spring.stiffness, 0.0}, .length = norm(spring.points[1] - spring.points[0])});
    }
    for (const Bushing& bushing : mesh.model().bushings) {
      add(bushing.between[side], bushing.pose.position,
          {.stiffness = {largest_diagonal(bushing.stiffness, 0), largest_diagonal(bushing.stiffness, 3)}});
    }
    for (const Joint& joint : mesh.model().joints) {
      add(joint.between[side], joint.pose.position,
          {.stiffness = {joint.slide_law.stiffness, joint.turn_law.stiffness}, .mass = {0.0, joint.turn_law.inertia}});
      if (const int v = mesh.vertex(joint.between[side]); v != none) vertices[v].accelerates = {true, true};
    }
  }
}

int other_side(const Skeleton::JointRole& joint, int vertex) {
  return joint.vertices[joint.vertices[0] == vertex ? 1 : 0];
}

int parent_of(const Skeleton& skeleton, int vertex) {
  const int joint = skeleton.vertices[vertex].joint;
  return joint == none ? none : other_side(skeleton.joints[joint], vertex);
}

/// Grows trees breadth first: from the ground, and then from the vertices with the most joints, so that a hub is the
/// parent of its blades. Returns each vertex's depth.
std::vector<int> grow_trees(Skeleton& skeleton) {
  const int count = static_cast<int>(skeleton.vertices.size());
  const auto slot = [&](int vertex) { return vertex == none ? count : vertex; };
  std::vector<std::vector<int>> joints_at(count + 1);
  for (int j = 0; j < static_cast<int>(skeleton.joints.size()); ++j) {
    for (const int v : skeleton.joints[j].vertices) joints_at[slot(v)].push_back(j);
  }
  std::vector<int> depth(count, 0);
  const auto visit = [&](int vertex, int level) {
    for (const int j : joints_at[slot(vertex)]) {
      const int next = other_side(skeleton.joints[j], vertex);
      if (next == none || depth[next] > 0) continue;
      depth[next] = level + 1;
      skeleton.vertices[next].joint = j;
      skeleton.joints[j].child = next;
      skeleton.order.push_back(next);
    }
  };
  std::size_t done = 0;
  const auto spread = [&] {
    for (; done < skeleton.order.size(); ++done) visit(skeleton.order[done], depth[skeleton.order[done]]);
  };
  visit(none, 0);
  spread();
  std::vector<int> roots(count);
  std::iota(roots.begin(), roots.end(), 0);
  std::ranges::stable_sort(roots, std::greater{}, [&](int v) { return joints_at[v].size(); });
  for (const int root : roots) {
    if (depth[root] > 0) continue;
    depth[root] = 1;
    skeleton.order.push_back(root);
    spread();
  }
  std::ranges::reverse(skeleton.order);
  return depth;
}

/// Makes every entry positive. What a vertex lacks it takes from its other half, its parent, or its mass.
void complete(Magnitudes& own, const Magnitudes& parent, double gravity) {
  own.length = std::max(own.length, parent.length);  // A small part moves as far as what carries it.
  if (own.length == 0.0) own.length = 1.0;
  const double area = own.length * own.length;
  const auto fill = [&](double(&halves)[2], const double(&inherited)[2]) {
    if (halves[0] == 0.0) halves[0] = halves[1] > 0.0 ? halves[1] / area : inherited[0];
    if (halves[1] == 0.0) halves[1] = halves[0] * area;
  };
  fill(own.stiffness, parent.stiffness);
  fill(own.mass, parent.mass);
  const double pendulum = gravity > 0.0 ? gravity / own.length : 1.0;
  fill(own.stiffness, {own.mass[0] > 0.0 ? own.mass[0] * pendulum : 1.0, 0.0});
  fill(own.mass, {1e-12 * own.stiffness[0], 0.0});
}

void weigh_trees(const Mesh& mesh, const Ensemble& ensemble, Skeleton& skeleton) {
  for (const int v : skeleton.order) {
    Skeleton::Vertex& vertex = skeleton.vertices[v];
    if (vertex.joint == none) continue;
    const Vec3& point = mesh.model().joints[vertex.joint].pose.position;
    Magnitudes about_joint;
    absorb(about_joint, vertex.magnitudes, distance(point, vertex.position));
    vertex.magnitudes = about_joint;
    const int parent = parent_of(skeleton, v);
    if (parent != none)
      absorb(skeleton.vertices[parent].magnitudes, vertex.magnitudes,
             distance(point, skeleton.vertices[parent].position));
  }
  for (auto v = skeleton.order.rbegin(); v != skeleton.order.rend(); ++v) {
    Skeleton::Vertex& vertex = skeleton.vertices[*v];
    const int parent = parent_of(skeleton, *v);
    complete(vertex.magnitudes, parent == none ? Magnitudes{} : skeleton.vertices[parent].magnitudes,
             norm(ensemble.member(mesh.part(mesh.place(*v)).member).gravity));
    if (vertex.joint != none) skeleton.joints[vertex.joint].magnitudes = vertex.magnitudes;
  }
}

void raise_to(Magnitudes& own, const Magnitudes& other) {
  for (int half = 0; half < 2; ++half) {
    own.stiffness[half] = std::max(own.stiffness[half], other.stiffness[half]);
    own.mass[half] = std::max(own.mass[half], other.mass[half]);
  }
  own.length = std::max(own.length, other.length);
}

/// Any joint of a loop may carry the loop's heaviest part, so all take its scale.
void mark_loops(Skeleton& skeleton, const std::vector<int>& depth) {
  const auto depth_of = [&](int vertex) { return vertex == none ? 0 : depth[vertex]; };
  std::vector<int> loop;
  for (int closing = 0; closing < static_cast<int>(skeleton.joints.size()); ++closing) {
    if (skeleton.joints[closing].child != none) continue;
    loop = {closing};
    Magnitudes largest;
    for (auto [a, b] = skeleton.joints[closing].vertices; a != b; a = parent_of(skeleton, a)) {
      if (depth_of(a) < depth_of(b)) std::swap(a, b);
      raise_to(largest, skeleton.vertices[a].magnitudes);
      loop.push_back(skeleton.vertices[a].joint);
    }
    for (const int j : loop) {
      skeleton.joints[j].in_loop = true;
      raise_to(skeleton.joints[j].magnitudes, largest);
    }
  }
}

void find_carriers(const Model& model, Skeleton& skeleton) {
  const auto is_smooth = [](const Course& course) { return course.is_speed || course.table.empty(); };
  for (auto v = skeleton.order.rbegin(); v != skeleton.order.rend(); ++v) {
    Skeleton::Vertex& vertex = skeleton.vertices[*v];
    if (vertex.joint == none || skeleton.joints[vertex.joint].in_loop) continue;
    const Joint& joint = model.joints[vertex.joint];
    if (joint.turning != Turning::locked || joint.slides) continue;
    if (const int parent = parent_of(skeleton, *v); joint.drive == none) {
      vertex.carrier = parent == none ? none : skeleton.vertices[parent].carrier;
    } else if (joint.between[0].kind == Place::Kind::ground &&
               std::all_of(model.drives[joint.drive].begin(), model.drives[joint.drive].end(), is_smooth)) {
      vertex.carrier = static_cast<int>(skeleton.carriers.size());
      skeleton.carriers.push_back({joint.pose, joint.drive});
    }
  }
}

}  // namespace

Magnitudes node_magnitudes(const BeamShape& shape, const Span& span, int node) {
  const Rule& lobatto = lobatto_rule(shape.order + 1);
  const double share = 0.5 * lobatto.weights[node] * (span.to - span.from) * shape.axis->length();
  const Section section = section_at(shape, span.station(lobatto.points[node] * (1.0 - 1e-9)));
  const double shear = std::max(section.stiffness[1][1], section.stiffness[2][2]);
  return {
      {largest_diagonal(section.stiffness, 0) / share, largest_diagonal(section.stiffness, 3) / share + shear * share},
      {section.inertia.mass * share, half_trace(section.inertia.tensor) * share},
      shape.axis->length()};
}

Skeleton make_skeleton(const Mesh& mesh, const Ensemble& ensemble) {
  Skeleton skeleton;
  skeleton.vertices.resize(mesh.vertices());
  add_parts(mesh, skeleton.vertices);
  add_links(mesh, skeleton.vertices);
  for (const Joint& joint : mesh.model().joints) {
    skeleton.joints.push_back({.vertices = {mesh.vertex(joint.between[0]), mesh.vertex(joint.between[1])}});
    if (skeleton.joints.back().vertices[0] == skeleton.joints.back().vertices[1]) {
      throw InputError(joint.where, "both sides of the joint are the same place; name two different ones");
    }
  }
  const std::vector<int> depth = grow_trees(skeleton);
  weigh_trees(mesh, ensemble, skeleton);
  mark_loops(skeleton, depth);
  find_carriers(mesh.model(), skeleton);
  return skeleton;
}

}  // namespace samara
