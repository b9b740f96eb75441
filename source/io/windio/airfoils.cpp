#include "io/windio/airfoils.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/limits.hpp"
#include "io/text/text.hpp"
#include "io/windio/fields.hpp"

namespace samara::windio {
namespace {

using Station = Airfoils::Station;

/// Adds a weighted part of one polar to another.
void add(Polar& sum, double weight, const Polar& part) {
  if (sum.rows.empty()) sum = {std::vector<Coefficients>(part.rows.size()), {{0.0, 0.0}, {0.0, 0.0}, 0.0, 0.0, 0.0}};
  for (std::size_t k = 0; k < part.rows.size(); ++k) {
    sum.rows[k].lift += weight * part.rows[k].lift;
    sum.rows[k].drag += weight * part.rows[k].drag;
    sum.rows[k].moment += weight * part.rows[k].moment;
  }
  Unsteadiness& to = sum.unsteadiness;
  const Unsteadiness& from = part.unsteadiness;
  for (int k = 0; k < 2; ++k) {
    to.wake_shares[k] += weight * from.wake_shares[k];
    to.wake_rates[k] += weight * from.wake_rates[k];
  }
  to.pressure_lag += weight * from.pressure_lag;
  to.separation_lag += weight * from.separation_lag;
  to.cutout += weight * from.cutout;
}

Polar read_polar(const Entry& set) {
  Table tables[3];
  const char* names[] = {"cl", "cd", "cm"};
  for (int k = 0; k < 3; ++k) {
    const Entry entry = needed(set, names[k], "it over the angle of attack");
    const Table& table = tables[k] = table_of(at(entry, "grid"), at(entry, "values"));
    if (table.times().front() > -179.0 || table.times().back() < 179.0)
      entry["grid"].fail(fmt::format("the angles run from {:g} to {:g}; give them in degrees, from -180 to 180",
                                     table.times().front(), table.times().back()));
  }
  if (std::ranges::min(tables[1].values()) < 0.0)
    set["cd"].fail("the drag is negative at some angle; it must be zero or more");
  // Files write "Default" and zeros for constants that they do not know.
  const auto constant = [&](const char* name, double otherwise) {
    const double value = at(set, name).is_scalar() ? parse_number(set[name].text()).value_or(0.0) : 0.0;
    return std::isfinite(value) && value > 0.0 ? value : otherwise;
  };
  const Unsteadiness usual;
  Polar polar{{},
              {{constant("A1", usual.wake_shares[0]), constant("A2", usual.wake_shares[1])},
               {constant("b1", usual.wake_rates[0]), constant("b2", usual.wake_rates[1])},
               constant("T_p", usual.pressure_lag),
               constant("T_f0", usual.separation_lag),
               degree * constant("UACutout", usual.cutout / degree)}};
  for (int row = 0; row <= Polar::intervals; ++row) {
    const double angle = angle_of_row(row) / degree;
    polar.rows.push_back({tables[0].at(angle).value, tables[1].at(angle).value, tables[2].at(angle).value});
  }
  return polar;
}

/// Adds a weighted part of a station's polar. That is linear in the logarithm of the Reynolds number.
void add(Polar& sum, double weight, const Station& station, double reynolds) {
  for (const auto& [share, sets] : station.configurations) {
    const auto upper =
        std::ranges::lower_bound(sets.begin(), sets.end() - 1, reynolds, {}, &std::pair<double, Polar>::first);
    const auto lower = upper == sets.begin() ? upper : upper - 1;
    const double part = upper->first == lower->first
                            ? 1.0
                            : std::min(std::log(reynolds / lower->first) / std::log(upper->first / lower->first), 1.0);
    add(sum, weight * share * part, upper->second);
    if (part < 1.0) add(sum, weight * share * (1.0 - part), lower->second);
  }
}

/// A list, or its only item written without one.
std::vector<Entry> one_or_more(const Entry& entry) { return entry.is_scalar() ? std::vector{entry} : entry.items(); }

/// The same number of points for every airfoil, from the tail over the suction side and back, in chords.
std::vector<Vec3> read_outline(const Entry& coordinates) {
  if (!at(coordinates, "x") || !at(coordinates, "y")) return {};
  const std::vector<double> x = numbers_of(coordinates["x"]);
  const std::vector<double> y = numbers_of(coordinates["y"]);
  if (x.size() != y.size() || x.size() < 3) coordinates["y"].fail("give as many values as x has, and at least three");
  const auto nose = static_cast<std::size_t>(std::ranges::min_element(x) - x.begin());
  std::vector<Vec3> outline;
  for (int k = 0; k < Strip::outline_points; ++k) {
    const double wanted = 0.5 + 0.5 * std::cos(2.0 * std::numbers::pi * k / Strip::outline_points);
    const bool is_upper = 2 * k < Strip::outline_points;
    double height = y[is_upper ? 0 : x.size() - 1];
    for (std::size_t i = is_upper ? 0 : nose; i < (is_upper ? nose : x.size() - 1); ++i) {
      if ((x[i] - wanted) * (x[i + 1] - wanted) <= 0.0 && x[i] != x[i + 1])
        height = std::lerp(y[i], y[i + 1], (wanted - x[i]) / (x[i + 1] - x[i]));
    }
    outline.push_back({0.0, wanted, -height});
  }
  return outline;
}

/// `count` is that of the polars so far.
Station read_station(const Entry& use, const std::vector<Entry>& airfoils, int& count) {
  const auto airfoil =
      std::ranges::find_if(airfoils, [&](const Entry& one) { return at(one, "name").is_word(use["name"].text()); });
  if (airfoil == airfoils.end()) use["name"].fail("there is no such airfoil; add it to airfoils");
  Station station{at(use, "spanwise_position") ? std::optional(use["spanwise_position"].fraction()) : std::nullopt,
                  (*airfoil)["rthick"].positive(),
                  at(*airfoil, "aerodynamic_center").number(0.25),
                  {},
                  read_outline(at(*airfoil, "coordinates"))};
  const std::vector<Entry> polars = needed(*airfoil, "polars", "its lift, drag and moment").items();
  if (polars.empty()) (*airfoil)["polars"].fail("give at least one set of polars");
  const std::vector<Entry> names = one_or_more(at(use, "configuration"));
  const std::vector<Entry> weights = one_or_more(at(use, "weight"));
  if (names.size() > 1 && weights.size() != names.size()) use["weight"].fail("give one weight for each configuration");
  double total = 0.0;
  for (std::size_t k = 0; k < std::max<std::size_t>(names.size(), 1); ++k) {
    const std::string wanted = names.empty() ? "default" : names[k].text();
    const auto polar =
        std::ranges::find_if(polars, [&](const Entry& one) { return at(one, "configuration").is_word(wanted); });
    if (polar == polars.end() && polars.size() > 1 && !names.empty())
      names[k].fail("the airfoil has no polars of this configuration; name one that it has");
    auto& [weight, sets] = station.configurations.emplace_back();
    total += weight = names.size() > 1 ? weights[k].fraction() : 1.0;
    const Entry list =
        needed(polar == polars.end() ? polars[0] : *polar, "re_sets", "polars for at least one Reynolds number");
    for (const Entry& set : list.items()) {
      if (++count > limits::polars)
        use.fail(fmt::format("with this the blade has more than the limit of {} polars; name fewer", limits::polars));
      sets.emplace_back(at(set, "re").positive(1.0), read_polar(set));
    }
    if (sets.empty()) list.fail("give polars for at least one Reynolds number");
    std::ranges::stable_sort(sets, {}, &std::pair<double, Polar>::first);
  }
  if (std::abs(total - 1.0) > 1e-3)
    use["weight"].fail(fmt::format("the weights add up to {:g}; they must make 1", total));
  return station;
}

/// The first of two neighbouring stations to blend, and the weight of the second. Thickness decides, and position only
/// between pairs that it fits equally well.
std::pair<std::size_t, double> blend_at(const std::vector<Station>& stations, double point, double thickness) {
  std::pair<std::size_t, double> best{0, 0.0};
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t k = 0; k + 1 < stations.size(); ++k) {
    const Station& a = stations[k];
    const Station& b = stations[k + 1];
    const auto part = [](double value, double from, double to) {
      return from == to ? 0.0 : std::clamp((value - from) / (to - from), 0.0, 1.0);
    };
    const double by_position = a.position && b.position ? part(point, *a.position, *b.position) : 0.0;
    const double weight = a.thickness == b.thickness ? by_position : part(thickness, a.thickness, b.thickness);
    const double misfit =
        std::abs(std::lerp(a.thickness, b.thickness, weight) - thickness) +
        (a.position && b.position ? 1e-4 * std::abs(std::lerp(*a.position, *b.position, by_position) - point) : 0.0);
    if (misfit < least) std::tie(least, best) = std::pair{misfit, std::pair{k, weight}};
  }
  return best;
}

/// The slope at the near end of an interval in a monotone cubic interpolation (Fritsch and Butland 1984), from the
/// lengths and slopes of that interval, of the one before it and of the one after. One that is absent has no length.
double monotone_slope(std::pair<double, double> before, std::pair<double, double> own,
                      std::pair<double, double> after) {
  const auto [h, slope] = own;
  if (before.first > 0.0) {
    const double weights[] = {2.0 * h + before.first, h + 2.0 * before.first};
    return before.second * slope > 0.0 ? (weights[0] + weights[1]) / (weights[0] / before.second + weights[1] / slope)
                                       : 0.0;
  }
  if (after.first == 0.0) return slope;
  return std::clamp(((2.0 * h + after.first) * slope - h * after.second) / (h + after.first),
                    std::min(0.0, 3.0 * slope), std::max(0.0, 3.0 * slope));
}

/// Each coefficient is a monotone cubic in the thickness, as windIO has it for shapes and WISDEM for polars.
Polar blended_polar(const std::vector<Station>& stations, std::size_t first, double weight, double reynolds) {
  Polar polar;
  add(polar, 1.0 - weight, stations[first], reynolds);
  add(polar, weight, stations[first + 1], reynolds);
  if (stations[first].thickness == stations[first + 1].thickness) return polar;

  std::array<Polar, 4> around;
  std::array<double, 3> lengths{};
  const double sense = std::copysign(1.0, stations[first].thickness - stations[first + 1].thickness);
  for (std::size_t k = 0; k < 4; ++k) {
    const std::size_t own = std::clamp<std::size_t>(first + k, 1, stations.size()) - 1;
    add(around[k], 1.0, stations[own], reynolds);
    if (k < 3 && first + k >= 1 && own + 1 < stations.size())
      lengths[k] = std::max(sense * (stations[own].thickness - stations[own + 1].thickness), 0.0);
  }
  for (std::size_t row = 0; row < polar.rows.size(); ++row) {
    for (const auto field : {&Coefficients::lift, &Coefficients::drag, &Coefficients::moment}) {
      const auto interval = [&](int k) {
        return std::pair{lengths[k], lengths[k] > 0.0
                                         ? (around[k + 1].rows[row].*field - around[k].rows[row].*field) / lengths[k]
                                         : 0.0};
      };
      const double near = monotone_slope(interval(0), interval(1), interval(2)) - interval(1).second;
      const double far = monotone_slope(interval(2), interval(1), interval(0)) - interval(1).second;
      polar.rows[row].*field += lengths[1] * weight * (1.0 - weight) * ((1.0 - weight) * near - weight * far);
    }
  }
  return polar;
}

}  // namespace

Airfoils::Airfoils(const Entry& uses, const Entry& all) {
  const std::vector<Entry> airfoils = all.items();
  int polars = 0;
  for (const Entry& use : uses.items()) stations_.push_back(read_station(use, airfoils, polars));
  if (stations_.empty()) uses.fail("name at least one airfoil");
  if (stations_.size() == 1) stations_.push_back(stations_[0]);
}

Airfoil Airfoils::at(double point, double thickness, double reynolds) const {
  const auto [first, weight] = blend_at(stations_, point, thickness);
  const Station& a = stations_[first];
  const Station& b = stations_[first + 1];
  Airfoil airfoil{std::lerp(a.centre, b.centre, weight), blended_polar(stations_, first, weight, reynolds)};
  complete_polar(airfoil.polar);
  for (std::size_t i = 0; i < std::min(a.outline.size(), b.outline.size()); ++i)
    airfoil.outline.push_back((1.0 - weight) * a.outline[i] + weight * b.outline[i]);
  return airfoil;
}

}  // namespace samara::windio
