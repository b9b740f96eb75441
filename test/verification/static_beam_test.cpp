// Static beams with known answers. docs/verification.md gives the sources.

#include "support/beams.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

const char* const box_stiffness =
    "[[1368170, 0, 0, 0, 0, 0], [0, 88560, 0, 0, 0, 0], [0, 0, 38780, 0, 0, 0], [0, 0, 0, 16960, 17610, -351], [0, 0, "
    "0, 17610, 59120, -370], [0, 0, 0, -351, -370, 141470]]";
const Vec3 box_tip{-0.0902726627566, -0.0647488486259, 1.2297364829237};

std::string arc(int points) {
  std::string list;
  for (int k = 0; k < points; ++k) {
    const double angle = pi / 4 * k / (points - 1);
    list += text(100.0 * Vec3{std::sin(angle), std::cos(angle) - 1.0, 0.0}) + ", ";
  }
  return "beams.0.axis=[" + list + "]";
}

}  // namespace

TEST_CASE("a tip moment rolls a cantilever into a circular arc") {
  for (const double turns : {0.25, 0.5, 0.75, 1.0, 2.0}) {
    CAPTURE(turns);
    const double t = 2.0 * pi * turns;
    const Series s = run(cantilever(10.0, turns > 1.0 ? 29 : 14, "[1.77e6, 1.77e6, 1.77e6, 8.16e3, 86.9e3, 215e3]"),
                         {tip_load({}, {0.0, -t * 86.9e3 / 10.0, 0.0})})
                         .series;
    CHECK(norm(s.vector("beam.tip.u") - 10.0 * Vec3{std::sin(t) / t - 1.0, 0.0, (1.0 - std::cos(t)) / t}) < 1e-6);
  }
}

TEST_CASE("the tip-loaded elastica follows its elliptic integrals") {
  const double table[][4] = {{1, -0.05643324, 0.30172077, 0.46135195},
                             {2, -0.16064172, 0.49345748, 0.78174983},
                             {5, -0.38762836, 0.71379152, 1.21536812},
                             {10, -0.55499560, 0.81060902, 1.43028554}};
  for (const auto& row : table) {
    const Series s = run(cantilever(1.0, 10, "[1e8, 1e8, 1e8, 1, 1, 1]"), {tip_load({0.0, row[0], 0.0})}).series;
    CHECK(norm(s.vector("beam.tip.u") - Vec3{row[1], row[2], 0.0}) < 1e-5);
    CHECK(angle_between(s.quaternion("beam.tip"), rotation_exp(Vec3{0.0, 0.0, row[3]})) < 1e-5);
  }
}

TEST_CASE("a 45-degree bend is pushed out of its plane") {
  const std::string a = "[1e7, 5e6, 5e6, 833333.333333, 833333.333333, 833333.333333]";
  const std::string b = "[1e7, 4.16667e6, 4.16667e6, 8.333e5, 8.333e5, 8.333e5]";
  const std::tuple<std::string, double, Vec3> table[] = {{a, 300.0, {-11.931556, 7.044541, 40.191892}},
                                                         {a, 450.0, {-18.472120, 10.781143, 48.502927}},
                                                         {a, 600.0, {-23.560240, 13.604521, 53.474859}},
                                                         {b, 600.0, {-23.561297, 13.605023, 53.476108}}};
  for (const auto& [stiffness, force, expected] : table) {
    const Series s = run(cantilever(1.0, 10, stiffness), {arc(9), tip_load({0.0, 0.0, force})}).series;
    CHECK(norm(s.vector("beam.tip.u") - expected) < 1e-5 * norm(expected));
  }
}

TEST_CASE("a composite box beam couples bending and twist") {
  const Series s = run(cantilever(10.0, 8, box_stiffness), {tip_load({0.0, 0.0, 150.0})}).series;
  CHECK(norm(s.vector("beam.tip.u") - box_tip) < 1e-8);
  CHECK(angle_between(s.quaternion("beam.tip"), {0.99174344, {0.09177333, -0.08953604, 0.00242971}}) < 1e-7);
  CHECK(norm(s.vector("clamp.m") + Vec3{-9.71233, -1486.459, 0.0}) < 1e-5 * 1486.0);
}

TEST_CASE("the error falls spectrally with the order") {
  std::vector<double> errors;
  for (int order = 2; order <= 7; ++order)
    errors.push_back(norm(run(cantilever(10.0, order, box_stiffness), {tip_load({0.0, 0.0, 150.0}), any_mesh})
                              .series.vector("beam.tip.u") -
                          box_tip));
  for (std::size_t k = 1; k < errors.size(); ++k) CHECK(errors[k] < 0.25 * errors[k - 1]);
  CHECK(errors[3] < 1e-6);  // Six nodes.
}

TEST_CASE("a twisted beam bends sideways, to the side that the twist decides") {
  const std::string stiffness = "[2.5e10, 8.2604167e9, 8.2604167e9, 1.41872656e8, 5.20833e8, 1.30208333e8]";
  for (const double sign : {1.0, -1.0}) {
    const Series s =
        run(cantilever(10.0, 11, stiffness),
            {"beams.0.sections.1={at: 1, twist_deg: " + text(90.0 * sign) + ", stiffness: " + stiffness + "}",
             tip_load({0.0, 0.0, -4e6})})
            .series;
    const Vec3 expected{-1.141525999540, -1.718053346465 * sign, -3.593213240272};
    CHECK(norm(s.vector("beam.tip.u") - expected) < 1e-7 * norm(expected));
  }
}

TEST_CASE("the Princeton beam twists as it bends both ways") {
  // Force, angle in degrees, tip displacement, twist.
  const double table[][6] = {{8.896, 0, -0.000135, -0.010711, 0, 0},
                             {8.896, 15, -0.002248, -0.010642, 0.042190, 0.016811},
                             {8.896, 30, -0.007680, -0.010206, 0.079543, 0.028602},
                             {8.896, 45, -0.014410, -0.008978, 0.109108, 0.032293},
                             {8.896, 60, -0.020485, -0.006741, 0.129952, 0.027396},
                             {8.896, 75, -0.024584, -0.003622, 0.142212, 0.015596},
                             {8.896, 90, -0.026019, 0, 0.146246, 0},
                             {13.345, 0, -0.000305, -0.016059, 0, 0},
                             {13.345, 15, -0.005340, -0.016576, 0.064730, 0.039373},
                             {13.345, 30, -0.017257, -0.016988, 0.118173, 0.065369},
                             {13.345, 45, -0.030450, -0.015619, 0.156768, 0.071929},
                             {13.345, 60, -0.041254, -0.011962, 0.181996, 0.059817},
                             {13.345, 75, -0.048082, -0.006470, 0.196131, 0.033644},
                             {13.345, 90, -0.050397, 0, 0.200676, 0}};
  for (const auto& row : table) {
    const double angle = row[1] * pi / 180.0;
    const Series s = run(cantilever(0.508, 10, "[2.842e6, 1.085e6, 1.085e6, 2.926, 2.429, 36.29]"),
                         {tip_load(row[0] * Vec3{0.0, -std::cos(angle), std::sin(angle)})})
                         .series;
    const Mat3 axes = matrix_of(s.quaternion("beam.tip"));
    CHECK(norm(s.vector("beam.tip.u") - Vec3{row[2], row[3], row[4]}) < 5e-6);
    CHECK(std::abs(std::atan2(axes.y.z, axes.z.z) - row[5]) < 5e-6);
  }
}

TEST_CASE("linear elements do not lock, and converge at second order") {
  const auto error = [](int elements) {
    const Series s = run(cantilever(1.0, 1, "[1e8, 1e8, 1e8, 1, 1, 1]"),
                         {"beams.0.elements=" + text(elements), tip_load({0.0, 1.0, 0.0})})
                         .series;
    return std::abs(s.at("beam.tip.uy") - 0.30172077);
  };
  CHECK(error(20) < 1e-3);
  CHECK(error(20) / error(40) == doctest::Approx(4.0).epsilon(0.05));
}

TEST_CASE("a jump in stiffness is not smeared at any order") {
  // A tip moment M bends each part to the curvature M / EI.
  for (const char* order : {"beams.0.order=2", "beams.0.order=10"}) {
    const Series s =
        run(cantilever(1.0, 1, "[1e6, 1e6, 1e6, 8, 8, 8]"),
            {order, tip_load({}, {0.0, 0.0, 0.01}), "beams.0.sections.1={at: 0.3, stiffness: [1e6, 1e6, 1e6, 8, 8, 8]}",
             "beams.0.sections.2={at: 0.3, stiffness: [1e6, 1e6, 1e6, 1, 1, 1]}",
             "beams.0.sections.3={at: 1, stiffness: [1e6, 1e6, 1e6, 1, 1, 1]}"})
            .series;
    CHECK(angle_between(s.quaternion("beam.tip"), rotation_exp(Vec3{0.0, 0.0, 0.01 * (0.3 / 8.0 + 0.7)})) < 1e-9);
  }
}

TEST_CASE("load stepping follows a column past buckling to the side that it leans to") {
  // The elastica with a tip slope of 60 degrees: P = K^2 EI / L^2, deflection 2 k L / K, where k = sin 30 degrees.
  const double integral = std::comp_ellint_1(0.5);
  const Series s =
      run(cantilever(1.0, 10, "[1e8, 1e8, 1e8, 10, 10, 1]"), {tip_load({-integral * integral, 1e-5, 0.0})}).series;
  CHECK(s.at("beam.tip.uy") == doctest::Approx(1.0 / integral).epsilon(1e-4));
}

CASES_TEST("box-beam.yaml runs as it is") {
  CHECK(norm(run_file(case_path("models/box-beam.yaml")).series.vector("beam.tip.u") - box_tip) < 1e-8);
}

}  // namespace samara::test
