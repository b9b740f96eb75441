#include "benchmarks/measure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

namespace samara::test {

Timing timed(const std::function<Result()>& run, int repeats) {
  Timing best{1e300, 1e300, 1e300, 1e300};
  for (int k = 0; k < repeats; ++k) {
    const Result result = run();
    best = {std::min(best.step_ms, 1e3 * result.numbers.at("/seconds/stepping") / result.numbers.at("/steps")),
            std::min(best.setup_s, result.numbers.at("/seconds/setup")), std::min(best.process_s, result.seconds),
            std::min(best.memory_mb, result.numbers.at("/peak_memory_mb"))};
  }
  return best;
}

double process_seconds(const Words& arguments, int repeats) {
  double least = 1e300;
  for (int k = 0; k < repeats; ++k) {
    const Outcome outcome = samara(arguments);
    if (outcome.status != 0) throw std::runtime_error(outcome.output);
    least = std::min(least, outcome.seconds);
  }
  return least;
}

void print_heading(const std::string& title) { fmt::print("\n{}\n", title); }

void print_row(const std::string& what, double value, const char* unit, double limit, bool is_floor) {
  const bool is_met = is_floor ? value >= limit : value <= limit;
  fmt::print("  {:<62}{:>10.4g} {:<4} target {} {:<8.3g}{}\n", what, value, unit, is_floor ? ">=" : "<=", limit,
             is_met ? "met" : "MISSED");
  std::fflush(stdout);
}

void print_row(const std::string& what, double value, const char* unit) {
  fmt::print("  {:<62}{:>10.4g} {}\n", what, value, unit);
}

Timing time_rotor(int blades, const Words& options, int ranks, const std::string& file) {
  Words all = options;
  all.push_back(fmt::format("beams.0.copies.count={}", blades));
  return timed([&] { return run_file(case_path("models/" + file), all, ranks); },
               blades > 3000 ? 1 : (blades > 300 ? 3 : 5));
}

bool uses_gpu() {
  const Outcome version = samara({"--version"});
  return version.says("Cuda") || version.says("HIP") || version.says("SYCL");
}

}  // namespace samara::test
