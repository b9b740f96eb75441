// Modes and Campbell diagrams.

#include <fmt/format.h>

#include "benchmarks/measure.hpp"
#include "support/models.hpp"

namespace samara::test {

void benchmark_modes() {
  print_heading("Modes, as whole processes; the targets are for a machine whose yardstick is 35 ms");
  const Folder folder;
  const auto seconds = [&](const std::string& file, const Words& options) {
    return process_seconds(command_line("modes", file, folder / "out", options));
  };
  print_row("ten modes of the IEA 15 MW blade", seconds(case_path("models/iea15-blade/IEA-15-240-RWT_BeamDyn.dat"), {}),
            "s", 0.1);
  const std::string tower = folder.write("tower.yaml", rotor_on_tower());
  print_row("Campbell diagram of a rotor on a tower, 25 speeds", seconds(tower, {"--rpm", "0:24:25"}), "s", 2.0);
  print_row("the same for the IEA 15 MW turbine",
            seconds(case_path("windio/IEA-15-240-RWT.yaml"), {"--rpm", "0:12:25"}), "s", 2.0);
  for (const int elements : {100, 1000}) {
    const std::string beam = folder.write("beam.yaml", cantilever(100.0, 4, "[1e9, 4e8, 4e8, 1e8, 1e8, 3e8]"));
    print_row(fmt::format("ten modes of a beam of {} elements", elements),
              seconds(beam, {fmt::format("beams.0.elements={}", elements)}), "s");
  }
  for (const int blades : {30, 300})
    print_row(fmt::format("ten modes of {} equal blades on a free hub", blades),
              seconds(case_path("models/rotor-free.yaml"), {fmt::format("beams.0.copies.count={}", blades)}), "s");
}

}  // namespace samara::test
