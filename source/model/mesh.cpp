#include "model/mesh.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "math/polynomial.hpp"

namespace samara {
namespace {

/// Stations closer than this are one place.
constexpr double same_station = 1e-7;
constexpr double widest_jump = 2e-3;

/// A polynomial cannot follow the jump in strain where stiffness jumps, so an element must end there. Files often write
/// a jump as two stations that are very close.
void add_jumps(const BeamShape& shape, std::vector<double>& cuts) {
  for (std::size_t k = 1; k < shape.sections.size(); ++k) {
    const Section& a = shape.sections[k - 1];
    const Section& b = shape.sections[k];
    double ratio = 1.0;
    for (int i = 0; i < 6; ++i)
      ratio = std::max({ratio, a.stiffness[i][i] / b.stiffness[i][i], b.stiffness[i][i] / a.stiffness[i][i]});
    const double gap = b.station - a.station;
    const bool near_an_end = a.station < 0.01 || b.station > 0.99;
    if (gap <= same_station || (gap <= widest_jump && ratio > 1.2 && !near_an_end))
      cuts.push_back(0.5 * (a.station + b.station));
  }
}

/// The logarithm of the largest ratio of torsional or bending stiffness between section k and the one before it.
double change_before(const BeamShape& shape, std::size_t k) {
  double change = 0.0;
  for (int i = 3; i < 6; ++i) {
    change =
        std::max(change, std::abs(std::log(shape.sections[k].stiffness[i][i] / shape.sections[k - 1].stiffness[i][i])));
  }
  return change;
}

/// Nor can it follow a jump that is written as a short ramp between calm stretches, so that gets an element of its own.
void add_ramps(const BeamShape& shape, std::vector<double>& cuts) {
  const auto gap = [&](std::size_t k) { return shape.sections[k].station - shape.sections[k - 1].station; };
  for (std::size_t k = 2; k + 1 < shape.sections.size(); ++k) {
    if (gap(k) <= widest_jump || gap(k) > 0.1 || change_before(shape, k) < std::log(1.5)) continue;
    const auto is_calm = [&](std::size_t other) {
      return 5.0 * change_before(shape, other) * gap(k) <= change_before(shape, k) * gap(other);
    };
    if (is_calm(k - 1) && is_calm(k + 1))
      cuts.insert(cuts.end(), {shape.sections[k - 1].station, shape.sections[k].station});
  }
}

double distance_to_nearest(const std::vector<double>& sorted, double station) {
  const auto next = std::lower_bound(sorted.begin() + 1, sorted.end() - 1, station);
  return std::min(std::abs(*next - station), std::abs(station - *(next - 1)));
}

Division divide(const BeamShape& shape, int index, std::vector<double> cuts) {
  const std::vector<double>& members = shape.axis->member_ends();
  if (shape.quadrature == Quadrature::automatic) {
    add_jumps(shape, cuts);
    add_ramps(shape, cuts);
  }
  std::ranges::sort(cuts);
  std::vector<double> needed = members;
  double last = 0.0;
  for (const double cut : cuts) {
    if (cut - last > same_station && distance_to_nearest(members, cut) > same_station) needed.push_back(last = cut);
  }
  std::ranges::sort(needed);

  // Even divisions give way to a needed end close by, which would otherwise leave a sliver.
  Division division{index, needed, shape.quadrature};
  for (std::size_t m = 1; m < members.size(); ++m) {
    const double size = (members[m] - members[m - 1]) / shape.elements;
    for (int e = 1; e < shape.elements; ++e) {
      const double station = members[m - 1] + e * size;
      if (distance_to_nearest(needed, station) > 0.25 * size) division.ends.push_back(station);
    }
  }
  std::ranges::sort(division.ends);
  // The trapezoidal rule takes its points from the stations, and so suits only one element over all of them.
  if (division.quadrature == Quadrature::trapezoidal && division.elements() > 1)
    division.quadrature = Quadrature::automatic;
  return division;
}

/// For each beam, the stations where something acts on it.
std::vector<std::vector<double>> attachments(const Model& model) {
  std::vector<std::vector<double>> stations(model.beams.size());
  const auto add = [&](const Place& place) {
    if (place.kind == Place::Kind::beam && place.station > 0.0 && place.station < 1.0)
      stations[place.index].push_back(place.station);
  };
  const auto add_links = [&](const auto& links) {
    for (const auto& link : links) std::ranges::for_each(link.between, add);
  };
  add_links(model.joints);
  add_links(model.springs);
  add_links(model.bushings);
  for (const PointLoad& load : model.point_loads) {
    if (!load.on_existing_node) add(load.at);
  }
  return stations;
}

}  // namespace

int Division::element_at(double station) const {
  return static_cast<int>(std::upper_bound(ends.begin() + 1, ends.end() - 1, station + same_station) - ends.begin()) -
         1;
}

Mesh::Mesh(const Model& model)
    : model_(model), first_vertex_{static_cast<int>(model.bodies.size())}, first_node_(first_vertex_) {
  auto stations = attachments(model);
  std::map<std::pair<int, std::vector<double>>, int> known;
  for (std::size_t beam = 0; beam < model.beams.size(); ++beam) {
    const int shape = model.beams[beam].shape;
    const auto [entry, is_new] = known.try_emplace({shape, stations[beam]}, static_cast<int>(divisions_.size()));
    if (is_new) divisions_.push_back(divide(model.shapes[shape], shape, std::move(stations[beam])));
    division_of_.push_back(entry->second);
    first_vertex_.push_back(first_vertex_.back() + divisions_[entry->second].elements() + 1);
    first_node_.push_back(first_node_.back() + divisions_[entry->second].elements() * model.shapes[shape].order + 1);
  }
}

int Mesh::vertex(const Place& place) const {
  if (place.kind != Place::Kind::beam) return place.kind == Place::Kind::body ? place.index : none;
  const Division& cut = division(place.index);
  const int element = cut.element_at(place.station);
  return vertex(place.index, element) + (cut.span(element).xi(place.station) > 0.0 ? 1 : 0);
}

Place Mesh::place(int vertex) const {
  if (vertex < first_vertex_.front()) return {Place::Kind::body, vertex};
  const int beam = static_cast<int>(std::ranges::upper_bound(first_vertex_, vertex) - first_vertex_.begin()) - 1;
  return {Place::Kind::beam, beam, division(beam).ends[vertex - first_vertex_[beam]]};
}

int Mesh::node_of_vertex(int vertex) const {
  const Place at = place(vertex);
  return at.kind == Place::Kind::body ? vertex : node(at.index, vertex - first_vertex_[at.index], 0);
}

std::vector<double> Mesh::weights(const Place& place) const {
  const Division& cut = division(place.index);
  return lagrange_basis(lobatto_rule(shape(place.index).order + 1).points,
                        cut.span(cut.element_at(place.station)).xi(place.station))
      .values;
}

Vec3 Mesh::position(const Place& place) const {
  if (place.kind != Place::Kind::beam) return reference_pose(model_, place).position;
  const BeamShape& own = shape(place.index);
  const Span span = division(place.index).span(division(place.index).element_at(place.station));
  const std::vector<double>& nodes = lobatto_rule(own.order + 1).points;
  const std::vector<double> shares = weights(place);
  Vec3 sum;
  for (std::size_t j = 0; j < nodes.size(); ++j)
    sum += shares[j] * own.axis->at(span.station(nodes[j]), member_at(*own.axis, span.station(0.0))).position;
  return (model_.beams[place.index].pose * Pose{sum, {}}).position;
}

std::vector<Place> Mesh::node_places() const {
  std::vector<Place> places;
  places.reserve(nodes());
  for (int body = 0; body < first_node_.front(); ++body) places.push_back({Place::Kind::body, body});
  for (int beam = 0; beam < std::ssize(model_.beams); ++beam) {
    const std::vector<double>& lobatto = lobatto_rule(shape(beam).order + 1).points;
    for (int e = 0; e < division(beam).elements(); ++e) {
      for (int j = 0; j < shape(beam).order; ++j)
        places.push_back({Place::Kind::beam, beam, division(beam).span(e).station(lobatto[j])});
    }
    places.push_back({Place::Kind::beam, beam, 1.0});
  }
  return places;
}

}  // namespace samara
