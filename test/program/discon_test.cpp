// Controllers in DISCON libraries. Their checkpoints are in restart_test.cpp.

#include <fmt/format.h>

#include "support/modes.hpp"
#include "support/testing.hpp"
#include "support/turbines.hpp"

namespace samara::test {
namespace {

const Words short_run{"analysis.end=4", "analysis.step=0.05", "turbine.tower.damping=0.005"};

/// Two steps under a library that sets records as `demands` lists them. The records that it got are in controller.out.
Result probe(const Folder& folder, const std::string& demands, const Words& options = {}) {
  folder.write("in", demands);
  const std::string model = turbine_model(
      fmt::format("wind: {{speed: 8}}, controller: {{library: '{}', function: PROBE, input: in}}", mock_discon()));
  return collect(samara(command_line("run", folder.write("model.yaml", model), folder / "out",
                                     with({"analysis.end=0.04"}, options))),
                 folder / "out");
}

}  // namespace

TEST_CASE("a DISCON library is told the air, the best torque, its last demand and the weight on the shaft") {
  const Folder folder;
  const Result result =
      probe(folder, "45 0.011",
            plain_turbine({"gravity=[0, 0, -10]", "turbine.azimuth_deg=40", "control.fine_pitch=0.5",
                           "turbine.pitch_actuator.frequency=5", "turbine.wind.speed=[[0, 8], [10, 8], [20, 12]]",
                           "turbine.aerodynamics={density: 1.1, tower_influence: false}"}));
  const Series records(folder / "out/controller.out");
  CHECK(records.at("r3") == near(0.02, 1e-6));
  CHECK(records.at("r11", 0) == near(0.5 * pi / 180.0, 1e-6));
  CHECK(records.at("r11", 1) == near(0.011, 1e-6));
  // Below rated speed the run starts on the curve of the best torque.
  CHECK(records.at("r16") * std::pow(records.at("r20", 0), 2) == near(1e3 * result.series.at("GenTq", 0), 1e-4));
  CHECK(records.at("r61") == 3.0);
  CHECK(records.at("r66") == 1001.0);
  CHECK(records.at("r95") == near(1.1, 1e-6));
  CHECK(records.at("r96") == near(9.0, 1e-6));
  const double weight = 10.0 * (15000.0 + 3.0 * result.numbers.at("/mass_kg/blade1"));
  CHECK(std::abs(records.at("r111", 0)) < 1e-3 * weight);
  CHECK(records.at("r112", 0) == near(-weight, 1e-3));
}

TEST_CASE("a demand that samara cannot follow ends the run, or is named once") {
  for (const std::string demands : {"102 4 41 1e5", "36 1", "36 16 107 1e3", "35 2", "55 1", "56 1"})
    check_refusal(probe(Folder(), demands), 2, {"t = 0 s", "record " + demands.substr(0, demands.find(' '))});
  check_refusal(probe(Folder(), "42 0 43 0.1 44 0", {"assembly.number_of_blades=4"}), 2, {"records 42 to 44"});
  const Result result = probe(Folder(), "36 16 41 1e5 121 2 2818 1");
  check_refusal(result, 0, {"record 41", "yaw torque", "record 121", "record 2818"});
  CHECK(result.output.find("record 41") == result.output.rfind("record 41"));
}

TEST_CASE("the generator's efficiency comes from a library's input, also from the default one") {
  const Folder folder;
  folder.write("DISCON.IN", "! VS_GenEff is in percent\r\n80.0  ! VS_GenEff - of the generator\r\n");
  const std::string file =
      folder.write("model.yaml", turbine_model("wind: {speed: 8}, controller: {library: libdiscon.so}"));
  Words command = command_line("run", file, folder / "out", {"analysis.end=0"});
  command.insert(command.begin(), {"env", "-C", folder / "", program()});
  const Series s = collect(execute(command), folder / "out").series;
  CHECK(s.at("GenPwr") == near(0.8 * s.at("GenTq") * s.at("GenSpeed") * pi / 30.0, 1e-9));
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
