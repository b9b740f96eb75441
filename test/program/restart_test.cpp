#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <utility>

#include "runtime/bytes.hpp"
#include "support/beamdyn_files.hpp"
#include "support/testing.hpp"
#include "support/turbines.hpp"

namespace samara::test {
namespace {

namespace fs = std::filesystem;

/// A model, and folders of its results.
struct Runs {
  explicit Runs(const std::string& model, Words settings = {})
      : file(folder.write("model.yaml", model)), options(std::move(settings)) {}

  [[nodiscard]] Words command(const std::string& name, double end, const Words& more = {}) const {
    return command_line("run", file, folder / name, with(with(options, {end_key + "=" + text(end)}), more));
  }
  [[nodiscard]] Words from(const std::string& name) const { return {"--restart", folder / (name + "/checkpoint.nc")}; }
  void run(const std::string& name, double end, const Words& more = {}, int ranks = 0) const {
    const Outcome outcome = samara(command(name, end, more), ranks);
    REQUIRE_MESSAGE(outcome.status == 0, outcome.output);
  }
  [[nodiscard]] Series series(const std::string& name) const { return Series(folder / (name + "/series.csv")); }
  [[nodiscard]] std::map<std::string, std::string> files(const std::string& name) const {
    std::map<std::string, std::string> all;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / name))
      all[entry.path().filename().string()] = read_text(entry);
    return all;
  }

  /// All files but the summary, which has timings.
  void check_same(const std::string& name, const std::string& other, const Words& but = {}) const {
    auto own = files(name);
    auto others = files(other);
    CHECK(own.size() == others.size());
    for (const std::string& left_out : with(but, {"summary.json"})) own.erase(left_out);
    for (const auto& entry : own) CHECK_MESSAGE((entry.second == others[entry.first]), entry.first);
  }

  void check_resumes(double pause, double end) const {
    for (const int ranks : {0, 2}) {
      CAPTURE(ranks);
      run("whole", end, {}, ranks);
      run("parts", pause, {}, ranks);
      run("parts", end, from("parts"), ranks);
      check_same("whole", "parts", {"checkpoint.nc"});
      for (const char* count : {"/steps", "/newton_iterations", "/factorizations"})
        CHECK(collect({}, folder / "parts").numbers.at(count) == collect({}, folder / "whole").numbers.at(count));
    }
  }

  /// Runs without end, until `action` of the shell ends it. That starts once there is a checkpoint.
  [[nodiscard]] Outcome run_until(const std::string& name, const std::string& action) const {
    const std::string script =
        R"("$@" & while [ ! -e "$0" ] && kill -0 $!; do sleep 0.01; done; )" + action + "; wait $!";
    return execute(with({"sh", "-c", script, folder / (name + "/checkpoint.nc"), program()},
                        command(name, 1e4, {"analysis.checkpoint_every=0.3"})));
  }

  Folder folder;
  std::string file;
  Words options;
  std::string end_key = "analysis.end";
};

const Words coarse_turbine{"analysis.step=0.05", "turbine.tower.damping=0.005"};

std::string with_mock_discon(const Folder& folder, const std::string& keys) {
  return turbine_model(fmt::format("wind: {{speed: 8}}, controller: {{library: '{}', input: '{}', {}}}", mock_discon(),
                                   folder.write("in", "0.01 0.3 0.02 100"), keys));
}

}  // namespace

TEST_CASE("a rotor resumes to the bit, with its statistics and thinned rows") {
  Runs(free_rotor() + "statistics: {from: 0.2}\n", {"analysis.output_every=3"}).check_resumes(0.47, 1.0);
}

TEST_CASE("a model with every kind of joint, modal damping and tables resumes to the bit") {
  Runs(random_model(3)).check_resumes(0.066, 0.15);
}

TEST_CASE("a BeamDyn case resumes to the bit") {
  Runs runs("", {"DynamicSolve=True", "TipLoad(1)=3000", "Gy=-9.81", "RootVel(4)=2"});
  runs.file = BeamDynFiles().write(runs.folder);
  runs.end_key = "t_final";
  runs.check_resumes(0.33, 1.0);
}

TEST_CASE("a turbine with the built-in controller resumes to the bit in a turbulent field") {
  Runs runs(turbine_model("wind: {file: wind.bts}"), coarse_turbine);
  Random random(1);
  runs.folder.write("wind.bts", wind_field(16, true, [&](double, double, double) {
                      return Vec3{13.0, 0.0, 0.0} + random.vector(3.0);
                    }));
  runs.check_resumes(1.65, 4.0);
}

TEST_CASE("a DISCON library resumes to the bit") {
  const Folder folder;
  SUBCASE("by being told all again, even if it cannot save itself") {
    Runs(with_mock_discon(folder, "function: FORGETFUL"), coarse_turbine).check_resumes(0.85, 2.0);
  }
  SUBCASE("by its own calls to save and restore") {
    Runs(with_mock_discon(folder, "remembered_steps: 5"), coarse_turbine).check_resumes(0.85, 2.0);
  }
}

TEST_CASE("a DISCON library that has saved nothing is named at once, and not resumed") {
  const Folder folder;
  const Runs runs(with_mock_discon(folder, "function: FORGETFUL, remembered_steps: 5"), coarse_turbine);
  check_refusal(samara(runs.command("out", 0.5)), 0, {"cannot be resumed", "remembered_steps"});
  const auto before = runs.files("out");
  check_refusal(samara(runs.command("out", 1.0, runs.from("out"))), 2, {"no state of this library"});
  CHECK((runs.files("out") == before));
}

TEST_CASE("a run resumes on other ranks and with another solver, to the solver's tolerance") {
  // The solvers iterate differently. At the default tolerance each leaves 5e-5 in the momentum, and at this one 4e-7.
  const Runs runs(random_model(4), {"analysis.tolerance=1e-11"});
  runs.run("whole", 0.15);
  runs.run("first", 0.05, {}, 1);
  runs.run("second", 0.1, runs.from("first"), 3);
  runs.run("third", 0.15, with(runs.from("second"), {"--solver", "mumps"}), 1);
  CHECK(runs.series("first").rows() == 26);
  for (const char* place : {"a.tip.", "c.tip.", "weight.", "momentum.p", "momentum.l"})
    CHECK(runs.series("third").distance(runs.series("whole"), place) < 1e-6);
}

TEST_CASE("a run resumes from its start, from its end, and many times over; checkpoints do not change it") {
  const Runs runs(free_rotor());
  runs.run("whole", 0.3, {"analysis.checkpoint_every=none"});
  CHECK(!fs::exists(runs.folder / "whole/checkpoint.nc"));
  runs.run("parts", 0.0);
  for (const double end : {0.01, 0.02, 0.02, 0.17, 0.3})
    runs.run("parts", end, with(runs.from("parts"), {"analysis.checkpoint_every=0.01"}));
  fs::remove(runs.folder / "parts/checkpoint.nc");
  runs.check_same("whole", "parts");
}

TEST_CASE("a checkpoint that does not fit is refused by name, and destroys nothing") {
  const Runs runs(free_rotor());
  runs.run("out", 0.2);
  const std::string path = runs.folder / "out/checkpoint.nc";
  const std::string good = read_text(path);
  const auto check_refused = [&](const std::string& bytes, const Words& options, const Words& complaint) {
    runs.folder.write("out/checkpoint.nc", bytes);
    const auto before = runs.files("out");
    check_refusal(samara(runs.command("out", 1.0, with(runs.from("out"), options))), 2, complaint);
    CHECK((runs.files("out") == before));
  };
  for (const std::size_t size : {std::size_t{0}, std::size_t{9}, good.size() / 2, good.size() - 16, good.size() - 1})
    check_refused(good.substr(0, size), {}, {path, "cut short"});
  for (std::size_t part = 0; part <= 8; ++part) {
    std::string bytes = good;
    char& byte = bytes[part * (good.size() - 1) / 8];
    byte = static_cast<char>(byte ^ (1 << (part % 8)));
    check_refused(bytes, {}, {path, "corrupt"});
  }
  check_refused(runs.files("out").at("series.nc"), {}, {path, "is none"});

  // The attribute's name is padded to 20 bytes, and its type and length follow. The seal is made anew.
  std::string later = good.substr(0, good.size() - 16);
  later[later.find("samara_checkpoint") + 28] = '3';
  const std::uint64_t sum = checksum(later);
  append_bytes(later += "samara 1", sum);
  check_refused(later, {}, {path, "format 3", "newer release"});

  check_refused(good, {"analysis.step=0.02"}, {path, "the model has changed", ": analysis.step was 0.01 and is 0.02."});
  check_refused(good, {"beams.0.order=7", "beams.0.damping=0.0041"}, {"beams.0.order was", "and is 0.0041"});
  check_refused(good, {"beams.0.sections.0.mass.3=99"}, {"beams.0.sections has changed"});
  check_refusal(attempt_file(small_turbine, {"--wind", "9", "--restart", path}), 2, {"another model, " + runs.file});
  check_refused(good, {"analysis.end=0.1"}, {path, "beyond the end"});
  check_refused(good, {"outputs=[hub]"}, {"series.csv", "other channels"});
  runs.folder.write("out/series.csv", replaced(runs.files("out").at("series.csv"), "\n0.1,", "\n0.1;"));
  check_refused(good, {}, {"series.csv:12", "has been changed"});
  check_refusal(samara(runs.command("out", 1.0, runs.from("none")), 2), 2, {"none/checkpoint.nc", "cannot read"});
}

TEST_CASE("a checkpoint names the file that has changed, and allows a later end in a driver file") {
  Runs runs("", {"DynamicSolve=True"});
  runs.end_key = "t_final";
  BeamDynFiles files;
  runs.file = files.write(runs.folder);
  runs.run("out", 0.1);
  const std::string driver = read_text(runs.file);
  const std::size_t end = driver.find("t_final");
  std::ofstream(runs.file) << driver.substr(0, driver.rfind('\n', end)) << "\r\n7.5 T_FINAL" << driver.substr(end + 7);
  runs.run("out", 0.15, runs.from("out"));
  runs.folder.write("blade.dat", replaced(files.blade, "0.001 0.002", "0.002 0.002"));
  check_refusal(samara(runs.command("out", 0.2, runs.from("out"))), 2,
                {"checkpoint.nc", "the file blade.dat has changed"});
}

TEST_CASE("a checkpoint knows its wind field") {
  const Runs runs(turbine_model("wind: {file: wind.bts}"), coarse_turbine);
  const auto write_field = [&](double gust) {
    runs.folder.write("wind.bts", wind_field(4, true, [&](double time, double, double) {
                        return Vec3{time > 1.0 ? gust : 10.0, 0.0, 0.0};
                      }));
  };
  write_field(11.0);
  runs.run("out", 0.05);
  write_field(12.0);
  check_refusal(samara(runs.command("out", 0.1, runs.from("out"))), 2, {"the file wind.bts has changed"});
}

TEST_CASE("a checkpoint of the first format still refuses a model that has changed") {
  check_refusal(attempt_file("test/stored/format-1/model.yaml",
                             {"--restart", "test/stored/format-1/checkpoint.nc", "analysis.step=0.02"}),
                2, {"the model has changed"});
}

TEST_CASE("a resumed run makes the most of the results beside its checkpoint") {
  const Runs runs(free_rotor());
  runs.run("whole", 0.4);
  runs.run("out", 0.2);
  SUBCASE("if an earlier attempt was killed as it copied them") {
    for (const std::string name : {"out/series.csv", "out/frames.nc"}) {
      fs::copy(runs.folder / name, runs.folder / (name + ".earlier"));
      fs::resize_file(runs.folder / name, 10);
    }
    check_refusal(samara(runs.command("out", 0.4, with(runs.from("out"), {"outputs=[hub]"}))), 2, {"other channels"});
    runs.run("out", 0.4, runs.from("out"));
    runs.check_same("whole", "out", {"checkpoint.nc"});
  }
  SUBCASE("if the frames are damaged, and the last row is unfinished") {
    fs::resize_file(runs.folder / "out/frames.nc", 100);
    std::ofstream(runs.folder / "out/series.csv", std::ios::app) << "0.21,1.5";
    check_refusal(samara(runs.command("out", 0.4, runs.from("out"))), 0, {"frames.nc is damaged"});
    runs.check_same("whole", "out", {"checkpoint.nc", "frames.nc"});
  }
  SUBCASE("if it wants no more frames") {
    const std::string frames = runs.files("out").at("frames.nc");
    runs.run("out", 0.4, with(runs.from("out"), {"analysis.frame_every=none"}));
    CHECK((runs.files("out").at("frames.nc") == frames));
  }
  SUBCASE("if it has other outputs, in another folder") {
    runs.run("other", 0.4, with(runs.from("out"), {"outputs=[blade1.tip]"}));
    CHECK(runs.series("other").at("Time", 0) == 0.2);
    CHECK(runs.series("other").at("blade1.tip.ux") == runs.series("whole").at("blade1.tip.ux"));
  }
}

TEST_CASE("a run that SIGTERM or SIGINT stops resumes to the bit") {
  const Runs runs(free_rotor(), {"analysis.frame_every=10"});
  // `timeout` sends its signal twice.
  for (const auto& way : {std::pair{"kill -TERM $!; kill -TERM $!", 143}, {"kill -INT $!", 130}}) {
    fs::remove_all(runs.folder / "out");
    const Result stopped = collect(runs.run_until("out", way.first), runs.folder / "out");
    check_refusal(stopped, way.second, {"stopped at t =", "--restart"});
    CHECK(stopped.texts.at("/status") == "interrupted");
    CHECK(stopped.series.at("Time") == near(stopped.numbers.at("/time"), 1e-12));
    const double end = stopped.series.at("Time") + 0.5;
    runs.run("out", end, runs.from("out"));
    runs.run("whole", end);
    runs.check_same("whole", "out", {"checkpoint.nc"});
  }
}

TEST_CASE("a run that SIGKILL ends leaves its results readable, and resumes to the bit") {
  const Runs runs(free_rotor(), {"analysis.frame_every=10"});
  CHECK(runs.run_until("out", "sleep 0.03; kill -KILL $!").status == 137);
  check_refusal(samara({"report", runs.folder / "out"}), 0, {});
  fs::remove(runs.folder / "out/report.html");
  CHECK(read_text(runs.folder / "out/summary.json").find("running") != std::string::npos);
  const std::string rows = read_text(runs.folder / "out/series.csv");
  const double last = std::stod(rows.substr(rows.rfind('\n', rows.rfind('\n') - 1)));
  CHECK(last >= 0.3);
  runs.run("out", last + 0.5, runs.from("out"));
  runs.run("whole", last + 0.5);
  runs.check_same("whole", "out", {"checkpoint.nc"});
}

}  // namespace samara::test
