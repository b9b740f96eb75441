#pragma once

#include <vector>

namespace samara {

/// A quantity and its first two time derivatives.
struct Signal {
  double value = 0.0;
  double rate = 0.0;
  double acceleration = 0.0;

  /// If the acceleration stays.
  [[nodiscard]] Signal after(double time) const {
    return {value + time * (rate + 0.5 * time * acceleration), rate + time * acceleration, acceleration};
  }
};

/// A function of time: linear between rows, and held before the first and beyond the last. Without rows it is zero.
class Table {
public:
  Table() = default;
  /// `times` rise strictly.
  Table(std::vector<double> times, std::vector<double> values);

  [[nodiscard]] bool empty() const { return times_.empty(); }
  [[nodiscard]] const std::vector<double>& times() const { return times_; }
  [[nodiscard]] const std::vector<double>& values() const { return values_; }
  /// At a row, the rate is that of the interval after it.
  [[nodiscard]] Signal at(double time) const;
  /// The integral from time zero, with its derivatives.
  [[nodiscard]] Signal integral(double time) const;

private:
  [[nodiscard]] std::size_t row_before(double time) const;
  [[nodiscard]] double area_to(double time) const;

  std::vector<double> times_;
  std::vector<double> values_;
  std::vector<double> areas_;  // From the first row to each row.
};

}  // namespace samara
