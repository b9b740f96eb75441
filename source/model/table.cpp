#include "model/table.hpp"

#include <algorithm>
#include <utility>

namespace samara {

Table::Table(std::vector<double> times, std::vector<double> values)
    : times_(std::move(times)), values_(std::move(values)), areas_(times_.size()) {
  for (std::size_t i = 1; i < times_.size(); ++i) {
    areas_[i] = areas_[i - 1] + 0.5 * (values_[i - 1] + values_[i]) * (times_[i] - times_[i - 1]);
  }
}

std::size_t Table::row_before(double time) const {
  return std::upper_bound(times_.begin() + 1, times_.end(), time) - times_.begin() - 1;
}

Signal Table::at(double time) const {
  if (empty()) return {};
  const std::size_t i = row_before(time);
  if (time < times_.front() || i + 1 == times_.size()) return {.value = values_[i]};
  const double slope = (values_[i + 1] - values_[i]) / (times_[i + 1] - times_[i]);
  return {.value = values_[i] + slope * (time - times_[i]), .rate = slope};
}

double Table::area_to(double time) const {
  const std::size_t i = row_before(time);
  return areas_[i] + 0.5 * (values_[i] + at(time).value) * (time - times_[i]);
}

Signal Table::integral(double time) const {
  if (empty()) return {};
  const Signal now = at(time);
  return {.value = area_to(time) - area_to(0.0), .rate = now.value, .acceleration = now.rate};
}

}  // namespace samara
