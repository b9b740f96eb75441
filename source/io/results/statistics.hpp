#pragma once

#include <span>
#include <string>
#include <vector>

namespace samara {

struct StatisticsRequest {
  double from = 0.0;                         ///< Earlier rows do not count.
  std::vector<double> exponents{4.0, 10.0};  ///< Of the S-N curves for damage-equivalent loads.
};

/// Of the rows that a channel has.
struct ChannelStatistics {
  std::string name;
  double mean = 0.0;
  double deviation = 0.0;  ///< The standard one.
  double least = 0.0;
  double most = 0.0;
  double last = 0.0;
  /// For each exponent, the range that does the same damage at one cycle a second.
  std::vector<std::pair<double, double>> equivalent_loads;
};

/// Counts cycles as values arrive, by the rainflow method of ASTM E1049. What is left at the end counts as half cycles.
class Rainflow {
public:
  void add(double value, std::span<const double> exponents);
  /// The sum of each cycle's range to the power of the exponent.
  [[nodiscard]] double damage(std::size_t exponent, std::span<const double> exponents) const;

private:
  std::vector<double> peaks_;  // The last is the latest value, which may not stay one.
  std::vector<double> sums_;
};

/// Gathers statistics row by row, in bounded memory.
class Tally {
public:
  Tally(std::size_t channels, StatisticsRequest request);

  void add(double time, std::span<const double> values);
  /// None without rows.
  [[nodiscard]] std::vector<ChannelStatistics> statistics(const std::vector<std::string>& names) const;

private:
  /// Sums are of the distance from the first value, which keeps a small spread about a large mean.
  struct Sums {
    double first = 0.0;
    double sum = 0.0;
    double squares = 0.0;
    double least = 0.0;
    double most = 0.0;
    double last = 0.0;
  };

  StatisticsRequest request_;
  std::vector<Sums> sums_;
  std::vector<Rainflow> cycles_;
  double rows_ = 0.0;
  double first_time_ = 0.0;
  double last_time_ = 0.0;
};

/// As statistics.csv. `units` may be empty.
[[nodiscard]] std::string statistics_table(const std::vector<ChannelStatistics>& channels,
                                           const std::vector<std::string>& units);

}  // namespace samara
