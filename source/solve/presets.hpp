#pragma once

#include <string>
#include <vector>

namespace samara {

/// A value of --solver: a PETSc option file of config/solvers, built into the program.
struct Preset {
  std::string name;
  std::string description;  ///< The file's first line.
  std::string options;
};

/// The default comes first. Needs no Session.
[[nodiscard]] const std::vector<Preset>& solver_presets();

}  // namespace samara
