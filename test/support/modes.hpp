#pragma once

#include <string>
#include <vector>

#include "math/dense.hpp"
#include "support/program.hpp"

namespace samara::test {

/// A CSV file that has text in it.
class Rows {
public:
  Rows() = default;
  explicit Rows(const std::filesystem::path& file);

  [[nodiscard]] int size() const { return static_cast<int>(cells_.size()) - 1; }
  [[nodiscard]] const std::string& text(const std::string& column, int row) const;
  [[nodiscard]] double at(const std::string& column, int row) const { return std::stod(text(column, row)); }
  /// The first row with this text in the column. Throws if there is none.
  [[nodiscard]] int find(const std::string& column, const std::string& wanted) const;

private:
  std::vector<Words> cells_;
};

/// What `samara modes` leaves. It throws unless that succeeds.
struct Modes {
  /// `model` is a file's path or its text. In `options`, KEY=VALUE stands for --set KEY=VALUE.
  explicit Modes(const std::string& model, const Words& options = {}, int ranks = 0);

  [[nodiscard]] int size() const { return rows.size(); }
  /// In rad/s.
  [[nodiscard]] double omega(int row) const;
  [[nodiscard]] double omega(const std::string& label) const { return omega(rows.find("label", label)); }
  [[nodiscard]] double ratio(const std::string& label) const {
    return rows.at("damping_ratio", rows.find("label", label));
  }
  [[nodiscard]] Complex value(int row) const;

  Folder folder;
  Result result;
  Rows rows;
};

/// The exponent s of the term exp(s t) in evenly spaced samples that is nearest to `guess`, by linear prediction.
[[nodiscard]] Complex fitted_exponent(const std::vector<double>& samples, double step, int terms, Complex guess);

}  // namespace samara::test
