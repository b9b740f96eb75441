#include "api/points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/yaml/reader.hpp"

namespace samara::api {
namespace {

template <class Item>
int index_of(const std::vector<Item>& items, const std::string& name) {
  const auto found = std::ranges::find(items, name, &Item::name);
  return found == items.end() || name.empty() ? none : static_cast<int>(found - items.begin());
}

template <class... Items>
std::string nearest_name(const std::string& name, const Items&... lists) {
  std::vector<std::string_view> known;
  (std::ranges::for_each(lists, [&](const auto& item) { known.push_back(item.name); }), ...);
  return suggestion(name, known);
}

/// On a line through evenly spaced stations.
double nearest_station(const std::vector<Vec3>& line, const Vec3& point) {
  double least = HUGE_VAL;
  double best = 0.0;
  for (std::size_t k = 0; k + 1 < line.size(); ++k) {
    const Vec3 along = line[k + 1] - line[k];
    const double part = std::clamp(dot(point - line[k], along) / dot(along, along), 0.0, 1.0);
    const Vec3 gap = point - line[k] - part * along;
    if (dot(gap, gap) >= least) continue;
    least = dot(gap, gap);
    best = static_cast<double>(k) + part;
  }
  return best / static_cast<double>(line.size() - 1);
}

Vector plain(const Vec3& v) { return {v.x, v.y, v.z}; }

}  // namespace

Place find_place(const samara::Model& model, const std::string& name) {
  if (const int body = index_of(model.bodies, name); body != none) return {Place::Kind::body, body};
  const std::string part = name.substr(0, name.find_first_of(".@"));
  const int beam = index_of(model.beams, part);
  if (const std::optional<double> station = yaml::station_of(name.substr(part.size())); station && beam != none)
    return {Place::Kind::beam, beam, *station};
  throw InputError(
      {},
      fmt::format(
          "there is no place {}.{} A place is a body, BEAM.root, BEAM.tip or BEAM@0.35, and each copy has its number",
          in_quotes(name), beam == none ? nearest_name(part, model.bodies, model.beams) : ""));
}

int find_joint(const samara::Model& model, const std::string& name) {
  if (const int joint = index_of(model.joints, name); joint != none) return joint;
  throw InputError({}, fmt::format("there is no joint {}.{} Give its name in the model, and a copy's number",
                                   in_quotes(name), nearest_name(name, model.joints)));
}

std::vector<CouplingPoint> fasten(const Mesh& mesh, const std::string& part, std::span<const Vector> points) {
  const int beam = index_of(mesh.model().beams, part);
  Place place = beam == none ? find_place(mesh.model(), part) : Place{Place::Kind::beam, beam};
  constexpr int pieces = 512;
  std::vector<Vec3> line;
  for (int k = 0; k <= pieces && beam != none; ++k)
    line.push_back(mesh.position({Place::Kind::beam, beam, 1.0 * k / pieces}));
  std::vector<CouplingPoint> fastened;
  for (const Vector& given : points) {
    const Vec3 point{given[0], given[1], given[2]};
    if (!std::isfinite(dot(point, point)))
      throw InputError({.key = part}, "a point's coordinate is not a finite number");
    if (beam != none) place.station = nearest_station(line, point);
    fastened.push_back({place, point});
  }
  return fastened;
}

Motion carried(const samara::Motion& place, const Vec3& origin, const Vec3& point) {
  const Vec3 arm = rotate(place.rotation, point - origin);
  const Vec3& spin = place.velocity.angular;
  const Quat& q = place.rotation;
  return {plain(origin + place.displacement + arm),
          {q.w, q.v.x, q.v.y, q.v.z},
          plain(place.velocity.linear + cross(spin, arm)),
          plain(spin),
          plain(place.acceleration.linear + cross(place.acceleration.angular, arm) + cross(spin, cross(spin, arm))),
          plain(place.acceleration.angular)};
}

PointGauge::PointGauge(const Mesh& mesh, const CouplingPoint& point)
    : point_(point.point), origin_(mesh.position(point.at)), first_node_(point.at.index) {
  if (point.at.kind != Place::Kind::beam) return;
  first_node_ = mesh.node(point.at.index, mesh.division(point.at.index).element_at(point.at.station), 0);
  weights_ = mesh.weights(point.at);
}

Motion PointGauge::motion(std::span<const samara::Motion> nodes) const {
  samara::Motion sum{.rotation = {0.0, {}}};
  for (std::size_t j = 0; j < weights_.size(); ++j) add_weighted(sum, weights_[j], nodes[first_node_ + j]);
  sum.rotation = normalized(sum.rotation);
  return carried(sum, origin_, point_);
}

}  // namespace samara::api
