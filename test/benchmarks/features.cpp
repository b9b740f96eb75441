// Each feature through each interface, at two sizes, as whole processes.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "benchmarks/measure.hpp"
#include "support/callers.hpp"
#include "support/models.hpp"

namespace samara::test {
namespace {

/// A hub with spokes that all differ: in direction, length, order (3 to 10), elements (1 to 3) and stations (2 to 30).
std::string star(int spokes, const std::string& rest) {
  Random random(7);
  std::string beams;
  std::string joints;
  for (int k = 0; k < spokes; ++k) {
    const double length = random.between(8.0, 16.0);
    beams += fmt::format(
        "  - name: s{}_\n    axis: [[1, 0, 0], [{}, 0.2, 0], [{}, 0.8, 0.3]]\n    normal: [0, 0, 1]\n    orientation: "
        "{}\n"
        "    order: {}\n    elements: {}\n    damping: 0.002\n    sections:\n",
        k, 0.5 * length, length, text(random.rotation()), random.whole(3, 10), random.whole(1, 3));
    for (int s = 0, stations = random.whole(2, 30); s < stations; ++s) {
      const double at = s / (stations - 1.0);
      const double size = (1.0 - 0.6 * at) * random.between(0.95, 1.05);
      beams += fmt::format(
          "      - {{at: {0}, stiffness: [{1:.4e}, {2:.4e}, {2:.4e}, {3:.4e}, {3:.4e}, {4:.4e}], mass: [{5:.4g}, "
          "{5:.4g}, {5:.4g}, 2, 1, 1]}}\n",
          at, 1e9 * size, 2e8 * size, 4e6 * size, 9e6 * size, 50.0 * size);
    }
    joints += fmt::format("  - {{name: root{0}, type: rigid, between: [hub, s{0}_.root]}}\n", k);
  }
  return "samara: 1\ngravity: [0, 0, -9.81]\nbodies: [{name: hub, position: [0, 0, 0], mass: 500, inertia: [300, 300, "
         "300]}]\nbeams:\n" +
         beams + "joints:\n  - {name: mount, type: rigid, between: [ground, hub]}\n" + joints + rest;
}

std::string turbine(double end) {
  return fmt::format(
      "samara: 1\nturbine: {{windio: '{}', wind: {{speed: 12.5}}, blades: {{order: 9}}}}\nanalysis: {{end: {}}}\n",
      std::filesystem::absolute("tutorials/10-whole-turbine/turbine.yaml").string(), end);
}

/// The spokes' meshes are drawn at random, so some are coarse.
std::string analysis(const std::string& keys) { return "analysis: {mesh_tolerance: 1, " + keys + "}\n"; }

std::string dynamics(double end, const std::string& more = "") {
  return analysis(fmt::format("type: dynamic, step: 0.005, end: {}{}", end, more));
}

std::string batch(int cases) {
  std::vector<double> scales(cases);
  for (int k = 0; k < cases; ++k) scales[k] = 1.0 + 1.0 * k / cases;
  return star(2, dynamics(1.0) +
                     fmt::format("outputs: [mount]\nsweep: {{beams.0.scale.mass: [{}]}}\n", fmt::join(scales, ", ")));
}

struct Feature {
  const char* name;
  std::function<std::string(int)> model;  // For a size of 1 or 10.
  Words command;
  bool follows_a_run = false;
};

std::vector<Feature> features() {
  const auto plain = [](const std::string& rest) {
    return [rest](int size) { return star(30 * size, rest + "outputs: [mount]\n"); };
  };
  const auto long_run = [](int size) { return star(10, dynamics(2.0 * size, ", frame_every: 10")); };
  return {{"Reading 30 beams", plain(""), {"check"}},
          {"Set-up and one step", plain(dynamics(0.005)), {"run"}},
          {"Statics", plain(analysis("type: static")), {"run"}},
          {"Dynamics, 200 steps", plain(dynamics(1.0)), {"run"}},
          {"Ten modes", plain(analysis("type: modes")), {"modes"}},
          {"Turbine, 20 s", [](int size) { return turbine(20.0 * size); }, {"run"}},
          {"Batch of 30 cases", [](int size) { return batch(30 * size); }, {"run"}},
          {"400 steps, 10 beams' outputs", long_run, {"run"}},
          {"The same with VTK", long_run, {"run", "--vtk"}},
          {"Its report", long_run, {"report"}, true},
          {"Its restart at the end", long_run, {"run", "--restart"}, true}};
}

double least_seconds(const std::function<Words(const std::string&)>& command) {
  double least = HUGE_VAL;
  for (int k = 0; k < 3; ++k) {
    const Folder folder;
    const Outcome outcome = execute(command(folder / "results"));
    if (outcome.status != 0) throw std::runtime_error(outcome.output);
    least = std::min(least, outcome.seconds);
  }
  return least;
}

/// The program's seconds and megabytes, and then the seconds of C++, C and Python.
std::vector<double> measure(const Feature& feature, int size) {
  const Folder home;
  const std::string file = home.write("model.yaml", feature.model(size));
  const std::string& verb = feature.command[0];
  if (feature.follows_a_run) static_cast<void>(process_seconds({"run", file, "-q", "-o", home / "earlier"}, 1));
  // What follows the command's name. Only the program has -o in front of the folder.
  const auto with_arguments = [&](Words words, const std::string& folder) {
    if (verb == "report") {
      words.push_back(home / "earlier");
      return words;
    }
    words.insert(words.end(), {file, folder});
    if (words[0] == program()) words.insert(words.end() - 1, "-o");
    words.insert(words.end(), feature.command.begin() + 1, feature.command.end());
    if (words.back() == "--restart") words.push_back(home / "earlier/checkpoint.nc");
    return words;
  };
  const auto seconds_of = [&](const Words& start) {
    return least_seconds([&](const std::string& folder) { return with_arguments(start, folder); });
  };
  const Words own{program(), verb, "-q"};
  std::vector<double> figures{seconds_of(own), execute(with_arguments(own, home / "last")).memory_mb};
  for (const char* caller : {"cpp_commands", "c_commands"}) figures.push_back(seconds_of({built(caller), verb}));
  const bool is_batch = read_text(file).find("sweep:") != std::string::npos;
  if (has_python_module())
    figures.push_back(seconds_of(python_command({"test/callers/commands.py", is_batch ? "sweep" : verb})));
  return figures;
}

}  // namespace

void benchmark_features() {
  print_heading("Whole processes, as given / ten times larger");
  fmt::print("  {:<30}{:>18}{:>18}{:>18}{:>18}{:>18}\n", "", "program, s", "program, MB", "C++, s", "C, s",
             "Python, s");
  for (const Feature& feature : features()) {
    const std::vector<double> small = measure(feature, 1);
    const std::vector<double> large = measure(feature, 10);
    fmt::print("  {:<30}", feature.name);
    for (std::size_t k = 0; k < small.size(); ++k)
      fmt::print("{:>18}", fmt::format("{:.3g} / {:.3g}", small[k], large[k]));
    fmt::print("\n");
    std::fflush(stdout);
  }
}

}  // namespace samara::test
