#include "model/polar.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace samara {

double angle_of_row(int row) { return std::numbers::pi * (2.0 * row / Polar::intervals - 1.0); }

// Kirchhoff's flow has the lift slope x (angle - zero) x ((1 + sqrt(attachment)) / 2)^2 (Hansen, Gaunaa and Madsen
// 2004).
void complete_polar(Polar& polar) {
  constexpr int middle = Polar::intervals / 2;
  constexpr int per_degree = Polar::intervals / 360;
  std::vector<Coefficients>& rows = polar.rows;
  // The row just below the zero of lift that is nearest to no incidence.
  int below = -1;
  for (int k = 0; k < 40 * per_degree && below < 0; ++k) {
    const int row = middle + (k % 2 == 0 ? k / 2 : -(k + 1) / 2);
    if (rows[row].lift <= 0.0 && rows[row + 1].lift > 0.0) below = row;
  }
  if (below < 0) return;
  const double part = rows[below].lift / (rows[below].lift - rows[below + 1].lift);
  const double zero = std::lerp(angle_of_row(below), angle_of_row(below + 1), part);
  double slope = 0.0;
  for (int row = below + 3 * per_degree; row < below + 20 * per_degree; ++row)
    slope = std::max(slope, rows[row].lift / (angle_of_row(row) - zero));
  if (slope < 1.0) return;
  polar.unsteadiness.lift_slope = slope;
  polar.unsteadiness.zero_lift_drag = std::lerp(rows[below].drag, rows[below + 1].drag, part);

  for (const int step : {1, -1}) {
    bool has_separated = false;
    for (int row = step > 0 ? below + 1 : below; row >= 0 && row <= Polar::intervals; row += step) {
      const double attached = slope * (angle_of_row(row) - zero);
      const double ratio = std::abs(attached) < 1e-9 ? 1.0 : std::clamp(rows[row].lift / attached, 0.25, 1.0);
      has_separated |= ratio == 0.25 && std::abs(row - below) > 10 * per_degree;
      const double attachment = rows[row].attachment = has_separated ? 0.0 : std::pow(2.0 * std::sqrt(ratio) - 1.0, 2);
      rows[row].gap = attachment > 0.999 ? 0.5 * attached : (attached - rows[row].lift) / (1.0 - attachment);
    }
  }
}

}  // namespace samara
