#include "modal/symmetry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "model/connections.hpp"

namespace samara {
namespace {

/// Blades that differ by less count as equal, as those of a rotor with a slight imbalance do.
constexpr double likeness = 0.02;

bool is_like(double a, double b, double size) { return std::abs(a - b) <= likeness * size; }

/// Whether the symmetric tensor `b` is `a` turned.
bool is_image(const Mat3& a, const Mat3& b, const Quat& turn) {
  const Mat3 gap = matrix_of(turn) * a * transpose(matrix_of(turn)) + -1.0 * b;
  return norm(gap.x) + norm(gap.y) + norm(gap.z) <= likeness * (norm(a.x) + norm(a.y) + norm(a.z));
}

Mat3 in_global_axes(const Mat3& own, const Pose& pose) { return placed({0.0, {}, own}, {{}, pose.orientation}).tensor; }

/// What must agree at a place, for two parts to be equal.
struct Sample {
  Vec3 position;
  double mass = 0.0;
  std::array<Mat3, 3> tensors;  ///< Inertia, and the stiffness against stretch and against bending.
};

std::vector<Sample> samples_of(const Model& model, Place part) {
  if (part.kind == Place::Kind::body) {
    const Body& body = model.bodies[part.index];
    return {{body.pose.position, body.mass, {in_global_axes(body.inertia, body.pose)}}};
  }
  std::vector<Sample> samples;
  for (const double station : {1.0, 0.7, 0.3, 0.0}) {
    part.station = station;
    const Pose pose = reference_pose(model, part);
    const Section section = section_at(model.shapes[model.beams[part.index].shape], station);
    const Mat6& c = section.stiffness;
    samples.push_back(
        {pose.position,
         section.inertia.mass,
         {in_global_axes(section.inertia.tensor, pose), in_global_axes({c[0].linear, c[1].linear, c[2].linear}, pose),
          in_global_axes({c[3].angular, c[4].angular, c[5].angular}, pose)}});
  }
  return samples;
}

/// Positions may differ by `slack`.
bool is_image(const Spin& spin, double slack, const std::vector<Sample>& a, const std::vector<Sample>& b,
              double angle) {
  const Quat turn = rotation_exp(angle * spin.axis);
  return std::ranges::equal(a, b, [&](const Sample& from, const Sample& to) {
    return norm(rotate(turn, from.position - spin.centre) - (to.position - spin.centre)) <= slack &&
           is_like(from.mass, to.mass, from.mass) &&
           std::ranges::equal(from.tensors, to.tensors,
                              [&](const Mat3& x, const Mat3& y) { return is_image(x, y, turn); });
  });
}

/// From `a` to `b` about the axis, from zero to a whole turn.
double angle_between(const Spin& spin, const Vec3& a, const Vec3& b) {
  const Vec3 from = cross(spin.axis, a - spin.centre);
  const Vec3 to = cross(spin.axis, b - spin.centre);
  const double angle = std::atan2(dot(spin.axis, cross(from, to)), dot(from, to));
  return angle < -1e-6 ? angle + 2.0 * std::numbers::pi : angle;
}

struct Candidate {
  Place part;
  std::vector<Sample> samples;
};

/// How far off its place a part may be. It owes nothing to the units, or to where on its axis the spin's centre is.
double slack_of(const Spin& spin, const std::vector<Candidate>& parts) {
  double size = 0.0;
  for (const auto& [part, samples] : parts) {
    const Sample& tip = samples.front();
    const Mat3& inertia = tip.tensors[0];
    const double gyration = tip.mass > 0.0 ? std::sqrt((inertia.x.x + inertia.y.y + inertia.z.z) / tip.mass) : 0.0;
    size = std::max({size, norm(cross(spin.axis, tip.position - spin.centre)), gyration,
                     norm(tip.position - samples.back().position), 1e-6 * norm(tip.position)});
  }
  return 1e-3 * size;
}

/// Takes the first part and its images out of `rest`. Returns none unless they are evenly spaced.
Ring take_ring(const Mesh& mesh, double slack, std::vector<Candidate>& rest) {
  const Spin& spin = mesh.model().spin;
  const Candidate first = rest.front();
  std::vector<std::pair<double, Place>> images;
  std::erase_if(rest, [&](const Candidate& other) {
    const double angle = angle_between(spin, first.samples[0].position, other.samples[0].position);
    const bool is_first = images.empty();
    if (!is_first && (nodes_of(mesh, other.part).second != nodes_of(mesh, first.part).second ||
                      !is_image(spin, slack, first.samples, other.samples, angle)))
      return false;
    images.emplace_back(angle, other.part);
    return true;
  });
  std::ranges::sort(images, {}, &std::pair<double, Place>::first);
  Ring ring;
  for (const auto& [angle, part] : images) {
    if (std::abs(angle -
                 2.0 * std::numbers::pi * static_cast<double>(ring.size()) / static_cast<double>(images.size())) > 2e-3)
      return {};
    ring.push_back(part);
  }
  return ring;
}

}  // namespace

Quat ring_turn(const Spin& spin, int count, int from, int to) {
  return rotation_exp((2.0 * std::numbers::pi * (to - from) / count) * spin.axis);
}

std::pair<int, int> nodes_of(const Mesh& mesh, const Place& part) {
  if (part.kind == Place::Kind::body) return {part.index, 1};
  return {mesh.first_node(part.index), mesh.first_node(part.index + 1) - mesh.first_node(part.index)};
}

Symmetry find_symmetry(const Mesh& mesh) {
  const Model& model = mesh.model();
  Symmetry symmetry;
  std::vector<Candidate> rest;
  for (const Place::Kind kind : {Place::Kind::beam, Place::Kind::body}) {
    for (int k = 0; k < static_cast<int>(kind == Place::Kind::beam ? model.beams.size() : model.bodies.size()); ++k) {
      if (!spins(model, {kind, k})) continue;
      rest.push_back({{kind, k}, samples_of(model, {kind, k})});
    }
  }
  const double slack = slack_of(model.spin, rest);
  std::erase_if(rest, [&](const Candidate& own) {
    const bool is_axial = is_image(model.spin, slack, own.samples, own.samples, 1.0);
    if (is_axial) symmetry.axial.push_back(own.part);
    return is_axial;
  });
  if (constexpr int most = 8 * Symmetry::most_blades; std::ssize(rest) > most)
    return {.flaw = fmt::format("it has more than {} parts", most)};
  while (!rest.empty()) {
    const std::string& name = part_at(model, rest.front().part).name;
    const Ring ring = take_ring(mesh, slack, rest);
    if (ring.size() < 3)
      symmetry.flaw =
          fmt::format("{} is not one of three or more equal parts that are evenly spaced about the axis", name);
    if (ring.size() > Symmetry::most_blades)
      symmetry.flaw = fmt::format("it has more than {} blades", Symmetry::most_blades);
    if (ring.size() > 1 && ring.size() <= Symmetry::most_blades) symmetry.rings.push_back(ring);
  }
  return symmetry;
}

}  // namespace samara
