// The physics of one strip.

#include <algorithm>
#include <complex>
#include <functional>

#include "aero/induction.hpp"
#include "aero/inflow.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

/// Lift of 2 pi for each radian from -2 degrees, which stalls into a flat plate's.
Polar thin_airfoil(double drag) {
  Polar polar;
  for (int row = 0; row <= Polar::intervals; ++row) {
    const double angle = angle_of_row(row);
    const double stalled = std::clamp((std::abs(angle) - 0.2) / 0.2, 0.0, 1.0);
    polar.rows.push_back({std::lerp(2.0 * pi * (angle + pi / 90.0), std::sin(2.0 * angle), stalled),
                          drag + stalled * 1.6 * std::pow(std::sin(angle), 2)});
  }
  complete_polar(polar);
  return polar;
}

/// The lift of each step, as the angle of attack follows `angle` in a wind of 2 on a chord of 4.
std::vector<double> lift_history(const Polar& polar, double step, int steps,
                                 const std::function<double(double)>& angle) {
  std::vector<double> lifts;
  LagState state;
  for (int k = 0; k <= steps; ++k) {
    const LagState before = state;
    lifts.push_back(unsteady_coefficients(polar.rows.data(), polar.unsteadiness,
                                          lag_step(polar.unsteadiness, 4.0, 2.0, 0.0, k == 0 ? 0.0 : step), before,
                                          angle(k * step), 0.0, state)
                        .lift);
  }
  return lifts;
}

}  // namespace

TEST_CASE("the induction balances momentum against the blade element, from any start") {
  const Polar polar = thin_airfoil(0.01);
  Random random(1);
  int heavily_loaded = 0;
  for (int k = 0; k < 3000; ++k) {
    const Annulus element{polar.rows.data(),          random.between(0.05, 30.0),
                          random.between(5.0, 100.0), random.between(-0.1, 0.4),
                          random.between(0.005, 0.2), k % 2 == 0 ? 0.0 : random.between(0.001, 1.0)};
    const Induction induced = solve_induction(
        element, {random.between(-20.0, 5.0), random.between(-2.0, 2.0), 1.0, random.between(0.0, 100.0)}, 1e-12);
    const double x = element.wind_x + induced.x;
    const double y = element.wind_y + induced.y;
    const double a = -induced.x / element.wind_x;
    REQUIRE(std::isfinite(x + y));
    if (a < -0.999 || induced.x == 0.0) continue;  // A fan, for which the induction is held.
    const Coefficients c = look_up(element.polar, std::atan2(x, y) - element.pitch);
    const double loss = element.tip_exponent == 0.0
                            ? 1.0
                            : 2.0 / pi * std::acos(std::exp(-element.tip_exponent * std::hypot(x, y) / x));
    const double thrust = a < 0.4 ? 4.0 * loss * a * (1.0 - a)
                                  : 8.0 / 9.0 + (4.0 * loss - 40.0 / 9.0) * a + (50.0 / 9.0 - 4.0 * loss) * a * a;
    const double scale = element.solidity * std::hypot(x, y);
    CHECK(scale * (c.lift * y + c.drag * x) / (element.wind_x * element.wind_x) ==
          doctest::Approx(thrust).epsilon(1e-4));
    CHECK(scale * (c.lift * x - c.drag * y) == doctest::Approx(4.0 * loss * x * induced.y).epsilon(1e-4));
    heavily_loaded += a > 0.4 ? 1 : 0;
  }
  CHECK(heavily_loaded > 300);
}

TEST_CASE("in attached flow the lift follows the wake's transfer function") {
  const Polar polar = thin_airfoil(0.0);
  CHECK(polar.unsteadiness.lift_slope == near(2.0 * pi, 1e-9));
  for (const double k : {0.05, 0.3}) {
    const std::complex<double> s(0.0, k);
    const std::complex<double> expected = 1.0 - 0.3 * s / (s + 0.14) - 0.7 * s / (s + 0.53);
    const std::vector<double> lifts =
        lift_history(polar, 2.0 * pi / k / 400, 4000, [&](double t) { return 0.01 * std::sin(k * t) - pi / 90.0; });
    CHECK(lifts[3700] / (0.02 * pi) == near(expected.real(), 1e-3));
    CHECK(lifts[3600] / (0.02 * pi) == near(expected.imag(), 1e-3));
  }
}

TEST_CASE("stall comes late on a rising angle, and the lift then settles on the polar") {
  const Polar polar = thin_airfoil(0.01);
  const std::vector<double> lifts = lift_history(polar, 0.1, 2000, [](double t) { return std::min(0.02 * t, 0.45); });
  double steady_peak = 0.0;
  for (const Coefficients& row : polar.rows) steady_peak = std::max(steady_peak, row.lift);
  CHECK(std::ranges::max(lifts) > 1.1 * steady_peak);
  CHECK(lifts.back() == near(look_up(polar.rows.data(), 0.45).lift, 1e-6));
}

TEST_CASE("the wind stops at the tower's face, and doubles at its side") {
  TowerShape tower{{}, 100.0};
  std::ranges::fill(tower.radii, 2.0);
  const Vec3 wind{6.0, 8.0, 0.0};
  CHECK(norm(wind + tower_disturbance(tower, wind, {-1.2, -1.6, 50.0})) < 1e-12);
  CHECK(norm(tower_disturbance(tower, wind, {-1.6, 1.2, 50.0}) - wind) < 1e-12);
  CHECK(norm(tower_disturbance(tower, wind, {-1.2, -1.6, 103.0})) == 0.0);
}

}  // namespace samara::test
