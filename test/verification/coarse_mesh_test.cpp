// A beam that is too coarse for its deformation gives a message, and one that is fine enough does not.

#include <algorithm>

#include "support/beams.hpp"
#include "support/testing.hpp"

namespace samara::test {
namespace {

constexpr double tolerance = 0.02;  // The default.

/// For a beam of length one that bends through most of that: the tolerance itself.
constexpr double allowed = tolerance;

/// The unit beam as it is. An inner station gives elements above order 3 the quadrature that can lock.
std::string inner_station() { return sections({{0.0, 1.0}, {0.41, 1.0}, {1.0, 1.0}}); }

Vec3 arc_tip(double angle) { return {std::sin(angle) / angle - 1.0, (1.0 - std::cos(angle)) / angle, 0.0}; }

bool is_refused(const Result& result) {
  if (result.status != 0) check_refusal(result, 2, {"beam beam is too coarse for its deformation", "Raise its order"});
  return result.status != 0;
}

bool is_noted(const Result& result) { return result.says("beam beam is coarse for its deformation"); }

constexpr int places = 12;
std::string place(int k) { return "beam@" + text((k + 0.5) / places); }

/// Makes the unit beam curved, twisted and uneven, and loads it to between 0.3% and 60% of its length.
Words random_case(Random& random, bool moves) {
  std::string list;
  const int stations = random.whole(2, 6);
  double bending = 1.0;
  for (int k = 0; k < stations; ++k) {
    const double at = (k + (k == 0 || k == stations - 1 ? 0.0 : random.between(-0.4, 0.4))) / (stations - 1);
    list += fmt::format("{{at: {0}, twist: {1}, stiffness: [{2}, {3}, {3}, {4}, {4}, {5}], mass: {6}}}, ", at,
                        random.between(-0.3, 0.3), 1e5 * bending, 1e4 * bending, bending, 3.0 * bending,
                        "[1, 1, 1, 2e-4, 1e-4, 1e-4]");
    bending *= random.between(0.2, 1.2);
  }
  const double size = std::pow(10.0, random.between(moves ? -1.3 : -2.0, 0.3));
  const std::string factor = moves ? ", factor: [[0, 0], [1, 1]]" : "";
  std::string outputs = "outputs=[beam.tip";
  for (int k = 0; k < places; ++k) outputs += ", " + place(k);
  return {"beams.0.sections=[" + list + "]",
          "beams.0.axis=[[0, 0, 0], " + text(Vec3{0.5, 0.0, 0.0} + random.vector(0.08)) + ", [1, 0, 0]]",
          "beams.0.damping=0.02",
          fmt::format("loads=[{{at: beam.tip, force: {}{}}}, {{along: beam, force: {}, follows: true{}}}]",
                      text(random.vector(0.5 * size)), factor, text(random.vector(2.0 * size)), factor),
          moves ? "analysis={type: dynamic, step: 0.01, end: 1.5}" : "analysis={type: static}",
          outputs + "]"};
}

/// The largest error of a displacement or the mean error of a rotation, as a part of the largest of its kind. Of a
/// static run, it is that of the last row.
double true_error(const Series& s, const Series& fine, bool moves) {
  double shift = 0.0;
  double turn = 0.0;
  double shift_error = 0.0;
  double turn_error = 0.0;
  for (int row = moves ? -fine.rows() : -1; row < 0; ++row) {
    double sum = 0.0;
    for (int k = 0; k <= places; ++k) {
      const std::string at = k < places ? place(k) : "beam.tip";
      shift = std::max(shift, norm(fine.vector(at + ".u", row)));
      turn = std::max(turn, angle_between(fine.quaternion(at, row), fine.quaternion(at, 0)));
      shift_error = std::max(shift_error, norm(s.vector(at + ".u", row) - fine.vector(at + ".u", row)));
      // The reference orientation depends on the mesh too.
      const auto rotation = [&](const Series& of) { return of.quaternion(at, row) * conjugate(of.quaternion(at, 0)); };
      if (k < places) sum += angle_between(rotation(s), rotation(fine));
    }
    turn_error = std::max(turn_error, sum / places);
  }
  return std::max(shift_error / shift, turn_error / turn);
}

}  // namespace

TEST_CASE("a random beam without a message is within 3 tolerances, and one with is off by over a third of one") {
  int messages = 0;
  constexpr unsigned seeds = 24;
  for (unsigned seed = 1; seed <= seeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const bool moves = seed % 4 == 0;
    const Words options = random_case(random, moves);
    const int order = random.whole(1, 5);
    Words coarse = meshed(random.whole(1, 6 / order), order, options);
    const Result result = attempt(unit_beam(), coarse);
    const bool refused = is_refused(result);
    coarse.emplace_back(any_mesh);
    const double error = true_error(refused ? run(unit_beam(), coarse).series : result.series,
                                    run(unit_beam(), meshed(12, 6, options)).series, moves);
    const bool has_message = refused || is_noted(result);
    if (has_message) CHECK(error > tolerance / 3.0);
    if (!has_message) CHECK(error < 3.0 * tolerance);
    messages += has_message ? 1 : 0;
  }
  CHECK(messages >= seeds / 4);
  CHECK(messages <= 3 * seeds / 4);
}

TEST_CASE("a small deflection is judged by its own size, unless the beam is as good as rigid") {
  // One linear element gives three quarters of the deflection under a tip force, and n miss 1 / (4 n^2) of it.
  CHECK(is_refused(attempt(unit_beam(), meshed(1, 1, {tip_load({0.0, 1e-3, 0.0})}))));
  const Result coarse = run(unit_beam(), meshed(3, 1, {tip_load({0.0, 1e-3, 0.0})}));
  CHECK(is_noted(coarse));
  CHECK(coarse.numbers.at("/mesh_error") > 0.5 / 36.0);
  CHECK(coarse.numbers.at("/mesh_error") < 2.0 / 36.0);
  CHECK(!is_noted(run(unit_beam(), meshed(6, 1, {tip_load({0.0, 1e-3, 0.0})}))));
  CHECK(!is_refused(attempt(unit_beam(), meshed(1, 1, {tip_load({0.0, 1e-6, 0.0})}))));
}

CASES_TEST("the IEA 15 MW blade is refused at an order that misses BeamDyn's converged tip by over 5%") {
  const std::string file = case_path("beamdyn/iea15-static/case.inp");
  const Vec3 tip = Series(case_path("beamdyn/iea15-static/refined.csv")).vector("TipTD", -1, "r");
  for (const int order : {4, 6, 8, 10}) {
    CAPTURE(order);
    const std::string setting = "order_elem=" + text(order);
    const double error = norm(run_file(file, {setting, any_mesh}).series.vector("TipTD", -1, "r") - tip) / norm(tip);
    const Result result = attempt_file(file, {setting});
    CHECK(result.says("too coarse") == (error > 0.05));
    CHECK(result.status == (order <= 6 ? 2 : 0));
  }
}

TEST_CASE("a coarse mesh runs on request") {
  const std::string file = "tutorials/02-static-beam/beam.yaml";
  check_refusal(attempt_file(file, {"beams.0.order=2"}), 2,
                {"beam.yaml", "beams.0.order", "too coarse", "analysis.mesh_tolerance"});
  CHECK(run_file(file, {"beams.0.order=2", "analysis.mesh_tolerance=0.1"}).series.at("beam.tip.z") ==
        near(4.93457, 0.05));
}

TEST_CASE("a beam that is rolled up gives the arc in every row, or is called too coarse") {
  for (const bool can_lock : {false, true}) {
    for (const auto& [elements, order] :
         {std::pair{1, 1}, {1, 2}, {1, 3}, {1, 4}, {1, 6}, {1, 10}, {4, 1}, {2, 4}, {40, 1}, {4, 6}, {1, 24}}) {
      CAPTURE(can_lock);
      const std::string mesh = fmt::format("{} x order {}", elements, order);
      INFO(mesh);
      Words options = meshed(elements, order, {tip_load({}, {0.0, 0.0, 4.0 * pi})});
      if (can_lock) options.push_back(inner_station());
      const Result result = attempt(unit_beam(), options);
      const bool refused = is_refused(result);
      if (elements * order <= 4) CHECK(refused);
      if (elements * order >= 24) CHECK(!refused);
      const Series& s = result.series;
      double worst = 0.0;
      for (int row = 1; row < s.rows(); ++row)
        worst = std::max(worst, norm(s.vector("beam.tip.u", row) - arc_tip(4.0 * pi * s.at("Time", row))));
      CHECK(worst < allowed);
    }
  }
}

TEST_CASE("a beam under a large tip force gives the elastica, or is called too coarse") {
  for (const auto& [force, tip] :
       {std::pair{1.0, Vec3{-0.05643324, 0.30172077, 0.0}}, {10.0, {-0.5549956, 0.81060902, 0.0}}}) {
    for (const int order : {1, 2, 3, 4, 5, 6, 10}) {
      const double size = force;
      CAPTURE(size);
      CAPTURE(order);
      const Result result = attempt(unit_beam(), meshed(1, order, {inner_station(), tip_load({0.0, force, 0.0})}));
      if (order == 10) CHECK(result.status == 0);
      if (!is_refused(result)) CHECK(norm(result.series.vector("beam.tip.u") - tip) < allowed);
    }
  }
}

TEST_CASE("a beam that rolls up in time moves as a fine one does, or is called too coarse") {
  const Words in_time{inner_station(), "beams.0.damping=0.05", "analysis={type: dynamic, step: 0.02, end: 6}",
                      "loads=[{at: beam.tip, moment: [0, 0, " + text(4.0 * pi) + "], factor: [[0, 0], [5, 1]]}]"};
  const Series fine = run(unit_beam(), meshed(4, 8, in_time)).series;
  CHECK(norm(fine.vector("beam.tip.u") - arc_tip(4.0 * pi)) < 1e-3);
  for (const int order : {1, 2, 3, 4, 6, 10}) {
    CAPTURE(order);
    const Result result = attempt(unit_beam(), meshed(1, order, in_time));
    if (order <= 6) CHECK(is_refused(result));
    double worst = 0.0;
    for (int row = 0; row < result.series.rows(); ++row)
      worst = std::max(worst, norm(result.series.vector("beam.tip.u", row) - fine.vector("beam.tip.u", row)));
    CHECK(worst < allowed);
  }
}

TEST_CASE("a coarse beam is found on any rank, and in a batch fails only its own case") {
  const std::string load = tip_load({}, {0.0, 0.0, 4.0 * pi});
  const Result alone = attempt(unit_beam(), meshed(6, 1, {load}));
  const Result shared = attempt(unit_beam(), meshed(6, 1, {load}), 2);
  CHECK(is_refused(shared));
  CHECK(shared.series.rows() == alone.series.rows());

  const Result batch = attempt(unit_beam(), {load, "sweep={beams.0.order: [16, 2, 20]}"});
  CHECK(batch.numbers.at("/failed_cases") == 1);
}

TEST_CASE("a beam that swings back to its start is judged by its largest deflection, also on resuming") {
  // Under a sudden load the tip comes to rest near its start after each period of 1.787 s. The higher modes are left,
  // which this mesh follows badly. That falls on step 76, where the check first looks at the error.
  const Folder folder;
  const std::string file = folder.write("model.yaml", unit_beam());
  const auto run_to = [&](int steps, Words more) {
    const double step = 1.787 / 76.0;
    more.insert(more.end(), {"loads=[{along: beam, force: [0, 0.3, 0]}]", "analysis.type=dynamic",
                             "analysis.step=" + text(step), "analysis.end=" + text(steps * step)});
    return samara(command_line("run", file, folder / "results", meshed(1, 3, more)));
  };
  CHECK(run_to(80, {}).status == 0);
  REQUIRE(run_to(66, {}).status == 0);
  CHECK(run_to(80, {"--restart", folder / "results/checkpoint.nc"}).status == 0);
}

TEST_CASE("a resumed run is refused at the step, and with the figure, of an unbroken one") {
  const Folder folder;
  const std::string file = folder.write("model.yaml", unit_beam());
  const auto run_to = [&](double end, Words more, int ranks) {
    more.insert(more.end(), {inner_station(), "analysis={type: dynamic, step: 0.02, end: " + text(end) + "}",
                             "loads=[{at: beam.tip, force: [0, 1, 0], factor: [[0, 0], [10, 20]]}]"});
    const Outcome outcome = samara(command_line("run", file, folder / "results", meshed(2, 4, more)), ranks);
    return collect(outcome, folder / "results");
  };
  const Result unbroken = run_to(10.0, {}, 0);
  REQUIRE(is_refused(unbroken));
  const double end = unbroken.series.at("Time");
  for (const auto& [pause, ranks] : {std::pair{0.5 * end, 0}, {end - 0.1, 2}}) {
    REQUIRE(run_to(pause, {}, ranks).status == 0);
    const Result resumed = run_to(10.0, {"--restart", folder / "results/checkpoint.nc"}, ranks);
    CHECK(resumed.texts.at("/message") == unbroken.texts.at("/message"));
  }
}

}  // namespace samara::test
