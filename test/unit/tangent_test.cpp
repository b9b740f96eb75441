#include "unit/bench.hpp"

namespace samara::test {
namespace {

/// The worst column's difference from central differences of the residual.
double tangent_error(Bench& bench) {
  const std::vector<double> exact = bench.dense_tangent();
  const auto size = std::ssize(bench.unknowns);
  double worst = 0.0;
  for (std::ptrdiff_t column = 0; column < size; ++column) {
    constexpr double step = 1e-4;  // Unknowns are scaled to hundreds.
    std::vector<double> moved = bench.unknowns;
    moved[column] += step;
    std::vector<double> slope = bench.residual(moved);
    moved[column] -= 2.0 * step;
    const std::vector<double> behind = bench.residual(moved);
    for (std::ptrdiff_t row = 0; row < size; ++row) slope[row] = (slope[row] - behind[row]) / (2.0 * step);
    worst = std::max(worst,
                     relative_difference({exact.begin() + column * size, exact.begin() + (column + 1) * size}, slope));
  }
  return worst;
}

}  // namespace

TEST_CASE("the tangent is the derivative of the residual, for every element in every stage") {
  const Stage stages[] = {Bench::dynamic_stage(),
                          {.load = 0.7, .tether = 0.1},
                          {.load = 0.7, .spin = {3.0, -2.0, 5.0}, .centre = {1.0, 0.0, -1.0}, .steady = true},
                          {.position = 0.0, .acceleration = 400.0, .constrains_acceleration = true, .drift = 0.05}};
  for (unsigned seed = 1; seed <= 2; ++seed) {
    Bench bench(random_model(seed) + "initial: {spin: {about: [0, 0, 1], speed: 1, parts: [b, c, weight]}}\n", seed);
    for (const Stage& stage : stages) {
      CAPTURE(&stage - stages);
      bench.begin(stage);
      CHECK(tangent_error(bench) < 1e-6);
    }
  }
}

TEST_CASE("the tangent is exact for a closed loop, and for more points than a kernel takes at once") {
  Random random(3);
  for (const std::string& model : {parallelogram(), "samara: 1\nbeams:\n" + random_beam(random, "blade", {}) +
                                                        "    quadrature: trapezoidal\n    refine: 75\n"}) {
    Bench bench(model, 3);
    bench.begin(Bench::dynamic_stage());
    CHECK(tangent_error(bench) < 1e-6);
  }
}

}  // namespace samara::test
