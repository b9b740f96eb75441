// The program's commands, as calls.

#include "driver/commands.hpp"

#include <fmt/format.h>

#include "api/scope.hpp"
#include "io/limits.hpp"
#include "runtime/shared_library.hpp"

namespace samara::api {
namespace {

namespace fs = std::filesystem;

/// No rank returns before the files are whole.
void wait_for_files() { static_cast<void>(Communicator::world().max(0.0)); }

/// `choose` adds the command's own options.
template <class Choose>
fs::path solve(const std::string& command, const Model& model, const fs::path& folder, const Settings& settings,
               const Choose& choose) {
  const Scope scope(settings);
  return scope.call([&] {
    if (folder.empty()) throw InputError({.key = "folder"}, "name a folder for the results");
    Options options = scope.options_for(model);
    options.command = command;
    options.output = folder;
    choose(options);
    const Ending ending = (command == "curve" ? curve_command : run_command)(options, Clock::now());
    wait_for_files();
    fs::path table = folder / ending.table;
    if (ending.status == done) return table;
    if (ending.status > signalled) throw Error(Error::Code::interrupted, ending.message);
    if (ending.table == "index.csv")
      throw Error(Error::Code::failed_cases, fmt::format("some cases have failed; see {}", table.string()));
    throw Error(static_cast<Error::Code>(ending.status), ending.message);
  });
}

}  // namespace

fs::path run(const Model& model, const fs::path& folder, const Settings& settings, const fs::path& cases) {
  return solve("run", model, folder, settings, [&](Options& options) { options.cases = cases; });
}

fs::path restart(const Model& model, const fs::path& folder, const fs::path& checkpoint, const Settings& settings) {
  return solve("run", model, folder, settings, [&](Options& options) {
    if (checkpoint.empty()) throw InputError({.key = "checkpoint"}, "name the checkpoint.nc of an earlier run");
    options.restart = checkpoint;
  });
}

fs::path modes(const Model& model, const fs::path& folder, const Settings& settings, int count,
               const std::string& rpm) {
  return solve("modes", model, folder, settings, [&](Options& options) {
    if (count != 0) options.count = whole_number(count, 1, limits::modes, {.key = "count"});
    if (!rpm.empty()) options.modes.speeds = rotor_speeds(rpm, {.key = "rpm"});
  });
}

fs::path curve(const Model& model, const fs::path& folder, const Settings& settings, const std::string& winds) {
  return solve("curve", model, folder, settings, [&](Options& options) {
    if (!winds.empty()) options.winds = parse_range(winds, {.key = "winds"});
  });
}

void check(const Model& model, const fs::path& folder, const Settings& settings, const fs::path& cases) {
  const Scope scope(settings);
  scope.call([&] {
    Options options = scope.options_for(model);
    options.output = folder;
    options.cases = cases;
    static_cast<void>(check_command(options));
    wait_for_files();
  });
}

void report(const fs::path& folder, bool vtk) try {
  if (folder.empty()) throw InputError({.key = "folder"}, "name the folder of a run's results");
  static_cast<void>(report_command({.model = folder, .vtk = vtk, .quiet = true}));
} catch (...) {
  rethrow_as_error();
}

void load_plugin(const fs::path& library, const Settings& settings) {
  Scope(settings).call([&] { samara::load_plugin(library.string()); });
}

std::string version() { return build_info().version; }

}  // namespace samara::api
