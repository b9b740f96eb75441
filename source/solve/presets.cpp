#include "solve/presets.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "runtime/input_error.hpp"
#include "runtime/petsc.hpp"
#include "runtime/words.hpp"

namespace samara {
namespace {

const std::map<std::string, std::string>& option_files() {
  static const std::map<std::string, std::string> files{
#include "presets.inc"
  };
  return files;
}

const std::string& option_file(const std::string& preset, int ranks) {
  std::vector<std::string> names;
  for (const Preset& known : solver_presets()) names.push_back(known.name);
  if (std::ranges::find(names, preset) == names.end()) {
    throw InputError({.key = "--solver"}, words("there is no solver '", preset, "'; choose one of ", listed(names)));
  }
  const auto parallel = option_files().find(preset + ".parallel");
  return ranks > 1 && parallel != option_files().end() ? parallel->second : option_files().at(preset);
}

}  // namespace

std::vector<Preset> solver_presets() {
  std::vector<Preset> presets;
  for (const auto& [name, text] : option_files()) {
    if (!name.ends_with(".parallel")) presets.push_back({name, text.substr(2, text.find('\n') - 2)});
  }
  std::stable_partition(presets.begin(), presets.end(),
                        [](const Preset& preset) { return preset.name == "condensed"; });
  return presets;
}

std::string direct_preset([[maybe_unused]] std::int64_t blocks) {
  // KLU has the least overhead, and MUMPS the better ordering and dense kernels.
#ifdef PETSC_HAVE_SUITESPARSE
  constexpr std::int64_t most_for_klu = 200;
  if (blocks <= most_for_klu) return "klu";
#endif
  return "mumps";
}

DefaultOptions::DefaultOptions(const std::string& preset, std::string prefix, int ranks)
    : prefix_(std::move(prefix)), solver_name_(preset) {
  std::istringstream file(option_file(preset, ranks));
  const std::string pc = value("pc_type");
  const bool is_own_choice = !(pc + value("ksp_type") + value("pc_factor_mat_solver_type")).empty();
  // A preset's single application of the preconditioner suits only an exact one.
  if (!pc.empty() && pc != "lu" && pc != "cholesky" && pc != "condensed") suggest("ksp_type", "gmres");

  for (std::string line; std::getline(file, line);) {
    std::string name;
    std::string setting;
    std::istringstream(line) >> name >> setting;
    if (name.starts_with('-')) suggest(name.substr(1), setting);
  }

  const std::string package = value("pc_factor_mat_solver_type");
  // PETSc's own LU does not pivot, so it must keep the multipliers after their nodes.
  if (pc == "lu" && (package.empty() || package == "petsc") && ranks == 1)
    suggest("pc_factor_mat_ordering_type", "natural");
  if (is_own_choice)
    solver_name_ = value("ksp_type") + "+" + value("pc_type") +
                   (value("pc_type") == "lu" && !package.empty() ? "+" + package : "");
}

DefaultOptions::~DefaultOptions() {
  for (const std::string& name : inserted_) static_cast<void>(PetscOptionsClearValue(nullptr, name.c_str()));
}

std::string DefaultOptions::value(const std::string& name) const {
  return option_value("-" + prefix_ + name).value_or("");
}

void DefaultOptions::suggest(const std::string& name, const std::string& value) {
  const std::string full = "-" + prefix_ + name;
  if (option_value(full)) return;
  check(PetscOptionsSetValue(nullptr, full.c_str(), value.empty() ? nullptr : value.c_str()));
  inserted_.push_back(full);
}

}  // namespace samara
