#pragma once

#include <string>

#include "support/program.hpp"

namespace samara::test {

/// A small BeamDyn case, in the layout of an OpenFAST release from 3 to 5. The blade is straight, uniform and 10 m
/// long. In the file's axes its stiffness is diag(4e7, 5e7, 1e9, 8e6, 2e6, 1e6), and it weighs 20 kg/m. The case is
/// static and has no loads; --set gives it others.
struct BeamDynFiles {
  explicit BeamDynFiles(int release = 5);

  /// Returns the driver file's path.
  [[nodiscard]] std::string write(const Folder& folder) const;
  [[nodiscard]] Result attempt(const Words& options = {}) const;

  std::string driver;
  std::string primary;
  std::string blade;
};

}  // namespace samara::test
