#pragma once

#include <functional>
#include <string>

#include "support/program.hpp"

namespace samara::test {

/// The least of several runs, since other work on the machine only ever adds time.
struct Timing {
  double step_ms = 0.0;
  double setup_s = 0.0;
  double process_s = 0.0;
  double memory_mb = 0.0;
};
[[nodiscard]] Timing timed(const std::function<Result()>& run, int repeats = 5);

/// The least wall time of a command that must succeed.
[[nodiscard]] double process_seconds(const Words& arguments, int repeats = 3);

void print_heading(const std::string& title);
/// `limit` is the most that `value` should be or, if `is_floor`, the least.
void print_row(const std::string& what, double value, const char* unit, double limit, bool is_floor = false);
void print_row(const std::string& what, double value, const char* unit);

/// The reference rotor with this many blades.
[[nodiscard]] Timing time_rotor(int blades, const Words& options = {}, int ranks = 0,
                                const std::string& file = "rotor.yaml");
[[nodiscard]] bool uses_gpu();

void benchmark_rotor();
void benchmark_beamdyn();
void benchmark_scaling();
void benchmark_parallel();
void benchmark_batch();
void benchmark_modes();
void benchmark_turbine();
void benchmark_library();
void benchmark_features();

}  // namespace samara::test
