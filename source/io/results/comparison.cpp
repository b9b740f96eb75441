#include "io/results/comparison.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>
#include <limits>
#include <map>

namespace samara {
namespace {

/// A time, as a row and the weight of the row after it.
struct Position {
  std::size_t row = 0;
  double weight = 0.0;

  [[nodiscard]] double in(const std::vector<double>& values) const {
    return weight == 0.0 ? values[row] : std::lerp(values[row], values[row + 1], weight);
  }
};

struct Meeting {
  double time;
  Position result;
  Position reference;
};

double mean_step(const std::vector<double>& times) {
  return times.size() > 1 ? (times.back() - times.front()) / static_cast<double>(times.size() - 1)
                          : std::numeric_limits<double>::infinity();
}

/// Times that differ by no more than `slack`, which is their rounding in a file, are the same.
Position locate(const std::vector<double>& times, double time, double slack) {
  const std::size_t row = std::upper_bound(times.begin() + 1, times.end(), time + slack) - times.begin() - 1;
  const bool is_on_row = row + 1 == times.size() || time - times[row] <= slack;
  return {row, is_on_row ? 0.0 : (time - times[row]) / (times[row + 1] - times[row])};
}

std::vector<Meeting> meetings_of(const std::vector<double>& a, const std::vector<double>& b, bool& covers_span) {
  const std::vector<double>& coarse = mean_step(a) > mean_step(b) ? a : b;
  const double slack = 1e-4 * std::min({mean_step(a), mean_step(b), 1.0});
  const double step = coarse.size() > 1 ? mean_step(coarse) : 0.0;
  covers_span = std::abs(a.front() - b.front()) <= step + slack && std::abs(a.back() - b.back()) <= step + slack;
  std::vector<Meeting> meetings;
  for (const double time : coarse) {
    if (time >= std::max(a.front(), b.front()) - slack && time <= std::min(a.back(), b.back()) + slack)
      meetings.push_back({time, locate(a, time, slack), locate(b, time, slack)});
  }
  return meetings;
}

enum class Load { none, force, moment };

/// By samara's names, such as blade.tip.f1, and BeamDyn's, such as RootMyr.
Load load_of(const std::string& name) {
  const std::string lower = boost::to_lower_copy(name);
  if (lower.ends_with(".tension")) return Load::force;
  const auto ends_with = [&](std::string_view first, std::string_view second, std::string_view third) {
    const std::size_t n = lower.size();
    return n >= 3 && first.find(lower[n - 3]) != std::string_view::npos &&
           second.find(lower[n - 2]) != std::string_view::npos && third.find(lower[n - 1]) != std::string_view::npos;
  };
  if (ends_with(".", "f", "xyz123") || ends_with("f", "xyz", "rl")) return Load::force;
  return ends_with(".", "m", "xyz123") || ends_with("m", "xyz", "rl") ? Load::moment : Load::none;
}

/// A load that should be zero, as at a free tip, is what is left when the structure's large loads cancel, and so
/// carries their rounding. No load is therefore taken for smaller than a part of the largest of its kind. Where nothing
/// carries a moment, those of the forces at an arm of 1 cancel.
std::map<Load, double> least_sizes(const NumberTable& reference, const std::vector<Meeting>& meetings) {
  constexpr double part = 1e-4;
  std::map<Load, double> sizes;
  for (std::size_t c = 1; c < reference.names.size(); ++c) {
    const Load kind = load_of(reference.names[c]);
    if (kind == Load::none) continue;
    double& size = sizes[kind];
    for (const Meeting& meeting : meetings) {
      const double value = std::abs(meeting.reference.in(reference.columns[c]));
      if (std::isfinite(value)) size = std::max(size, part * value);
    }
  }
  sizes[Load::moment] = std::max(sizes[Load::moment], sizes[Load::force]);
  return sizes;
}

Comparison::Channel compare_channel(const NumberTable& result, std::size_t a, const NumberTable& reference,
                                    std::size_t b, const std::vector<Meeting>& meetings, const Tolerance& tolerance,
                                    double least_size) {
  Comparison::Channel channel{reference.names[b]};
  double peak = least_size;
  for (const Meeting& meeting : meetings) {
    const double expected = meeting.reference.in(reference.columns[b]);
    const double difference = std::abs(meeting.result.in(result.columns[a]) - expected);
    peak = std::max(peak, std::abs(expected));
    channel.rms += difference * difference / static_cast<double>(meetings.size());
    if (difference > channel.difference) channel = {channel.name, difference, meeting.time, channel.rms};
  }
  channel.rms = std::sqrt(channel.rms);
  channel.allowed = tolerance.absolute + tolerance.relative * peak;
  for (const auto& [table, column] : {std::pair{&result, a}, std::pair{&reference, b}}) {
    const std::vector<double>& values = table->columns[column];
    const auto bad = std::ranges::find_if(values, [](double value) { return !std::isfinite(value); });
    if (bad != values.end())
      channel = {channel.name, std::nan(""), table->columns[0][bad - values.begin()], std::nan(""), channel.allowed};
  }
  return channel;
}

/// Names that differ in case alone stay apart where a file has both.
std::multimap<std::string, std::size_t> columns_of(const NumberTable& table) {
  std::multimap<std::string, std::size_t> columns;
  for (std::size_t c = 1; c < table.names.size(); ++c) columns.emplace(boost::to_lower_copy(table.names[c]), c);
  return columns;
}

}  // namespace

Comparison compare(const NumberTable& result, const NumberTable& reference, const Tolerance& tolerance,
                   bool last_only) {
  Comparison comparison;
  const std::vector<double>& a = result.columns[0];
  const std::vector<double>& b = reference.columns[0];
  const std::vector<Meeting> meetings = last_only ? std::vector<Meeting>{{b.back(), {a.size() - 1}, {b.size() - 1}}}
                                                  : meetings_of(a, b, comparison.covers_span);
  comparison.times = meetings.size();

  std::map<Load, double> least = least_sizes(reference, meetings);
  std::multimap<std::string, std::size_t> others = columns_of(result);
  for (const auto& [key, column] : columns_of(reference)) {
    if (const auto found = others.lower_bound(key); found != others.end() && found->first == key) {
      const auto other = others.extract(found);
      comparison.channels.push_back(compare_channel(result, other.mapped(), reference, column, meetings, tolerance,
                                                    least[load_of(reference.names[column])]));
    } else {
      comparison.unmatched.push_back(reference.names[column]);
    }
  }
  for (const auto& other : others) comparison.unmatched.push_back(result.names[other.second]);
  std::ranges::stable_sort(comparison.channels, std::greater{}, [](const Comparison::Channel& channel) {
    return std::isnan(channel.difference) ? std::numeric_limits<double>::infinity()
                                          : std::min(channel.difference / std::max(channel.allowed, 1e-300), 1e300);
  });
  return comparison;
}

}  // namespace samara
