#include "support/modes.hpp"

#include <algorithm>
#include <numbers>

#include "io/text/csv.hpp"

namespace samara::test {

Rows::Rows(const std::filesystem::path& file) {
  Inputs inputs;
  for (const Csv::Row& row : read_csv(file, {}, inputs).rows) cells_.push_back(row.cells);
}

const std::string& Rows::text(const std::string& column, int row) const {
  return cells_.at(row + 1).at(std::ranges::find(cells_[0], column) - cells_[0].begin());
}

int Rows::find(const std::string& column, const std::string& wanted) const {
  std::string others;
  for (int row = 0; row < size(); ++row) {
    if (text(column, row) == wanted) return row;
    others += ", " + text(column, row);
  }
  throw std::runtime_error("there is no " + wanted + " among" + others);
}

Modes::Modes(const std::string& model, const Words& options, int ranks) {
  const std::string file = model.find('\n') == std::string::npos ? model : folder.write("model.yaml", model);
  result = collect(samara(command_line("modes", file, folder / "", options), ranks), folder / "");
  if (result.status != 0) throw std::runtime_error(result.output);
  rows = Rows(folder / (std::filesystem::exists(folder / "modes.csv") ? "modes.csv" : "buckling.csv"));
}

double Modes::omega(int row) const { return 2.0 * std::numbers::pi * rows.at("frequency_hz", row); }

Complex Modes::value(int row) const {
  return {rows.at("growth_per_s", row), 2.0 * std::numbers::pi * rows.at("damped_frequency_hz", row)};
}

Complex fitted_exponent(const std::vector<double>& samples, double step, int terms, Complex guess) {
  const int rows = static_cast<int>(samples.size()) - terms;
  std::vector<double> earlier;
  for (int lag = 1; lag <= terms; ++lag)
    earlier.insert(earlier.end(), samples.begin() + terms - lag, samples.end() - lag);
  const std::vector<double> weights = least_squares(earlier, {samples.begin() + terms, samples.end()}, rows, terms, 1);
  std::vector<double> companion(static_cast<std::size_t>(terms) * terms);
  for (int k = 0; k < terms; ++k) {
    companion[k * terms] = weights[k];
    if (k + 1 < terms) companion[k * terms + k + 1] = 1.0;
  }
  Complex best = 1e300;
  for (const Eigenpair& pair : general_eigenpairs(companion, terms)) {
    const Complex exponent = std::log(pair.value) / step;
    if (std::abs(exponent - guess) < std::abs(best - guess)) best = exponent;
  }
  return best;
}

}  // namespace samara::test
