// Stepping through the library's interfaces beside the program, and whether memory grows.

#include <algorithm>
#include <cmath>

#include "benchmarks/measure.hpp"
#include "support/callers.hpp"

namespace samara::test {
namespace {

const char* const rotor = "tutorials/01-first-rotor/rotor.yaml";
const char* const turbine = "tutorials/10-whole-turbine/turbine.yaml";

double least_seconds(const std::function<Outcome()>& run) {
  double least = HUGE_VAL;
  for (int k = 0; k < 5; ++k) least = std::min(least, number_after(run(), "seconds"));
  return least;
}

/// `changes` has keys and values in turn.
void compare_interfaces(const std::string& title, const std::string& file, const std::string& channel,
                        const Words& changes) {
  Words settings;
  for (std::size_t k = 0; k < changes.size(); k += 2) settings.push_back(changes[k] + "=" + changes[k + 1]);
  double own = HUGE_VAL;
  for (int k = 0; k < 5; ++k) own = std::min(own, run_file(file, settings).numbers.at("/seconds/stepping"));
  const auto command = [&](const std::string& caller) {
    Words words{caller, file, channel};
    words.insert(words.end(), changes.begin(), changes.end());
    return words;
  };
  print_row(title + ", C over the program", least_seconds([&] { return execute(command(built("c_caller"))); }) / own,
            "x", 1.1);
  if (has_python_module())
    print_row(title + ", Python over the program",
              least_seconds([&] { return python(command("test/callers/steps.py")); }) / own, "x", 1.1);
}

}  // namespace

void benchmark_library() {
  print_heading("Stepping through the library, with all channels read after each step");
  compare_interfaces("3 blades", rotor, "shaft.fx", {"analysis.end", "60"});
  compare_interfaces("30 blades", rotor, "shaft.fx", {"beams.0.copies.count", "30"});
  compare_interfaces("turbine", turbine, "GenPwr", {"turbine.wind.speed", "13"});

  print_heading("Memory over many steps");
  const auto memory = [](const char* end) {
    return run_file(rotor, {end, "analysis.output_every=100"}).numbers.at("/peak_memory_mb");
  };
  print_row("a million steps over a hundred thousand", memory("analysis.end=10000") / memory("analysis.end=1000"), "x",
            1.01);
}

}  // namespace samara::test
