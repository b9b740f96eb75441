// BeamDyn's cases, beside beamdyn_driver if that is on the PATH.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "benchmarks/measure.hpp"

namespace samara::test {

void benchmark_beamdyn() {
  print_heading("BeamDyn cases, as whole processes");
  const std::pair<std::string, double> cases[] = {{"iea15-tip-step", 30.0},   {"iea15-rotating", 30.0},
                                                  {"nrel5mw-rotating", 30.0}, {"swept-gauss-members", 10.0},
                                                  {"iea15-static", 1.0},      {"iea15-multiload-tilted", 1.0}};
  for (const auto& [name, target] : cases) {
    const Folder folder;
    for (const char* file : {"case.inp", "primary.dat", "blade.dat"})
      folder.write(file, read_text(std::filesystem::path(case_path("beamdyn/" + name)) / file));
    const double own = timed([&] { return run_file(folder / "case.inp"); }).process_s;
    print_row(name + ": samara", own, "s");
    const Outcome first = execute({"beamdyn_driver", folder / "case.inp"});
    if (first.status != 0) {
      fmt::print("  beamdyn_driver did not run; is it on the PATH?\n");
      continue;
    }
    const double peer = first.seconds > 2.0
                            ? first.seconds
                            : std::min(first.seconds, execute({"beamdyn_driver", folder / "case.inp"}).seconds);
    print_row(name + ": beamdyn_driver", peer, "s");
    print_row(name + ": times faster", peer / own, "x", target, true);
  }
}

}  // namespace samara::test
