#include "io/beamdyn/channels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numbers>

#include "io/beamdyn/channel_names.hpp"
#include "io/limits.hpp"
#include "math/polynomial.hpp"
#include "model/quadrature.hpp"

namespace samara::beamdyn {
namespace {

/// Where BeamDyn reports: at the quadrature points of the trapezoidal rule, or else at the nodes.
std::vector<double> output_stations(const BeamShape& shape) {
  if (shape.quadrature != Quadrature::trapezoidal) return node_stations(shape);
  std::vector<double> stations;
  for (const auto& point : element_rule(shape, shape.quadrature, {}).points)
    stations.push_back(std::min(Span{}.station(point.xi), 1.0));
  return stations;
}

/// Turns readings into channels.
class Evaluator {
public:
  Evaluator(const Model& model, const Driver& driver, Probes& probes)
      : root_(driver.root), distributed_load_(driver.distributed_load) {
    site(model, 0.0, false, probes);
  }

  void add(const Model& model, const ChannelMeaning& meaning, double station, Probes& probes) {
    const bool is_load = meaning.quantity == Quantity::force || meaning.quantity == Quantity::moment;
    columns_.push_back({meaning, site(model, station, is_load, probes)});
    if (meaning.quantity < Quantity::applied_force || !line_.empty()) return;
    for (const double along : output_stations(model.shapes[0])) line_.push_back(site(model, along, false, probes));
  }

  void operator()(const Readings& readings, std::span<double> values) const {
    const Quat root = readings.places[0].rotation * root_.orientation;
    for (std::size_t k = 0; k < columns_.size(); ++k) {
      const auto& [meaning, index] = columns_[k];
      Vec3 vector = global(readings, meaning.quantity, index);
      if (meaning.quantity == Quantity::position && meaning.frame != 'g') vector -= position(readings, 0);
      if (meaning.frame == 'r') vector = rotate(conjugate(root), vector);
      if (meaning.frame == 'l')
        vector = rotate(conjugate(readings.places[index].rotation * sites_[index].pose.orientation), vector);
      values[k] = meaning.sign * vector[meaning.axis];
    }
  }

private:
  /// A site's index is also its index among the probed places. The first is the root.
  struct Site {
    Pose pose;  // With BeamDyn's section axes.
    Vec6 point_load;
    int section = none;
  };
  struct Column {
    ChannelMeaning meaning;
    int site;
  };

  int site(const Model& model, double station, bool needs_section, Probes& probes) {
    const Place place{Place::Kind::beam, 0, station};
    const auto [known, is_new] = site_at_.try_emplace(station, static_cast<int>(sites_.size()));
    if (is_new) {
      probes.places.push_back(place);
      Site& added = sites_.emplace_back(Site{reference_pose(model, place) * Pose{{}, beamdyn_to_beam()}});
      for (const PointLoad& load : model.point_loads) {
        if (std::abs(load.at.station - station) < 1e-12) added.point_load += load.load;
      }
    }
    if (needs_section && sites_[known->second].section == none) {
      sites_[known->second].section = static_cast<int>(probes.sections.size());
      probes.sections.push_back(place);
    }
    return known->second;
  }

  [[nodiscard]] Vec3 position(const Readings& readings, int index) const {
    return sites_[index].pose.position + readings.places[index].displacement;
  }

  /// The support also takes a load that acts right on the root.
  [[nodiscard]] Vec6 section_load(const Readings& readings, int index) const {
    return readings.sections[sites_[index].section] + (index == 0 ? sites_[0].point_load : Vec6{});
  }

  [[nodiscard]] Vec6 applied_at_root(const Readings& readings) const {
    Vec6 sum;
    for (std::size_t k = 1; k < line_.size(); ++k) {
      const Vec3 middle = 0.5 * (position(readings, line_[k - 1]) + position(readings, line_[k]));
      sum += norm(sites_[line_[k]].pose.position - sites_[line_[k - 1]].pose.position) *
             moved(distributed_load_, middle - position(readings, 0));
    }
    return sum;
  }

  [[nodiscard]] Vec3 global(const Readings& readings, Quantity quantity, int index) const {
    constexpr double degrees = 180.0 / std::numbers::pi;
    const Motion& root = readings.places[0];
    const Motion& motion = readings.places[index];
    const Site& at = sites_[index];
    switch (quantity) {
      case Quantity::deflection:
        return motion.displacement - root.displacement -
               swing_of(root.rotation, at.pose.position - sites_[0].pose.position);
      case Quantity::rotation:
        return wiener_milenkovic(motion.rotation * conjugate(root.rotation));
      case Quantity::position:
        return position(readings, index);
      case Quantity::velocity:
        return motion.velocity.linear;
      case Quantity::angular_velocity:
        return degrees * motion.velocity.angular;
      case Quantity::acceleration:
        return motion.acceleration.linear;
      case Quantity::angular_acceleration:
        return degrees * motion.acceleration.angular;
      case Quantity::force:
        return section_load(readings, index).linear;
      case Quantity::moment:
        return section_load(readings, index).angular;
      case Quantity::point_force:
        return at.point_load.linear;
      case Quantity::point_moment:
        return at.point_load.angular;
      case Quantity::distributed_force:
        return distributed_load_.linear;
      case Quantity::distributed_moment:
        return distributed_load_.angular;
      case Quantity::applied_force:
        return applied_at_root(readings).linear;
      case Quantity::applied_moment:
        return applied_at_root(readings).angular;
    }
    return {};
  }

  Pose root_;
  Vec6 distributed_load_;
  std::vector<Site> sites_;
  std::map<double, int> site_at_;
  std::vector<int> line_;  // The sites along the whole blade, if a channel integrates over it.
  std::vector<Column> columns_;
};

/// For the nodal channels BeamDyn lists each member's nodes, so that those between members come twice.
std::vector<double> nodal_stations(const BeamShape& shape, const std::vector<double>& stations) {
  std::vector<double> all;
  for (std::size_t k = 0; k < stations.size(); ++k) {
    const bool joins_members =
        shape.quadrature == Quadrature::gauss && k % shape.order == 0 && k > 0 && k + 1 < stations.size();
    all.insert(all.end(), joins_members ? 2 : 1, stations[k]);
  }
  return all;
}

}  // namespace

std::vector<double> node_stations(const BeamShape& shape) {
  const std::vector<double>& ends = shape.axis->member_ends();
  const std::vector<double>& nodes = lobatto_rule(shape.order + 1).points;
  std::vector<double> stations;
  for (std::size_t m = 1; m < ends.size(); ++m) {
    for (int j = 0; j < shape.order; ++j) stations.push_back(Span{ends[m - 1], ends[m]}.station(nodes[j]));
  }
  stations.push_back(1.0);
  return stations;
}

Channels make_channels(const Model& model, const Driver& driver, const Primary& primary,
                       std::vector<std::string>& notes) {
  Channels channels;
  Evaluator evaluator(model, driver, channels.probes);
  const auto add = [&](const std::string& name, const ChannelMeaning& meaning, double station) {
    if (channels.names.size() == limits::channels)
      throw InputError(primary.output_nodes_at,
                       fmt::format("the lists give more than the limit of {} channels", limits::channels));
    channels.names.push_back(name);
    channels.units.emplace_back(meaning.unit);
    evaluator.add(model, meaning, station, channels.probes);
  };
  const auto leave_out = [&](const ChannelName& channel, const char* reason) {
    notes.push_back(
        fmt::format("{}: the channel {} is left out: {}", channel.where.text(), in_quotes(channel.name), reason));
  };

  const std::vector<double> stations = output_stations(primary.shape);
  if (std::ranges::any_of(primary.output_nodes, [&](int node) { return node > std::ssize(stations); })) {
    throw InputError(primary.output_nodes_at,
                     fmt::format("the blade has {0} output nodes; give numbers from 1 to {0}", stations.size()));
  }
  for (const ChannelName& channel : primary.channels) {
    const std::optional<ChannelMeaning> meaning = parse_channel(channel.name, false);
    if (!meaning || meaning->place > std::ssize(primary.output_nodes)) {
      leave_out(channel, meaning ? "NNodeOuts is too small for it" : "BeamDyn has none of that name");
      continue;
    }
    if (meaning->place <= 0) channels.headline.push_back(channels.names.size());
    add(channel.name, *meaning,
        meaning->place > 0 ? stations[primary.output_nodes[meaning->place - 1] - 1]
                           : (meaning->place == ChannelMeaning::tip ? 1.0 : 0.0));
  }
  const std::vector<double> all = nodal_stations(primary.shape, stations);
  for (const ChannelName& channel : primary.nodal_channels) {
    const std::optional<ChannelMeaning> meaning = parse_channel(channel.name, true);
    if (!meaning) leave_out(channel, "it is unknown, or one of BeamDyn's internal terms");
    for (std::size_t k = 0; meaning && k < all.size(); ++k)
      add(fmt::format("N{:03}_{}", k + 1, channel.name), *meaning, all[k]);
  }
  channels.evaluate = std::move(evaluator);
  return channels;
}

}  // namespace samara::beamdyn
