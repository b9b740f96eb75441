#include "io/results/statistics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/text/csv.hpp"

namespace samara {

void Rainflow::add(double value, std::span<const double> exponents) {
  const std::size_t count = peaks_.size();
  if (count > 0 && value == peaks_.back()) return;
  if (count > 1 && (value > peaks_.back()) == (peaks_.back() > peaks_[count - 2])) peaks_.pop_back();
  peaks_.push_back(value);
  // A range that lies within those before and after it is a whole cycle.
  while (peaks_.size() >= 4) {
    const auto last = peaks_.end() - 1;
    const double range = std::abs(last[-1] - last[-2]);
    const bool is_within_earlier = range <= std::abs(last[-2] - last[-3]);
    const bool is_within_later = range <= std::abs(last[0] - last[-1]);
    // A swing that only dies away, or only grows, closes no cycle. Once it is long, its cycles count at once, which
    // changes the damage by about half of one of them.
    constexpr std::size_t most_open = 4096;
    if (peaks_.size() > most_open ? !is_within_earlier && !is_within_later : !is_within_earlier || !is_within_later)
      break;
    sums_.resize(exponents.size());
    for (std::size_t k = 0; k < exponents.size(); ++k) sums_[k] += std::pow(range, exponents[k]);
    peaks_.erase(last - 2, last);
  }
}

double Rainflow::damage(std::size_t exponent, std::span<const double> exponents) const {
  double sum = sums_.empty() ? 0.0 : sums_[exponent];
  for (std::size_t k = 1; k < peaks_.size(); ++k)
    sum += 0.5 * std::pow(std::abs(peaks_[k] - peaks_[k - 1]), exponents[exponent]);
  return sum;
}

Tally::Tally(std::size_t channels, StatisticsRequest request)
    : request_(std::move(request)), sums_(channels), cycles_(request_.exponents.empty() ? 0 : channels) {}

void Tally::add(double time, std::span<const double> values) {
  if (time < request_.from - 1e-9 * std::abs(time)) return;
  if (rows_ == 0.0) first_time_ = time;
  for (std::size_t c = 0; c < sums_.size(); ++c) {
    const double value = values[c];
    const Sums old = rows_ > 0.0 ? sums_[c] : Sums{value, 0.0, 0.0, value, value};
    sums_[c] = {old.first,
                old.sum + (value - old.first),
                old.squares + (value - old.first) * (value - old.first),
                std::min(old.least, value),
                std::max(old.most, value),
                value};
  }
  for (std::size_t c = 0; c < cycles_.size(); ++c) cycles_[c].add(values[c], request_.exponents);
  last_time_ = time;
  ++rows_;
}

std::vector<ChannelStatistics> Tally::statistics(const std::vector<std::string>& names) const {
  std::vector<ChannelStatistics> all;
  const double seconds = last_time_ - first_time_;
  for (std::size_t c = 0; c < sums_.size() && rows_ > 0.0; ++c) {
    const Sums& sums = sums_[c];
    const double shift = sums.sum / rows_;
    all.push_back({names[c], sums.first + shift, std::sqrt(std::max(sums.squares / rows_ - shift * shift, 0.0)),
                   sums.least, sums.most, sums.last});
    for (std::size_t k = 0; k < request_.exponents.size(); ++k) {
      const double exponent = request_.exponents[k];
      all.back().equivalent_loads.emplace_back(
          exponent, seconds > 0.0 ? std::pow(cycles_[c].damage(k, request_.exponents) / seconds, 1.0 / exponent) : 0.0);
    }
  }
  return all;
}

std::string statistics_table(const std::vector<ChannelStatistics>& channels, const std::vector<std::string>& units) {
  std::string text = units.empty() ? "channel,mean,std,min,max" : "channel,unit,mean,std,min,max";
  for (std::size_t k = 0; !channels.empty() && k < channels[0].equivalent_loads.size(); ++k)
    text += fmt::format(",del{:g}", channels[0].equivalent_loads[k].first);
  for (std::size_t c = 0; c < channels.size(); ++c) {
    const ChannelStatistics& own = channels[c];
    text += fmt::format("\n{},{}{},{},{},{}", csv_cell(own.name),
                        units.empty() ? "" : (units[c] == "-" ? "1" : units[c]) + ",", own.mean, own.deviation,
                        own.least, own.most);
    for (const auto& load : own.equivalent_loads) text += fmt::format(",{}", load.second);
  }
  return text + "\n";
}

}  // namespace samara
