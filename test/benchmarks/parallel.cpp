// Ranks and threads.

#include <fmt/format.h>

#include "benchmarks/measure.hpp"
#include "support/models.hpp"

namespace samara::test {

void benchmark_parallel() {
  print_heading("Rotor of 3000 blades in parallel");
  setenv("OMP_NUM_THREADS", "1", 1);
  const Timing one = time_rotor(3000, {}, 1);
  const Timing two = time_rotor(3000, {}, 2);
  print_row("2 ranks: times faster than 1", one.step_ms / two.step_ms, "x", 1.8, true);
  print_row("1 rank: memory", one.memory_mb, "MB");
  print_row("2 ranks: memory of each", two.memory_mb, "MB");
  for (const int blades : {4, 10, 30, 300})
    print_row(fmt::format("{} blades on 2 ranks: times faster than 1", blades),
              time_rotor(blades, {}, 1).step_ms / time_rotor(blades, {}, 2).step_ms, "x");
  const auto long_beam = [](int ranks) {
    const Words settings{"beams.0.elements=20000", "gravity=[0, 0, -9.81]",
                         "analysis={type: dynamic, step: 0.01, end: 0.2}"};
    return timed(
               [&] {
                 return run(cantilever(100.0, 2, "[1e10, 4e9, 4e9, 1e9, 1e9, 2e9]", "[100, 100, 100, 20, 10, 10]"),
                            settings, ranks);
               },
               3)
        .step_ms;
  };
  print_row("one beam of 20000 elements on 2 ranks: times faster than 1", long_beam(1) / long_beam(2), "x");

  if (samara({"--version"}).says("OpenMP")) {
    for (const int blades : {4, 10, 30, 300, 3000}) {
      setenv("OMP_NUM_THREADS", "1", 1);
      const double alone = time_rotor(blades).step_ms;
      setenv("OMP_NUM_THREADS", "2", 1);
      const std::string what = fmt::format("{} blades on 2 threads: times faster than 1", blades);
      blades == 3000 ? print_row(what, alone / time_rotor(blades).step_ms, "x", 1.8, true)
                     : print_row(what, alone / time_rotor(blades).step_ms, "x");
    }
  }
  unsetenv("OMP_NUM_THREADS");
}

}  // namespace samara::test
