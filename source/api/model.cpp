// Models, and the commands that take one as a whole.

#include <fmt/format.h>

#include "api/scope.hpp"
#include "io/limits.hpp"
#include "runtime/shared_library.hpp"

namespace samara::api {
namespace {

void run_or_throw(Options options, const std::filesystem::path& folder) {
  if (folder.empty()) throw InputError({.key = "folder"}, "name a folder for the results");
  options.output = folder;
  const Ending ending = run_command(options, Clock::now());
  static_cast<void>(Communicator::world().max(0.0));  // No rank returns before the files are whole.
  if (ending.status == done) return;
  throw Error(ending.status > signalled ? Error::Code::interrupted : static_cast<Error::Code>(ending.status),
              ending.message.empty() ? fmt::format("some cases have failed; see {}", (folder / "index.csv").string())
                                     : ending.message);
}

}  // namespace

Model Model::load(const std::filesystem::path& file) {
  std::error_code error;
  Model model;
  model.file_ = std::filesystem::absolute(file, error);
  if (!std::filesystem::is_regular_file(model.file_, error))
    throw Error(Error::Code::bad_input, file.string() + ": there is no such file; check the path");
  return model;
}

Model Model::parse(std::string text) {
  std::error_code error;
  Model model;
  model.file_ = std::filesystem::absolute("model", error);
  model.text_ = std::move(text);
  return model;
}

Model& Model::set(const std::string& key, const std::string& value) {
  changes_.push_back(key + "=" + value);
  return *this;
}

Model& Model::set(const std::string& key, double value) { return set(key, fmt::format("{}", value)); }

void run(const Model& model, const std::filesystem::path& folder, const Settings& settings,
         const std::filesystem::path& cases) {
  const Scope scope(settings);
  Options options = scope.options_for(model);
  options.command = "run";
  options.cases = cases;
  scope.call([&] { run_or_throw(options, folder); });
}

void modes(const Model& model, const std::filesystem::path& folder, const Settings& settings, int count,
           const std::string& rpm) {
  const Scope scope(settings);
  Options options = scope.options_for(model);
  options.command = "modes";
  scope.call([&] {
    if (count != 0) options.count = whole_number(count, 1, limits::modes, {.key = "count"});
    if (!rpm.empty()) options.modes.speeds = rotor_speeds(rpm, {.key = "rpm"});
    run_or_throw(options, folder);
  });
}

void load_plugin(const std::filesystem::path& library, const Settings& settings) {
  Scope(settings).call([&] { samara::load_plugin(library.string()); });
}

std::string version() { return build_info().version; }

}  // namespace samara::api
