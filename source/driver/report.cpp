#include <fmt/format.h>

#include "driver/commands.hpp"
#include "io/report/report.hpp"
#include "io/results/vtk.hpp"

namespace samara {

ExitStatus report_command(const Options& options) {
  const std::filesystem::path page = write_report(options.model);
  if (!options.quiet) fmt::print("Open {} in a browser.\n", page.string());
  if (!options.vtk) return done;
  const std::size_t pictures = write_vtk_series(options.model);
  if (!options.quiet)
    fmt::print("Open {} in ParaView; it has {} times.\n", (options.model / "motion.pvd").string(), pictures);
  return done;
}

}  // namespace samara
