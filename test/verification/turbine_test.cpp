// The small turbine against closed forms and balances.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/table.hpp"
#include "support/modes.hpp"
#include "support/testing.hpp"
#include "support/turbines.hpp"

namespace samara::test {
namespace {

/// Options for Glauert's optimum rotor at a tip speed ratio of 7: no drag, no losses, and a lift coefficient of one at
/// 10 degrees.
Words optimum_rotor(const Words& more) {
  std::vector<double> grid;
  std::vector<double> chords;
  std::vector<double> twists;
  for (int k = 0; k <= 200; ++k) {
    const double radius = 1.5 + 40.0 * grid.emplace_back(k / 200.0);
    const double inflow = 2.0 / 3.0 * std::atan(41.5 / (7.0 * radius));
    chords.push_back(8.0 * pi * radius * (1.0 - std::cos(inflow)) / 3.0);
    twists.push_back(inflow * 180.0 / pi - 10.0);
  }
  const auto table = [&](const std::vector<double>& values) {
    return fmt::format("{{grid: {}, values: {}}}", grid, values);
  };
  const std::string shape = "components.blade.outer_shape.";
  const std::string zero = "{grid: [-180, 180], values: [0, 0]}";
  Words options = plain_turbine(
      {shape + "chord=" + table(chords), shape + "twist=" + table(twists), shape + "airfoils=[{name: thin}]",
       shape + "section_offset_y=" + table(std::vector(201, 0.0)), "airfoils.2.aerodynamic_center=0",
       "airfoils.2.polars.0.re_sets.0={cl: {grid: [-180, -20, 20, 180], values: [0, -2, 2, 0]}, cd: " + zero +
           ", cm: " + zero + "}",
       "turbine.aerodynamics={tip_loss: false, hub_loss: false, tower_influence: false, unsteady: false, strips: 100}",
       fmt::format("turbine.rpm={}", 7.0 * 8.0 / 41.5 * 30.0 / pi), "turbine.pitch=0"});
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

}  // namespace

TEST_CASE("Glauert's optimum rotor has his power coefficient") {
  double expected = 0.0;
  for (int k = 0; k < 2000; ++k) {
    const double x = 7.0 * (1.5 + 40.0 * (k + 0.5) / 2000) / 41.5;
    const double angle = std::atan(1.0 / x);
    const double speed = std::hypot(1.0, x) * std::cos(angle / 3.0);  // Schmitz's form of the same optimum.
    const double through = speed * std::sin(2.0 * angle / 3.0);
    expected +=
        8.0 / 49.0 * (speed * std::cos(2.0 * angle / 3.0) / x - 1.0) * through * x * x * x * 7.0 * 40.0 / 41.5 / 2000;
  }
  CHECK(expected == near(0.579, 2e-3));
  CHECK(run_file(small_turbine, optimum_rotor({"--wind", "8", "analysis.type=static"})).series.at("RtAeroCp") ==
        near(expected, 5e-4));
}

TEST_CASE("the air's loads reach the shaft, the sections and the ground whole") {
  const Series s =
      run_file(small_turbine,
               plain_turbine({"--wind", "9", "analysis.type=static", "turbine.blades.scale.stiffness=1",
                              "outputs=[blade1@0.5, blade1.root]",
                              "components.tower.outer_shape.outer_diameter={grid: [0, 1], values: [4, 4]}",
                              "turbine.aerodynamics.tower_influence=false", "turbine.aerodynamics.tower_drag=true"}))
          .series;
  const double thrust = s.at("RtAeroFxh");
  const double drag = 0.5 * 1.225 * 81.0 * 0.6 * 4.0 * 68.2;
  CHECK(1e3 * s.at("RotThrust") == near(thrust, 1e-5));
  CHECK(3.0 * s.at("blade1.root.fx") == near(thrust, 1e-5));
  CHECK(1e3 * s.at("TwrBsFxt") == near(thrust + drag, 1e-5));
  CHECK(1e3 * s.at("TwrBsMyt") == near(70.0 * thrust + 34.1 * drag, 1e-5));
  CHECK(1e3 * s.at("TwrBsMxt") == near(s.at("RtAeroMxh"), 1e-4));
  CHECK(s.at("GenPwr") == near(0.97 * 0.96 * 1e-3 * s.at("RtAeroPwr"), 1e-5));
  // Thrust grows about as the radius does, so the outer half has three quarters of it, less the tip's loss.
  CHECK(s.at("blade1@0.5.fx") / s.at("blade1.root.fx") == near(0.73, 0.05));
}

TEST_CASE("a geared generator swings against the rotor as two discs on a spring do") {
  const Modes modes(small_turbine,
                    plain_turbine({"components.drivetrain.elastic_properties.damping_coefficient=0", "--count", "2"}));
  double blades = 0.0;  // Three blades' inertia about the shaft, from the file's table.
  const Table mass({0, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 1}, {450, 220, 169, 130, 84.6, 55, 23.5, 10});
  for (int k = 0; k < 1000; ++k)
    blades += 3.0 * 0.04 * mass.at((k + 0.5) / 1000).value * std::pow(1.5 + 0.04 * (k + 0.5), 2);
  CHECK(modes.omega(0) == 0.0);
  CHECK(modes.omega(1) == near(std::sqrt(2e8 * (1.0 / (blades + 30000.0) + 1.0 / (70.0 * 90.0 * 90.0))), 1e-3));
}

TEST_CASE("a run starts at the point of the power curve, and stays there") {
  const Folder folder;
  check_refusal(samara({"curve", small_turbine, "--wind", "4:24:6", "-o", folder / "curve"}), 0, {"power (kW)"});
  const Series curve(folder / "curve/power_curve.csv");
  CHECK(curve.at("RotSpeed", 0) == near(8.0, 1e-6));
  CHECK(curve.at("RtTSR", 1) == near(7.5, 0.02));
  for (int row = 0; row < 6; ++row) {
    const Result result =
        run_file(small_turbine, {"--wind", text(curve.at("WindSpeed", row)), "analysis.end=20", "analysis.step=0.04"});
    CHECK(result.series.at("GenPwr", 0) == near(curve.at("GenPwr", row), 1e-3));
    CHECK(mean_of(result.series, "GenPwr", 10.0) ==
          near(row < 2 ? curve.at("GenPwr", row) : 1500.0, row < 2 ? 0.03 : 2e-3));
    CHECK(mean_of(result.series, "BldPitch1", 10.0) == doctest::Approx(curve.at("BldPitch1", row)).epsilon(0.02));
  }
}

TEST_CASE("the controller takes the turbine from light wind to a gale and back, at a step of 0.1 s") {
  const Series s = run_file(small_turbine, {"turbine.wind.speed=[[0, 6], [60, 20], [100, 20], [140, 7]]",
                                            "analysis.end=220", "analysis.step=0.1"})
                       .series;
  CHECK(std::ranges::max(s["RotSpeed"]) < 1.15 * 17.2);
  CHECK(s.at("GenPwr", s.row_at(99.0)) == near(1500.0, 0.01));
  CHECK(s.at("RtTSR") == near(7.5, 0.03));
  CHECK(std::abs(s.at("BldPitch1")) < 1e-6);
}

TEST_CASE("after a lull the wake takes time to catch up") {
  const auto run = [](const std::string& dynamic) {
    // A heavy generator on a rigid shaft holds the speed. At one speed the induced velocity hardly depends on the wind
    // unless the blades stall, so they start in stall, with a weak wake.
    return run_file(small_turbine,
                    optimum_rotor({"turbine.wind.speed=[[1, 20], [1.02, 8]]", "turbine.state=idling", "analysis.end=60",
                                   "components.drivetrain.generator.elastic_properties.inertia.0=1e9",
                                   "components.drivetrain.elastic_properties.spring_constant=0",
                                   "turbine.aerodynamics.dynamic_inflow=" + dynamic}))
        .series;
  };
  const Series lagging = run("true");
  const Series steady = run("false");
  const auto excess = [&](double time) {
    return lagging.at("RtAeroMxh", lagging.row_at(time)) / steady.at("RtAeroMxh", steady.row_at(time)) - 1.0;
  };
  CHECK(excess(0.0) == 0.0);
  CHECK(excess(2.0) > 0.05);
  // At last only the slower of Oye's lags is left. Its time is 1.1 R / ((1 - 1.3 a) U), and this rotor has a near 1/3.
  CHECK(20.0 / std::log(excess(40.0) / excess(60.0)) == near(1.1 * 41.5 / ((1.0 - 1.3 / 3.0) * 8.0), 0.03));
}

TEST_CASE("yawing the nacelle is turning the wind, and a skewed wake yaws the rotor back") {
  const auto moment = [](const Words& options) {
    Words all = plain_turbine({"--wind", "8", "analysis.end=0", "turbine.aerodynamics.tower_influence=false"});
    all.insert(all.end(), options.begin(), options.end());
    return run_file(small_turbine, all).series.at("YawBrMzp");
  };
  CHECK(moment({"turbine.yaw_deg=20"}) == near(moment({"turbine.wind.direction_deg=20"}), 1e-4));
  CHECK(moment({"turbine.yaw_deg=20"}) < moment({"turbine.yaw_deg=20", "turbine.aerodynamics.skew=false"}) - 20.0);
}

TEST_CASE("a turbine parks and idles in a storm, upwind or downwind, with two blades or three") {
  const Series parked =
      run_file(small_turbine, {"--wind", "50", "turbine.state=parked", "turbine.yaw_deg=8", "analysis.end=20"}).series;
  CHECK(parked.at("BldPitch2") == near(90.0, 1e-9));
  CHECK(std::abs(parked.at("GenSpeed")) < 1e-6);
  CHECK(parked.at("TwrBsMyt") == near(parked.at("TwrBsMyt", 0), 0.01));
  const Result idling = run_file(small_turbine, {"--wind", "40", "assembly.rotor_orientation=Downwind",
                                                 "assembly.number_of_blades=2", "analysis.end=20"});
  CHECK(idling.says("idles"));
  CHECK(idling.series.at("GenPwr") == 0.0);
  CHECK(std::abs(idling.series.at("RotSpeed")) < 3.0);
}

TEST_CASE("a turbine gives the same with any solver, on two ranks, and from the model that check writes") {
  const Words options{"--wind",
                      "13",
                      "turbine.wind.shear_exponent=0.2",
                      "components.hub.cone_angle=3",
                      "analysis.end=2",
                      "analysis.tolerance=1e-10"};
  const Series plain = run_file(small_turbine, options).series;
  const Folder folder;
  check_refusal(samara(command_line("check", small_turbine, folder / "", options)), 0, {});
  CHECK(run_file(folder / "model.yaml").series.distance(plain, "B2TipTD", "r") == 0.0);
  CHECK(run_file(folder / "model.yaml", {"--solver", "mumps"}, 2).series.distance(plain, "B2TipTD", "r") < 1e-6);
}

TEST_CASE("the air damps a turbine's flap modes if it is asked to") {
  const Modes dead(small_turbine, {"--wind", "12"});
  const Modes live(small_turbine, {"--wind", "12", "turbine.aerodynamics.in_modes=true"});
  CHECK(dead.omega("rigid 1") == 0.0);
  CHECK(live.omega("rigid 1") == 0.0);
  CHECK(dead.ratio("tower fore-aft 1") == near(0.01, 0.15));
  CHECK(live.ratio("tower fore-aft 1") > 0.04);
  CHECK(live.omega("edge 1 forward whirl") == near(dead.omega("edge 1 forward whirl"), 0.02));
  CHECK(dead.omega("edge 1 forward whirl") - dead.omega("edge 1 backward whirl") == near(2.0 * 17.2 * pi / 30.0, 0.05));
}

}  // namespace samara::test
