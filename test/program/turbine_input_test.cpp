// windIO files and wind files.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/testing.hpp"
#include "support/turbines.hpp"

namespace samara::test {
namespace {

const Words short_run{"analysis.end=4", "analysis.step=0.05", "turbine.tower.damping=0.005"};

Result attempt_windio(const std::string& from, const std::string& to) {
  return attempt(replaced(read_text(small_turbine), from, to), with(short_run, {"--wind", "8"}));
}

Result steady(const Words& options) {
  return run_file(small_turbine, with({"turbine.wind.speed=8", "analysis.end=0"}, options));
}

}  // namespace

TEST_CASE("windIO's grouped control block means the same as its flat one") {
  const std::string flat = replaced(read_text(small_turbine), "max_pitch_rate: 8.0", "max_pitch_rate: 0.1");
  const std::string grouped = flat.substr(0, flat.find("\ncontrol:")) + R"(
control:
  torque: {VS_minspd: 8, VS_maxspd: 17.2, tsr: 7.5}
  pitch: {min_pitch: 0, max_pitch: 90, max_pitch_rate: 0.1}
)" + flat.substr(flat.find("  pitch_actuator_frequency"));
  const Words options = with(short_run, {"--wind", "15", "turbine.rpm=19"});
  CHECK(run(grouped, options).series["BldPitch1"] == run(flat, options).series["BldPitch1"]);
  check_refusal(attempt_windio("optimal_tsr: 7.5", "optimal_tsr: !include ratio.yaml"), 2, {"!include"});
}

TEST_CASE("what a windIO file lacks, or cannot mean, is named") {
  check_refusal(attempt_file(small_turbine), 2, {"needs wind", "--wind"});
  check_refusal(samara({"check", small_turbine, "--set", "turbine.controller.frequncy=1"}), 2, {"frequncy"});
  check_refusal(attempt_windio("windIO_version: \"2.0\"", "windIO_version: 1.0"), 2,
                {":3: windIO_version", "windio_converter"});
  check_refusal(attempt("components: {blade: {outer_shape_bem: {chord: 1}}}\n"), 2, {"version 1", "windio_converter"});
  check_refusal(attempt_windio("{mass: 15000, ", "{"), 2, {"components.hub.elastic_properties", "--set"});
  check_refusal(attempt_windio("mass: 52000", "mass: -1"), 2, {"drivetrain.elastic_properties.mass", "zero or more"});
  check_refusal(attempt_windio("mass: [450, ", "mass: [0, "), 2, {"inertia_matrix at 0", "above zero"});
  check_refusal(attempt_windio("mass: [450, ", "mass: ["), 2, {"inertia_matrix.mass", "7 values for 8 points"});
  check_refusal(attempt_windio("0.8, 0.9, 1]\n          K11", "0.8, 0.9, 40]\n          K11"), 2,
                {"stiffness_matrix.grid", "between 0 and 1"});
  check_refusal(attempt_windio("thickness: {grid: [0, 1]", "thickness: {grid: [0, 0.5]"), 2,
                {"thickness.grid", "whole length"});
  check_refusal(attempt_windio("[0.026, 0.012]", "[26, 12]"), 2, {"tower.structure", "thicker than the radius"});
  check_refusal(attempt_windio("cone_angle: 2.5", "cone_angle: 2.5\n    cone_angle: 4"), 2,
                {"hub.cone_angle", "twice"});
  check_refusal(attempt_windio("cut_out_wind_speed: 25.0", "cut_out_wind_speed: 2.5"), 2, {"cut_out", "above"});
  check_refusal(attempt_windio("K55:", "K56:"), 2, {"stiffness_matrix.K55", "missing"});
  check_refusal(attempt_windio("{name: thick, spanwise", "{name: thicker, spanwise"), 2,
                {"airfoils.1.name", "no such airfoil"});
  check_refusal(attempt_windio("cl: {grid: [-180, 180]", "cl: {grid: [-3.1416, 3.1416]"), 2, {"in degrees"});
  check_refusal(attempt_windio("values: [0, 68.2]", "values: [0, 30]"), 2, {"hits the ground"});
  check_refusal(attempt_windio("  yaw:", "  no_yaw:"), 0, {"yaw system weighs nothing", "clamped at its base"});
  check_refusal(attempt(turbine_model("wind: {speed: 8}, controller: clever")), 2,
                {"turbine.controller", "builtin, discon"});
  check_refusal(attempt(turbine_model("wind: {speed: 8}, aerodynamics: {unstedy: true}")), 2, {"unsteady"});
}

TEST_CASE("a change to a windIO file that would do nothing is refused") {
  for (const std::string key :
       {"components.hub.cone_angel", "components.drivetrain.generator.elastic_properties.mass", "control.torque.tsr"})
    check_refusal(attempt_file(small_turbine, {"--wind", "8", key + "=3"}), 2, {key, "would do nothing"});
  check_refusal(attempt(turbine_model("changes: {components.hub.cd: 1}")), 2,
                {"model.yaml:2: turbine.changes.components.hub.cd"});
  check_refusal(attempt(turbine_model("changes: {components.hub.elastic_properties: {mass: -1}}")), 2,
                {"turbine.yaml (as set): components.hub.elastic_properties.mass"});
}

TEST_CASE("the blades go below neither the fine pitch, its table, nor the hardware's limit") {
  const std::string table = "control.min_pitch_table={wind_speed: [0, 16], min_pitch: [-1, -1]}";
  CHECK(steady({table, "control.fine_pitch=null"}).series.at("BldPitch1") == near(-1.0, 1e-9));
  CHECK(steady({table, "control.fine_pitch=2"}).series.at("BldPitch1") == near(2.0, 1e-9));
  CHECK(steady({"control.min_pitch_limit=1"}).series.at("BldPitch1") == near(1.0, 1e-9));
}

TEST_CASE("without a tip speed ratio the best is found, and a vacuum has no need of one") {
  CHECK(steady({"control.optimal_tsr=null"}).series.at("RtAeroCp") >= 0.999 * steady({}).series.at("RtAeroCp"));
  const Series vacuum =
      steady({"control.optimal_tsr=null", "turbine.aerodynamics.density=0", "analysis.end=0.1"}).series;
  CHECK(vacuum.at("RotSpeed") == near(vacuum.at("RotSpeed", 0), 1e-3));
}

TEST_CASE("a tapered tower has the stiffness and mass of its wall, however few points describe it") {
  const Result result =
      run(turbine_model("wind: {speed: 0}, tower: {order: 8}") + "loads: [{at: tower.tip, force: [1000, 0, 0]}]\n",
          {"gravity=[0, 0, 0]", "analysis.end=0", "turbine.state=parked",
           "components.tower.outer_shape.outer_diameter={grid: [0, 1], values: [4.3, 2.6]}"});
  double mass = 0.0;
  double flexibility = 0.0;
  for (int k = 0; k < 1000; ++k) {
    const double along = (k + 0.5) / 1000;
    const double outer = std::lerp(4.3, 2.6, along);
    const double inner = outer - 2.0 * std::lerp(0.026, 0.012, along);
    const double area = pi / 4.0 * (outer * outer - inner * inner);
    mass += 0.0682 * 1.07 * 7850.0 * area;
    flexibility += 0.0682 / 2.1e11 *
                   (std::pow(68.2 * (1.0 - along), 2) / (pi / 64.0 * (std::pow(outer, 4) - std::pow(inner, 4))) +
                    2.6 / (0.5 * area));
  }
  CHECK(result.numbers.at("/mass_kg/tower") == near(mass, 1e-3));
  CHECK(result.series.at("TTDspFA") == near(1000.0 * flexibility, 5e-3));
}

TEST_CASE("a blade keeps its twist between the stations of its sections") {
  const auto deflection = [](int points) {
    const auto uniform = [&](double value) { return std::vector(points, value); };
    std::vector<double> grid(points);
    for (int k = 0; k < points; ++k) grid[k] = k / (points - 1.0);
    return steady({"components.blade.outer_shape.twist={grid: [0, 0.5, 1], values: [0, 20, 0]}",
                   fmt::format("components.blade.structure.elastic_properties={{stiffness_matrix: {{grid: {0}, K11: "
                               "{1}, K22: {1}, K33: {1}, K44: {1}, K55: {2}, K66: {2}}}, inertia_matrix: {{grid: {0}, "
                               "mass: {3}, i_edge: {3}, i_flap: {3}}}}}",
                               grid, uniform(4e9), uniform(4e8), uniform(50.0))})
        .series.vector("B1TipTD", -1, "r");
  };
  CHECK(norm(deflection(2) - deflection(3)) < 1e-9);
}

TEST_CASE("the hub starts at the rotor's azimuth") {
  // A quarter turn takes a centre of mass from 0.1 m towards the first blade to 0.1 m along -y.
  const Series s = steady(plain_turbine({"components.hub.elastic_properties.location=[0, 0, 0.1]",
                                         "turbine.azimuth_deg=90", "outputs=[hub]"}))
                       .series;
  CHECK(norm(s.vector("hub.") - Vec3{-3.8, -0.1, 70.0}) < 1e-3);
}

TEST_CASE("the wind at the hub, and not at the reference height, decides whether a turbine idles") {
  const auto power = [](const std::string& speed) {
    return steady({"turbine.wind={height: 10, shear_exponent: 0.2, speed: " + speed + "}"}).series.at("GenPwr");
  };
  CHECK(power("3.5") > 50.0);
  CHECK(power("20") == 0.0);
}

TEST_CASE("the model that check writes finds its tables from its own folder, and is not turned by a key") {
  const Folder folder;
  folder.write("gust.csv", "0,9\n1,10\n");
  const std::string file =
      folder.write("m.yaml", turbine_model("wind: {speed: gust.csv}, yaw_deg: 10, azimuth_deg: 200") +
                                 "loads: [{at: nacelle, force: [1, 0, 0], factor: {file: gust.csv}}]\n");
  check_refusal(samara(command_line("check", file, folder / "out", {"analysis.end=0"})), 0, {});
  CHECK(run_file(folder / "out/model.yaml").series.at("Wind1VelX") == 9.0);
  for (const std::string key : {"turbine.yaw_deg", "turbine.azimuth_deg"})
    check_refusal(attempt_file(folder / "out/model.yaml", {key + "=20"}), 2, {key, "does not turn it"});
}

TEST_CASE("a blade's channels are in the root's axes, whichever way its own beam is drawn") {
  const Folder folder;
  check_refusal(
      samara(command_line("check", small_turbine, folder / "", plain_turbine({"--wind", "8", "analysis.end=0"}))), 0,
      {});
  const auto root_force = [&](const std::string& drawn) {
    return run_file(folder / "model.yaml",
                    {"beams.0={name: blade, root: [-3.8, 0, 71.5], normal: [0, 1, 0], " + drawn +
                     ", sections: [{stiffness: [1e10, 1e10, 1e10, 1e10, 1e10, 1e10], mass: [100, 100, 100, 2, 1, 1]}], "
                     "copies: {count: 3, about: [1, 0, 0], through: [0, 0, 70]}}"})
        .series.vector("B1RootF", -1, "r");
  };
  const Vec3 upright = root_force("axis: [[0, 0, 0], [0, 0, 40]]");
  CHECK(upright.z > upright.x);
  CHECK(norm(root_force("axis: [[0, 0, 0], [40, 0, 0]], orientation: {about: [0, 1, 0], angle_deg: -90}") - upright) <
        1e-6 * norm(upright));
}

TEST_CASE("a uniform wind file gives the wind that its columns say") {
  const Folder folder;
  const std::string clean =
      "! time speed direction vertical hshear vshear linear gust\n0 8 350 1 0 0.2 0 0\n4 10 10 1 0 0.2 0 2\n";
  const Series s =
      run_file(small_turbine, with(short_run, {"--wind", folder.write("it's a.wnd", clean), "turbine.wind.height=35"}))
          .series;
  const double speed = 8.5 * std::pow(2.0, 0.2) + 0.5;
  CHECK(s.at("Wind1VelX", 20) == near(speed * std::cos(5.0 * pi / 180.0), 1e-9));
  CHECK(s.at("Wind1VelY", 20) == near(speed * std::sin(5.0 * pi / 180.0), 1e-9));
  CHECK(s.at("Wind1VelZ", 20) == near(1.0, 1e-9));
  const std::string saved =
      "\xEF\xBB\xBFTime,Speed,Dir,V,H,E,L,G\r\n0,8.0D0,350,1,0,0.2,0,0\r\n\r\n4\t10\t10\t1\t0\t.2\t0\t2 ! end\r\n";
  CHECK(run_file(small_turbine, with(short_run, {"--wind", folder.write("b.hh", saved), "turbine.wind.height=35"}))
            .series["B1RootMyr"] == s["B1RootMyr"]);
  check_refusal(attempt_file(small_turbine, {"--wind", folder.write("c.wnd", replaced(clean, "4 10", "0 10"))}), 2,
                {"c.wnd:3: time"});
  check_refusal(attempt_file(small_turbine, {"--wind", folder.write("d.wnd", replaced(clean, "0.2", "0,2 1"))}), 2,
                {"d.wnd:2", "decimal points"});
}

TEST_CASE("a TurbSim field gives the run of the uniform wind that it was made from") {
  const Folder folder;
  const Series uniform =
      run_file(small_turbine, with(short_run, {"--wind", folder.write("a.wnd", "0 10 0 0.5 0.1 0 0.2 0\n"),
                                               "turbine.wind.length=100"}))
          .series;
  const auto sheared = [](double /*time*/, double y, double z) {
    return Vec3{10.0 + 0.01 * y + 0.02 * (z - 70.0), 0.0, 0.5};
  };
  const Series field =
      run_file(small_turbine, with(short_run, {"--wind", folder.write("a.bts", wind_field(4, true, sheared))})).series;
  CHECK(field.distance(uniform, "B1TipTD", "r") < 1e-5);
  CHECK(field.at("TwrBsFxt") == near(uniform.at("TwrBsFxt"), 1e-4));

  // The hub is 3.8 m upwind of the tower, and so meets the field 0.38 s sooner.
  const auto rising = [](double time, double /*y*/, double /*z*/) { return Vec3{10.0 + 0.1 * time, -1.0, 0.0}; };
  for (const bool is_periodic : {true, false}) {
    const Series s =
        run_file(small_turbine, with(short_run, {"--wind", folder.write("b.BTS", wind_field(24, is_periodic, rising))}))
            .series;
    CHECK(norm(Vec3{s.at("Wind1VelX"), s.at("Wind1VelY"), s.at("Wind1VelZ")} - rising(4.38, 0.0, 0.0)) < 1e-9);
  }
  check_refusal(attempt_file(small_turbine, {"--wind", folder / "b.BTS"}), 2, {"not periodic", "analysis.end"});
  check_refusal(
      attempt_file(small_turbine, {"--wind", folder / "a.bts", "components.tower.reference_axis.z.values.1=90"}), 2,
      {"covers it"});
  check_refusal(
      attempt_file(small_turbine, {"--wind", folder.write("cut.bts", wind_field(4, true, sheared).substr(0, 900))}), 2,
      {"cut.bts", "cut short"});
}

}  // namespace samara::test
