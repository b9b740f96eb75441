#include <fmt/format.h>

#include <cstdio>
#include <exception>
#include <new>

#include "cli/parse.hpp"
#include "driver/commands.hpp"
#include "runtime/shared_library.hpp"
#include "solve/presets.hpp"

namespace samara {
namespace {

void print_version() {
  const BuildInfo build = build_info();
  fmt::print("samara {}\nback end: {}, SIMD width {}\nKokkos {}, PETSc {}, {}\n", build.version, build.backend,
             build.simd_width, build.kokkos, build.petsc, build.mpi);
}

void print_solvers() {
  for (const Preset& preset : solver_presets()) fmt::print("{:<14}{}\n", preset.name, preset.description);
}

ExitStatus report(const InputError& error, bool speaks) {
  if (speaks) fmt::print(stderr, "samara: {}\n", error.what());
  return bad_input;
}

/// Unwinding destroys PETSc's objects, which is collective. So an exception that only this rank knows of is never
/// caught: it ends up here with the stack as it was.
[[noreturn]] void end_all_ranks() {
  try {
    if (const std::exception_ptr exception = std::current_exception()) std::rethrow_exception(exception);
  } catch (const std::bad_alloc&) {
    std::fputs("samara: out of memory; use fewer elements, or more machines\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "samara: %s\n", error.what());
  }
  std::fflush(nullptr);
  abort_world(failed);
}

ExitStatus in_session(const Options& options, Clock::time_point started) {
  const Session session(options.petsc);
  try {
    for (const std::string& plugin : options.plugins) load_plugin(plugin);
    if (options.command == "curve") return curve_command(options, started).status;
    return options.command == "check" ? check_command(options) : run_command(options, started).status;
  } catch (const InputError& error) {
    return report(error, Communicator::world().rank() == 0);
  }
}

ExitStatus run_program(const std::vector<std::string>& words) {
  const Clock::time_point started = Clock::now();
  const bool speaks = launched_rank() == 0;
  try {
    const Options options = parse_options(words);
    if (options.command == "compare") return speaks ? compare_command(options) : done;
    if (options.command == "report") return speaks ? report_command(options) : done;
    if (options.command == "stats") return speaks ? statistics_command(options) : done;
    if (!options.model.empty()) return in_session(options, started);
    if (speaks && options.wants_help) {
      fmt::print("{}", help_text());
    } else if (speaks) {
      options.wants_version ? print_version() : print_solvers();
    }
    return done;
  } catch (const InputError& error) {
    return report(error, speaks);
  }
}

}  // namespace
}  // namespace samara

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): see end_all_ranks.
  std::set_terminate(samara::end_all_ranks);
  return samara::run_program({argv + 1, argv + argc});
}
