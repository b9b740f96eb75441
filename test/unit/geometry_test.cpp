#include "model/axis.hpp"
#include "support/testing.hpp"

namespace samara::test {

TEST_CASE("the axis through a helix has its length, and is carried along it without twist") {
  // With radius 1 and pitch 0.5, the normal of Frenet turns against such axes by the torsion, 0.4 for each unit of
  // length.
  std::vector<Vec3> points;
  for (int k = 0; k <= 60; ++k) points.push_back({std::cos(0.1 * k), std::sin(0.1 * k), 0.05 * k});
  const auto axis = fit_axis(points, {-1.0, 0.0, 0.0});
  const double length = 6.0 * std::sqrt(1.25);
  CHECK(axis->length() == doctest::Approx(length).epsilon(1e-9));
  const Pose middle = axis->at(0.5, 0);
  CHECK(norm(middle.position - points[30]) < 1e-9);
  const Vec3 normal = rotate(conjugate(middle.orientation), Vec3{-std::cos(3.0), -std::sin(3.0), 0.0});
  CHECK(norm(normal - Vec3{0.0, std::cos(0.2 * length), std::sin(0.2 * length)}) < 1e-5);
}

TEST_CASE("noise in the points is reported, and not followed") {
  for (const int count : {3, 4, 9, 50}) {
    CAPTURE(count);
    Random random(count);
    const auto exact = [](double x) { return Vec3{100.0 * x, 0.0, 4.0 * x * x}; };
    std::vector<Vec3> points(count);
    for (int k = 0; k < count; ++k) points[k] = exact(std::pow(k / (count - 1.0), 1.3)) + random.vector(1e-3);
    const auto axis = fit_axis(points, {0.0, 1.0, 0.0});
    CHECK(axis->fit_error() < 5e-3);
    for (int k = 0; k <= 20; ++k) {
      const Pose pose = axis->at(k / 20.0, 0);
      const double x = pose.position.x / 100.0;
      CHECK(norm(pose.position - exact(x)) < 5e-3);
      CHECK(norm(rotate(pose.orientation, unit_vector(0)) - normalized(Vec3{100.0, 0.0, 8.0 * x})) < 1e-3);
    }
  }
}

}  // namespace samara::test
