// The whole turbine, beside OpenFAST if that is on the PATH.

#include <fmt/format.h>

#include <filesystem>

#include "benchmarks/measure.hpp"

namespace samara::test {

void benchmark_turbine() {
  print_heading("The IEA 15 MW turbine for 60 s at a step of 0.01 s, as whole processes");
  const Folder folder;
  const std::string model = case_path("models/iea15-turbine.yaml");
  if (samara(command_line("run", model, folder / "out", {"analysis.end=0.01"})).status != 0) {
    fmt::print("  skipped, since ROSCO's libdiscon.so is not in LD_LIBRARY_PATH\n");
    return;
  }
  for (const auto& file : std::filesystem::recursive_directory_iterator(case_path("turbine/openfast-deck"))) {
    if (file.is_regular_file())
      folder.write("deck" / file.path().lexically_relative(case_path("turbine/openfast-deck")), read_text(file));
  }
  execute({"sh", "-c",
           "for d in $(echo $LD_LIBRARY_PATH | tr : ' '); do ln -s $d/libdiscon.so $0 && [ -e $0/libdiscon.so ] && "
           "break; rm $0/libdiscon.so; done",
           folder / "deck"});
  for (const int wind : {8, 14}) {
    const double own = process_seconds(command_line("run", model, folder / "out", {"--wind", std::to_string(wind)}));
    print_row(fmt::format("{} m/s: samara", wind), own, "s");
    const Outcome peer = execute({"openfast", folder / fmt::format("deck/iea15-{}ms.fst", wind)});
    if (peer.status != 0) {
      fmt::print("  openfast did not run; is it on the PATH?\n");
      continue;
    }
    print_row(fmt::format("{} m/s: openfast", wind), peer.seconds, "s");
    print_row(fmt::format("{} m/s: times faster", wind), peer.seconds / own, "x", 30.0, true);
  }
  const std::string windio = case_path("windio/IEA-15-240-RWT.yaml");
  for (const char* step : {"0.02", "0.1"})
    print_row(fmt::format("default models at 14 m/s, at a step of {} s", step),
              process_seconds(
                  command_line("run", windio, folder / "out", {"--wind", "14", fmt::format("analysis.step={}", step)})),
              "s");
  print_row("its power curve, 23 winds", process_seconds(command_line("curve", windio, folder / "out", {})), "s");
}

}  // namespace samara::test
