// The result must not depend on how a beam is described or cut, nor on a model's units.

#include <fmt/format.h>

#include <functional>

#include "support/beams.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

/// Simpson's rule.
double integral(const std::function<double(double)>& f, double from, double to) {
  constexpr int parts = 2000;
  double sum = f(from) + f(to);
  for (int k = 1; k < parts; ++k) sum += (k % 2 == 0 ? 2.0 : 4.0) * f(std::lerp(from, to, 1.0 * k / parts));
  return sum * (to - from) / (3.0 * parts);
}

/// What the benchmark allows the tip of a blade [m].
constexpr double tip_bound = 0.03;

std::string rows(const Mat6& m) {
  std::string all;
  for (int i = 0; i < 6; ++i)
    all += fmt::format("[{}, {}, {}, {}, {}, {}], ", m[i][0], m[i][1], m[i][2], m[i][3], m[i][4], m[i][5]);
  return "[" + all + "]";
}

/// A diagonal section matrix that holds at `offset` from the reference line, about that line.
Mat6 about_other_line(const Vec6& diagonal, const Vec3& offset) {
  Mat6 matrix;
  for (int i = 0; i < 6; ++i) {
    Vec6 unit;
    unit[i] = 1.0;
    matrix[i] = moved(times(diagonal, Vec6{unit.linear + cross(unit.angular, offset), unit.angular}), offset);
  }
  return matrix;
}

/// A rotor on a spring, with a metre and a kilogram as given in the model's units, and its centre at `origin`.
std::string rotor_in_units(double metre, double kilogram, const Vec3& origin) {
  const double newton = kilogram * metre;
  const auto point = [&](const Vec3& own) { return text(metre * (origin + own)); };
  const auto section = [&](double at, double size) {
    const double force = 1e9 * size * newton;
    const double mass = 400.0 * size * kilogram / metre;
    return fmt::format("{{at: {0}, stiffness: [{1}, {2}, {2}, {3}, {4}, {5}], mass: [{6}, {6}, {6}, {7}, {8}, {8}]}}",
                       at, 6.0 * force, force, 0.3 * force * metre * metre, force * metre * metre,
                       2.0 * force * metre * metre, mass, 0.6 * mass * metre * metre, 0.3 * mass * metre * metre);
  };
  return fmt::format(
      R"(samara: 1
gravity: [0, 0, {gravity}]
bodies:
  - {{name: hub, position: {centre}, mass: {mass}, inertia: [{inertia}, {inertia}, {inertia}]}}
  - {{name: nacelle, position: {centre}, mass: {mass}, inertia: [{inertia}, {inertia}, {inertia}]}}
beams:
  - name: blade
    axis: [{}, {}, {}]
    normal: [0, 1, 0]
    damping: 0.002
    sections: [{}, {}, {}]
    copies: {{count: 3, about: [1, 0, 0], through: {centre}}}
joints:
  - {{name: rail, type: prismatic, between: [ground, nacelle], axis: [1, 0, 0], stiffness: {spring}}}
  - {{name: shaft, type: revolute, between: [nacelle, hub], axis: [1, 0, 0], speed: 1.5}}
  - {{name: root, type: rigid, between: [hub, blade.root]}}
loads: [{{along: blade, force: [{thrust}, 0, 0], factor: [[0, 1], [0.5, 1.5], [1, 1]]}}]
initial: {{spin: {{about: [1, 0, 0], through: {centre}, speed: 1.5, parts: [hub, blade]}}, shape: equilibrium}}
analysis: {{type: dynamic, step: 0.01, end: 1}}
outputs: [blade1.tip, root1]
)",
      point({0.0, 0.0, 1.5}), point({-0.4, 0.0, 21.5}), point({-1.6, 0.0, 41.5}), section(0.0, 1.0), section(0.4, 0.3),
      section(1.0, 0.02), fmt::arg("gravity", -9.81 * metre), fmt::arg("centre", point({})),
      fmt::arg("mass", 15e3 * kilogram), fmt::arg("inertia", 3e4 * kilogram * metre * metre),
      fmt::arg("spring", 2e6 * kilogram), fmt::arg("thrust", 2e3 * kilogram));
}

/// `motion` runs a rotor with so many elements of such an order.
template <class Run>
void check_three_meshes(const Run& motion, const Series& fine) {
  for (const auto& [elements, order] : {std::pair{1, 10}, {4, 4}, {40, 1}}) {
    const int count = elements;
    CAPTURE(count);
    const double distance = motion(elements, order).distance(fine, "blade1.tip.u");
    CHECK(distance < tip_bound);
  }
}

}  // namespace

TEST_CASE("a few uneven points with 1 mm of noise give the beam of the exact line, and the misfit is reported") {
  const auto axis = [](int count, double noise) {
    Random random(count);
    std::string list;
    for (int k = 0; k < count; ++k) {
      const double x = std::pow(k / (count - 1.0), 1.3);
      list += text(Vec3{100.0 * x, 0.0, 4.0 * x * x} + random.vector(noise)) + ", ";
    }
    return "beams.0.axis=[" + list + "]";
  };
  const std::string model = cantilever(100.0, 10, "[1e10, 1e9, 1e9, 2e9, 1e10, 2e10]");
  const std::string load = tip_load({0.0, 1e5, 2e5});
  const Vec3 exact = run(model, {axis(101, 0.0), load}).series.vector("beam.tip.u");
  for (const int count : {3, 4, 50}) {
    CAPTURE(count);
    // A line that is off by 1 mm moves a tip that turns by 0.1 rad by about 0.1 mm.
    const double error = norm(run(model, {axis(count, 1e-3), load}).series.vector("beam.tip.u") - exact);
    CHECK(error < 1e-3);

    const Folder folder;
    const Outcome report = samara({"check", folder.write("model.yaml", model), "--set", axis(count, 1e-3)});
    const std::string phrase = "the axis passes within ";
    REQUIRE(report.says(phrase));
    const double misfit = std::stod(report.output.substr(report.output.find(phrase) + phrase.size()));
    CHECK(misfit < 5e-3);
    if (count == 50) CHECK(misfit > 5e-4);
  }
}

TEST_CASE("a blade that is described about two reference lines moves alike") {
  // The rod equations are the same about any parallel line, at any deflection. A body marks one point of the tip.
  const auto motion = [](const Vec3& line) {
    const Vec6 stiffness{{1e8, 2e7, 3e7}, {1e6, 2e6, 6e6}};
    const Vec6 mass{{30.0, 30.0, 30.0}, {3.0, 1.0, 2.0}};
    const std::string joints =
        "joints=[{name: shaft, type: revolute, between: [ground, beam.root], at: [0, 0, 0], axis: [0, 0, 1], "
        "speed: 2}, {name: weld, type: rigid, between: [beam.tip, mark]}]";
    return run(cantilever(10.0, 10, rows(about_other_line(stiffness, -line)), rows(about_other_line(mass, -line))),
               {"beams.0.axis=[" + text(line) + ", " + text(line + Vec3{10.0, 0.0, 0.0}) + "]", "gravity=[0, 0, -9.81]",
                "bodies=[{name: mark, position: [10, 0, 0]}]", "outputs=[mark]", joints,
                "loads=[{at: mark, force: [0, 5e3, 1e4], factor: [[0, 0], [0.5, 1]]}]",
                "initial={spin: {about: [0, 0, 1], speed: 2}, shape: equilibrium}",
                "analysis={type: dynamic, step: 0.005, end: 1}"})
        .series;
  };
  const Series centred = motion({});
  CHECK(centred.at("mark.uz") > 0.5);
  // Only the errors of mesh and step differ. That of the step is (4 rad/s x step)^2 of the offset.
  const double distance = motion({0.0, 0.3, -0.2}).distance(centred, "mark.u");
  CHECK(distance < 2e-4);
}

TEST_CASE("two stations with order 10 give the tapered beam") {
  for (const double tip : {0.5, 0.1, 0.01}) {
    CAPTURE(tip);
    constexpr double force = 1e-4;
    const double expected =
        force * (integral([&](double x) { return (1.0 - x) * (1.0 - x) / std::lerp(1.0, tip, x); }, 0.0, 1.0) + 1e-6);
    const Series s = run(unit_beam(), {sections({{0.0, 1.0}, {1.0, tip}}), tip_load({0.0, force, 0.0})}).series;
    CHECK(s.at("beam.tip.uy") == near(expected, 1e-4));
  }
}

TEST_CASE("a jump in properties is followed, however the stations write it") {
  for (const double gap : {0.0, 1e-6, 1e-3, 3e-3, 1e-2, 3e-2}) {
    CAPTURE(gap);
    constexpr double force = 1e-4;
    const auto bending = [](double from, double to, double first, double last) {
      const auto share = [&](double t) {
        return std::pow(1.0 - std::lerp(from, to, t), 2) / std::lerp(first, last, t);
      };
      return (to - from) * integral(share, 0.0, 1.0);
    };
    const double expected = force * (bending(0.0, 0.3, 8.0, 8.0) + bending(0.3, 0.3 + gap, 8.0, 1.0) +
                                     bending(0.3 + gap, 1.0, 1.0, 1.0) + 1e-6);
    const Series s = run(unit_beam(), {sections({{0.0, 8.0}, {0.3, 8.0}, {0.3 + gap, 1.0}, {1.0, 1.0}}),
                                       tip_load({0.0, force, 0.0})})
                         .series;
    // A ramp of up to 0.2% counts as a jump at its middle. At worst its whole length then has the wrong compliance. A
    // longer one is an element with two stations, as in the test above.
    const double misplaced = gap <= 2e-3 ? force * gap * 0.7 * 0.7 * (1.0 - 1.0 / 8.0) : 0.0;
    CHECK(std::abs(s.at("beam.tip.uy") - expected) < misplaced + 1e-4 * expected);
  }
}

TEST_CASE("a blade moves alike as 1 element of order 10, 4 of order 4 and 40 of order 1") {
  const auto motion = [](int elements, int order) {
    return run(tutorial_rotor(),
               meshed(elements, order, {"loads.0.factor=[[0, 1], [0.5, 1.5], [1, 1]]", "analysis.end=1.5"}))
        .series;
  };
  const Series fine = motion(10, 5);  // Its elements end at the stations.
  check_three_meshes(motion, fine);
}

CASES_TEST("the IEA 15 MW blade moves alike as 1 element of order 10, 4 of order 4 and 40 of order 1") {
  const auto motion = [](int elements, int order) {
    return run_file(case_path("models/rotor.yaml"), meshed(elements, order, {"beams.0.copies.count=3"})).series;
  };
  const Series fine = motion(10, 6);
  check_three_meshes(motion, fine);
}

TEST_CASE("a static model in millimetres and tonnes, or 10 km from the origin, takes the same load steps") {
  const auto bent = [](double metre, double kilogram, const Vec3& origin) {
    return run(rotor_in_units(metre, kilogram, origin), {"analysis={type: static}"});
  };
  const Result si = bent(1.0, 1.0, {});
  const Result other = bent(1e3, 1e-3, {6e3, -6e3, 5.3e3});
  CHECK(norm(1e-3 * other.series.vector("blade1.tip.u") - si.series.vector("blade1.tip.u")) < 4e-8);
  CHECK(other.numbers.at("/steps") == si.numbers.at("/steps"));
  CHECK(std::abs(other.numbers.at("/newton_iterations") - si.numbers.at("/newton_iterations")) <=
        si.numbers.at("/steps"));
}

TEST_CASE("a model in millimetres and tonnes, or 10 km from the origin, converges alike") {
  const Result si = run(rotor_in_units(1.0, 1.0, {}));
  const Vec3 far{6e3, -6e3, 5.3e3};
  for (const auto& [metre, kilogram, origin] :
       {std::tuple{1e3, 1e-3, Vec3{}}, {1.0, 1.0, far}, {1e3, 1e-3, far}, {1e-3, 1e3, Vec3{}}}) {
    const std::string variant = fmt::format("a metre is {}, at {}", metre, text(origin));
    INFO(variant);
    const Result other = run(rotor_in_units(metre, kilogram, origin));
    double worst = 0.0;
    for (int row = 0; row < si.series.rows(); ++row) {
      worst = std::max(worst, norm((1.0 / metre) * other.series.vector("blade1.tip.u", row) -
                                   si.series.vector("blade1.tip.u", row)));
    }
    CHECK(worst < 1e-6);  // Newton's tolerance is 4e-8 m in a step.
    CHECK(norm((1.0 / (kilogram * metre * metre)) * other.series.vector("root1.m") - si.series.vector("root1.m")) <
          1e-5 * norm(si.series.vector("root1.m")));
    CHECK(other.numbers.at("/newton_iterations") == near(si.numbers.at("/newton_iterations"), 0.05));
    CHECK(other.numbers.at("/retries") == si.numbers.at("/retries"));
  }
}

}  // namespace samara::test
