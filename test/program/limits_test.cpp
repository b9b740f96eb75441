// Input past the limits of docs/limits.md is refused in little memory and time.

#include <fmt/format.h>

#include <filesystem>

#include "support/beamdyn_files.hpp"
#include "support/testing.hpp"
#include "support/turbines.hpp"

namespace samara::test {
namespace {

const std::string beam = cantilever(1.0, 4, "[9, 9, 9, 1, 1, 1]");

/// With 5 s of processor time and 1 GB of data. AddressSanitizer reserves far more, so there only the time is capped.
Outcome capped(Words arguments) {
#ifdef __SANITIZE_ADDRESS__
  const std::string caps = "ulimit -t 60";
#else
  const std::string caps = "ulimit -t 5 && ulimit -d 1000000";
#endif
  arguments.insert(arguments.begin(), {"sh", "-c", caps + R"( && OPENBLAS_NUM_THREADS=1 exec "$0" "$@")", program()});
  return execute(arguments);
}

void refuses(const std::string& model, const Words& options, const Words& parts) {
  const Folder folder;
  check_refusal(capped(command_line("run", folder.write("model.yaml", model), folder / "out", options)), 2, parts);
  CHECK(!std::filesystem::exists(folder / "out"));
}

std::string repeated(const std::string& part, int count) {
  std::string all;
  for (int k = 0; k < count; ++k) all += part;
  return all;
}

}  // namespace

TEST_CASE("a model that is too large is refused before it is built") {
  refuses(beam, {"beams.0.order=41"}, {"beams.0.order", "to 40"});
  refuses(beam, {"beams.0.elements=2000001"}, {"beams.0.elements", "2000000"});
  refuses(beam, {"beams.0.elements=2000000", "beams.0.order=40"}, {"beams.0", "limit"});
  refuses(beam, {"beams.0.copies={count: 1000001, about: [0, 0, 1]}"}, {"copies.count", "1000000"});
  refuses(beam, {"beams.0.order=40", "beams.0.copies={count: 1000000, about: [0, 0, 1]}"}, {"beams.0", "limit"});
  refuses(beam, {"analysis={type: dynamic, end: 1e300, step: 1e-300}"}, {"analysis.step", "limit"});
  refuses(beam, {"analysis={type: modes, count: 1001}"}, {"analysis.count", "1000"});
  refuses(read_text(small_turbine), {"--wind", "8", "assembly.number_of_blades=33"}, {"number_of_blades", "32"});
}

TEST_CASE("so is a BeamDyn case") {
  const Folder folder;
  const std::string driver = BeamDynFiles().write(folder);
  const auto refuses_case = [&](const Words& options, const Words& parts) {
    check_refusal(capped(command_line("run", driver, folder / "out", options)), 2, parts);
  };
  refuses_case({"station_total=2000000000"}, {"station_total", "100000"});
  refuses_case({"kp_total=2000000000"}, {"kp_total", "100000"});
  refuses_case({"DynamicSolve=T", "DTBeam=1e-15"}, {"DTBeam"});
}

TEST_CASE("a file that is too large is refused unread, by every reader") {
  const Folder folder;
  const auto large = [&](const std::string& name) {
    std::filesystem::resize_file(folder.write(name, ""), std::uintmax_t{3} << 30U);  // A hole takes no space.
    return folder / name;
  };
  for (const Words& command : {Words{"check", large("a.yaml")},
                               {"check", large("a.inp")},
                               {"stats", large("a.outb")},
                               {"check", folder.write("model.yaml", beam), "--cases", large("a.csv")},
                               {"check", small_turbine, "--wind", large("a.wnd")}}) {
    check_refusal(capped(command), 2, {command.back(), "limit of 256 MB"});
  }
  check_refusal(capped({"check", small_turbine, "--wind", large("a.bts")}), 2, {"a.bts", "limit of 1024 MB"});
}

TEST_CASE("tables have limits on their lines, columns and cells") {
  const Folder folder;
  check_refusal(capped({"stats", folder.write("long.csv", repeated(std::string(1000, '\n'), 40'000))}), 2,
                {"long.csv", "limit of 5000000 lines"});
  check_refusal(capped({"stats", folder.write("wide.csv", repeated("1,", 1'100'000))}), 2, {"wide.csv:1", "limit"});
  check_refusal(capped({"stats", folder.write("margin.csv", std::string(900'000, ',') + "1\n")}), 2, {"Time"});
  refuses(beam, {"--cases", folder.write("cases.csv", "analysis.end\n" + repeated("1\n", 1'000'001))},
          {"limit of 1000000 cases"});
  std::string keys = "a";
  for (int k = 0; k < 1000; ++k) keys += fmt::format(",a{}", k);
  refuses(beam, {"--cases", folder.write("keys.csv", keys + "\n1,1\n")}, {"keys.csv:1", "limit of 1000 keys"});
  refuses(beam, {"--cases", folder.write("cells.csv", keys + repeated("\n1,1", 30'000))}, {"limit", "cells"});
}

TEST_CASE("one long line takes no more memory than a few copies of it") {
  const Folder folder;
  const std::string line = repeated(repeated("1 ", 1000), 20'000);
  check_refusal(capped({"check", small_turbine, "--wind", folder.write("a.wnd", line)}), 2, {"a.wnd:1", "8 or 9"});
  BeamDynFiles files;
  files.primary = replaced(files.primary, "END", line);
  check_refusal(capped({"check", files.write(folder)}), 2, {"OutList", "limit of 1000000 channels"});
  refuses("[" + repeated(repeated("1,", 1000), 20'000), {}, {"model.yaml:1", "limit of 4000000 commas"});
}

TEST_CASE("YAML that nests or expands without bound is refused") {
  refuses(beam + "gravity: " + repeated("[", 20'000'000), {}, {"model.yaml:15", "nest deeper"});
  refuses(beam + "gravity:\n" + repeated("- ", 100'000), {}, {"model.yaml:16", "nest deeper"});
  refuses(beam, {"gravity" + repeated(".0", 10'000) + "=1"}, {"--set", "deeper"});
  refuses(beam + "a: &a " + repeated("long", 250'000) + "\nsweep: {gravity: [[" + repeated("*a, ", 10'000) + "]]}\n",
          {}, {"model.yaml:16", "aliases", "limit"});
  std::string merges = "a0: &a0 {a: 1}\n";
  for (int k = 1; k < 30; ++k) merges += fmt::format("a{0}: &a{0} {{<<: [*a{1}, *a{1}, *a{1}, *a{1}]}}\n", k, k - 1);
  refuses(merges, {}, {"aliases", "limit"});
  std::string lists = "a0: &a0 [1, 1, 1, 1]\n";
  for (int k = 1; k < 30; ++k) lists += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", k, k - 1);
  refuses(lists, {}, {"aliases", "limit"});
  refuses(beam + "gravity: " + repeated("[", 500) + repeated("]", 500), {}, {"nest deeper"});
  refuses(beam + "sweep: {" + repeated("a: 1, ", 10'001) + "}", {}, {"model.yaml:15", "keys", "limit of 10000"});
}

TEST_CASE("no command replaces an input, under its own name or through a link") {
  const Folder folder;
  const auto keeps = [&](const std::string& name, const std::string& text, Words command) {
    const std::string file = folder.write(name, text);
    command.insert(command.end(), {"-o", folder / ""});
    check_refusal(samara(command), 2, {"replace this input"});
    CHECK(read_text(file) == text);
    std::filesystem::remove(file);
  };
  keeps("model.yaml", read_text(small_turbine), {"check", folder / "model.yaml", "--wind", "8"});
  keeps("profile.json", beam, {"run", folder / "profile.json", "--profile"});
  const std::string model = folder.write("m.yaml", beam);
  keeps("index.csv", "beams.0.order\n2\n3\n", {"run", model, "--cases", folder / "index.csv"});
  keeps("modes.csv", "0,1\n", {"modes", model, "--set", "loads=[{at: beam.tip, force: [0, 0, 0], factor: modes.csv}]"});
  folder.write("case1/other.csv", "0,1\n");
  keeps("case1/series.csv", "0,1\n",
        {"run", folder.write("loaded.yaml", beam + "loads: [{at: beam.tip, force: [0, 0, 0]}]\n"), "--cases",
         folder.write("c.csv", "loads.0.factor\ncase1/other.csv\ncase1/series.csv\n")});
  std::filesystem::create_symlink(model, folder / "series.csv");
  keeps("m.yaml", beam, {"run", model});
}

}  // namespace samara::test
