// windIO files, wind files, controllers and batches of turbines.

#include <fmt/format.h>

#include "support/modes.hpp"
#include "support/testing.hpp"
#include "support/turbines.hpp"

namespace samara::test {
namespace {

const Words short_run{"analysis.end=4", "analysis.step=0.05", "turbine.tower.damping=0.005"};

Words with(Words options, const Words& more) {
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

Result attempt_windio(const std::string& from, const std::string& to) {
  return attempt(replaced(read_text(small_turbine), from, to), with(short_run, {"--wind", "8"}));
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

TEST_CASE("a DISCON library pitches, brakes and yaws the turbine, and its failure ends the run") {
  const Folder folder;
  const std::string model = turbine_model(fmt::format("wind: {{speed: 8}}, controller: {{library: '{}', input: '{}'}}",
                                                      mock_discon(), folder.write("in", "0.01 0.3 0.02 3")));
  const Result result = attempt(model, short_run, 2);
  check_refusal(result, 2, {"turbine.controller", "t = 3 s", "time is up"});
  const Series& s = result.series;
  CHECK(s.at("Time") == 3.0);
  CHECK(s.at("BldPitch3") == near(0.03 * 180.0 / pi, 1e-5));
  CHECK(s.at("NacYaw") == near(0.06 * 180.0 / pi, 1e-5));
  CHECK(s.at("GenTq") == near(0.3e-3 * std::pow(s.at("GenSpeed", -2) * pi / 30.0, 2), 1e-6));
  check_refusal(attempt(model, {"turbine.controller.library=libnone.so"}), 2, {"libnone.so", "LD_LIBRARY_PATH"});
  check_refusal(attempt(model, {"turbine.controller.function=discon"}), 2, {"no function discon"});
}

TEST_CASE("each case of a batch has its own copy of a library's globals, and its own fatigue loads") {
  const Folder folder;
  folder.write("slow", "0.01 0.3 0 99");
  folder.write("fast", "0.03 0.2 0 99");
  const std::string file = folder.write(
      "model.yaml",
      turbine_model(fmt::format("wind: {{speed: 8}}, controller: {{library: '{}', input: slow}}", mock_discon())) +
          "statistics: {from: 1, exponents: [3]}\nsweep: {turbine.wind.speed: [7, 9], turbine.controller.input: [slow, "
          "fast]}\n");
  check_refusal(samara(command_line("run", file, folder / "batch", with(short_run, {"--chunk", "3"}))), 0, {});
  const Series alone =
      run_file(file, with(short_run, {"turbine.wind.speed=7", "turbine.controller.input=fast"})).series;
  CHECK(Series(folder / "batch/case2/series.csv").distance(alone, "B1TipTD", "r") < 1e-9);
  const Rows index(folder / "batch/index.csv");
  for (int k = 0; k < 4; ++k)
    CHECK(index.at("BldPitch1.last", k) == near((k % 2 == 0 ? 0.04 : 0.12) * 180.0 / pi, 1e-4));
  // A steady rise is half a cycle, here in three seconds.
  CHECK(index.at("BldPitch1.del3", 1) == near(0.09 * 180.0 / pi * std::cbrt(0.5 / 3.0), 1e-4));
  const Rows own(folder / "batch/case2/statistics.csv");
  CHECK(own.text("unit", own.find("channel", "TwrBsMyt")) == "kN-m");
  const Outcome again = samara({"stats", folder / "batch/case2/series.csv", "--from", "1", "--exponents", "3"});
  CHECK(again.says(own.text("del3", own.find("channel", "TwrBsMyt"))));
}

}  // namespace samara::test
