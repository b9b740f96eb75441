// Many different cases of one blade.

#include <fmt/format.h>
#include <sched.h>

#include "benchmarks/measure.hpp"
#include "support/models.hpp"

namespace samara::test {
namespace {

/// The step's time is that of one case, with the writing of its rows.
Timing time_cases(int count) {
  Random random(1);
  std::string table = "beams.0.scale.stiffness,beams.0.scale.mass,loads.0.force.2\n";
  for (int k = 0; k < count; ++k)
    table += fmt::format("{},{},{}\n", random.between(0.8, 1.2), random.between(0.8, 1.2), random.between(2e4, 1e5));
  const Folder folder;
  const std::string file = folder.write("cases.csv", table);
  return timed([&] { return run_file(case_path("models/blade-sweep.yaml"), {"--cases", file}); }, 3);
}

}  // namespace

void benchmark_batch() {
  print_heading("Batches of blades that differ in stiffness, mass and load, 500 steps each");
  const int count = uses_gpu() ? 4096 : 256;
  const Timing batch = time_cases(count);
  print_row(fmt::format("{} cases: step of one case", count), 1e3 * batch.step_ms, "us");
  print_row(fmt::format("{} cases: whole process, for each case", count), 1e3 * batch.process_s / count, "ms");
  if (uses_gpu()) return;
  const double blade_ms = time_rotor(300).step_ms / 300.0;
  print_row("256 cases: over one blade of the 300-blade rotor", batch.step_ms / blade_ms, "x", 1.2);

  // Without another core to write the rows. The program inherits this.
  cpu_set_t all;
  cpu_set_t one;
  sched_getaffinity(0, sizeof(all), &all);
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof(one), &one);
  const Timing alone = time_cases(count);
  sched_setaffinity(0, sizeof(all), &all);
  print_row("256 cases on one core: step of one case", 1e3 * alone.step_ms, "us");
  print_row("256 cases on one core: whole process, for each case", 1e3 * alone.process_s / count, "ms");
  print_row("256 cases on one core: over one blade of the rotor", alone.step_ms / blade_ms, "x", 1.2);
}

}  // namespace samara::test
