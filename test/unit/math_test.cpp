#include "math/dual.hpp"
#include "math/inertia.hpp"
#include "math/polynomial.hpp"
#include "model/table.hpp"
#include "support/testing.hpp"

namespace samara::test {

TEST_CASE("rotation vectors, quaternions and matrices convert back and forth") {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const Vec3 a = std::pow(10.0, random.between(-9.0, 0.0)) * random.vector(3.5);
    const Vec3 b = random.vector();
    const Quat q = rotation_exp(a);
    const Vec3 axis = normalized(a);
    const Vec3 rodrigues =
        b + std::sin(norm(a)) * cross(axis, b) + (1.0 - std::cos(norm(a))) * cross(axis, cross(axis, b));
    CHECK(norm(rotate(q, b) - rodrigues) < 1e-14);
    CHECK(norm(matrix_of(q) * b - rodrigues) < 1e-14);
    CHECK(norm(rotation_log(q) - a) < 1e-13 * norm(a));
    CHECK(angle_between(quaternion_of(matrix_of(q)), q) < 1e-14);
    // The tangent of the exponential map, against its derivative by dual numbers.
    CHECK(norm(2.0 * slope_of((rotation_exp(dual(a, b)) * conjugate(q)).v) - exp_tangent(a, b)) < 1e-12);
  }
}

TEST_CASE("quadrature rules are exact to their degree") {
  for (const int count : {2, 3, 8, 21, 41, 84}) {
    for (const auto& [rule, degree] :
         {std::pair{gauss_rule(count), 2 * count - 2}, std::pair{lobatto_rule(count), 2 * count - 4}}) {
      double sum = 0.0;
      for (int q = 0; q < count; ++q)
        sum += rule.weights[q] * (std::pow(rule.points[q], degree) + std::pow(rule.points[q], degree + 1));
      CHECK(std::abs(sum - 2.0 / (degree + 1)) < 1e-13);
    }
  }
}

TEST_CASE("Lagrange's polynomials reproduce a polynomial and its slope") {
  const std::vector<double>& nodes = lobatto_rule(6).points;
  for (const double at : {-1.0, 0.3, nodes[2]}) {
    const Basis basis = lagrange_basis(nodes, at);
    double value = 0.0;
    double slope = 0.0;
    for (int j = 0; j < 6; ++j) {
      value += basis.values[j] * std::pow(nodes[j], 5);
      slope += basis.slopes[j] * std::pow(nodes[j], 5);
    }
    CHECK(std::abs(value - std::pow(at, 5)) < 1e-14);
    CHECK(std::abs(slope - 5.0 * std::pow(at, 4)) < 1e-13);
  }
}

TEST_CASE("an inertia has the same kinetic energy about any point and in any axes") {
  Random random(2);
  const Inertia own{3.0, random.vector(), {{2.0, 0.1, 0.0}, {0.1, 3.0, 0.2}, {0.0, 0.2, 4.0}}};
  const Pose pose{random.vector(5.0), random.rotation()};
  const Vec6 outer{random.vector(), random.vector()};
  const Vec6 inner = transpose_times(matrix_of(pose.orientation),
                                     Vec6{outer.linear + cross(outer.angular, pose.position), outer.angular});
  CHECK(dot(outer, placed(own, pose) * outer) == doctest::Approx(dot(inner, own * inner)).epsilon(1e-13));
}

TEST_CASE("a table is linear between its rows and held beyond them") {
  const Table table({1.0, 2.0, 4.0}, {2.0, 4.0, 0.0});
  CHECK(table.at(0.0).value == 2.0);
  CHECK(table.at(3.0).value == 2.0);
  CHECK(table.at(2.0).rate == -2.0);
  CHECK(table.at(9.0).value == 0.0);
  CHECK(table.integral(3.0).value == 2.0 + 3.0 + 3.0);
  CHECK(table.integral(-1.0).value == -2.0);
}

}  // namespace samara::test
