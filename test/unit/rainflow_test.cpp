#include "io/results/statistics.hpp"
#include "support/testing.hpp"

namespace samara::test {

TEST_CASE("rainflow counts the cycles of the standard's example") {
  // ASTM E1049: ranges 3, 4, 6, 8 and 9 come 0.5, 1.5, 0.5, 1 and 0.5 times.
  const std::vector<double> exponents{1.0, 3.0};
  Rainflow cycles;
  for (const double value : {-2.0, -1.0, 1.0, -3.0, 5.0, 5.0, -1.0, 3.0, 0.0, -4.0, 4.0, -2.0})
    cycles.add(value, exponents);
  CHECK(cycles.damage(0, exponents) == 0.5 * 3 + 1.5 * 4 + 0.5 * 6 + 8 + 0.5 * 9);
  CHECK(cycles.damage(1, exponents) == 0.5 * 27 + 1.5 * 64 + 0.5 * 216 + 512 + 0.5 * 729);
}

}  // namespace samara::test
