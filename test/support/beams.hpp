#pragma once

// Settings for a model that `cantilever` has made.

#include <fmt/format.h>

#include <string>
#include <utility>
#include <vector>

#include "support/models.hpp"
#include "support/program.hpp"

namespace samara::test {

/// For a test in which the mesh is meant to be coarse.
constexpr const char* any_mesh = "analysis.mesh_tolerance=1000";

/// Its length, bending stiffness and mass are one.
inline std::string unit_beam() {
  return cantilever(1.0, 10, "[1e6, 1e6, 1e6, 1, 1, 1]", "[1, 1, 1, 2e-4, 1e-4, 1e-4]");
}

/// Gives that beam stations, each with a stiffness in bending and torsion.
inline std::string sections(const std::vector<std::pair<double, double>>& stations) {
  std::string list;
  for (const auto& [at, bending] : stations) {
    list += fmt::format("{{at: {0}, stiffness: [1e6, 1e6, 1e6, {1}, {1}, {1}], mass: [1, 1, 1, 2e-4, 1e-4, 1e-4]}}, ",
                        at, bending);
  }
  return "beams.0.sections=[" + list + "]";
}

inline std::string tip_load(const Vec3& force, const Vec3& moment = {}) {
  return "loads=[{at: beam.tip, force: " + text(force) + ", moment: " + text(moment) + "}]";
}

/// `more`, and a mesh for the first beam.
inline Words meshed(int elements, int order, Words more = {}) {
  more.insert(more.end(), {"beams.0.elements=" + text(elements), "beams.0.order=" + text(order)});
  return more;
}

}  // namespace samara::test
