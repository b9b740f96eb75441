#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace samara {

/// A value of --solver: a PETSc option file of config/solvers, built into the program.
struct Preset {
  std::string name;
  std::string description;  ///< The file's first line.
};

/// The default comes first. Needs no Session.
[[nodiscard]] std::vector<Preset> solver_presets();

/// The quickest preset that factorises an assembled matrix of this many blocks.
[[nodiscard]] std::string direct_preset(std::int64_t blocks);

/// Options in PETSc's database for as long as this lives. They never replace one that the user has set.
class DefaultOptions {
public:
  /// Those of a preset, with `prefix` before each name. Throws InputError if there is no such preset.
  DefaultOptions(const std::string& preset, std::string prefix, int ranks);
  DefaultOptions(const DefaultOptions&) = delete;
  DefaultOptions& operator=(const DefaultOptions&) = delete;
  ~DefaultOptions();

  /// The value of an option, named without dash or prefix; empty if it is not set.
  [[nodiscard]] std::string value(const std::string& name) const;
  /// The preset's name or, if the user has chosen another method, PETSc's names for that.
  [[nodiscard]] const std::string& solver_name() const { return solver_name_; }
  [[nodiscard]] const std::string& prefix() const { return prefix_; }

private:
  void suggest(const std::string& name, const std::string& value);

  std::string prefix_;
  std::string solver_name_;
  std::vector<std::string> inserted_;
};

}  // namespace samara
