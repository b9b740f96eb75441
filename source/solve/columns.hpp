#pragma once

#include <span>
#include <vector>

#include "math/dense.hpp"
#include "runtime/communicator.hpp"

namespace samara {

/// This rank's rows of some vectors that the ranks share. Small matrices are held column after column.
class Columns {
public:
  Columns(int rows, int count) : rows_(rows) { resize(count); }

  [[nodiscard]] int rows() const { return static_cast<int>(rows_); }
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] std::span<double> operator[](int k) { return std::span(values_).subspan(rows_ * k, rows_); }
  [[nodiscard]] std::span<const double> operator[](int k) const { return std::span(values_).subspan(rows_ * k, rows_); }

  void reserve(int count) { values_.reserve(rows_ * count); }
  /// New columns are zero.
  void resize(int count) { values_.resize(rows_ * (count_ = count)); }
  /// Adds a column of zeros.
  std::span<double> add() {
    resize(count_ + 1);
    return (*this)[count_ - 1];
  }

  /// Collective: the transpose of this, times `other`.
  [[nodiscard]] std::vector<double> dots(const Columns& other, const Communicator& ranks) const;
  /// this += factor x other x weights.
  void add_product(double factor, const Columns& other, const std::vector<double>& weights);

private:
  std::size_t rows_;
  int count_ = 0;
  std::vector<double> values_;
};

/// A small matrix with two columns for each vector: its real and its imaginary part.
[[nodiscard]] std::vector<double> real_and_imaginary(const std::vector<Eigenpair>& pairs);
/// From vectors that are weights of `basis` to this rank's part of the sums.
[[nodiscard]] std::vector<Eigenpair> expanded(std::vector<Eigenpair> pairs, const Columns& basis);

}  // namespace samara
