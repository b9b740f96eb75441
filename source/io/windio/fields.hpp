#pragma once

// What the parts of the windIO reader share.

#include <numbers>
#include <vector>

#include "io/windio/design.hpp"

namespace samara::windio {

using yaml::Entry;

constexpr double degree = std::numbers::pi / 180.0;

/// Left empty or null, a key counts as absent.
[[nodiscard]] bool is_given(const Entry& entry);

/// The entry at a dotted path below `from`; an absent one if any step is absent or empty.
[[nodiscard]] Entry at(const Entry& from, const std::string& path);
/// The same, but it must be there. `what` says what it is.
[[nodiscard]] Entry needed(const Entry& from, const std::string& path, const std::string& what);

[[nodiscard]] std::vector<double> numbers_of(const Entry& list);

/// `values` over `grid`. Points of the grid that coincide make a jump.
[[nodiscard]] Table table_of(const Entry& grid, const Entry& values, double unit = 1.0);
/// The same over a beam's length, so that the grid lies between 0 and 1.
[[nodiscard]] Table table_along(const Entry& grid, const Entry& values, double unit = 1.0);
/// Of a map with the keys grid and values. Its grid runs from 0 to 1, or is a single point.
[[nodiscard]] Table distribution(const Entry& entry, double unit = 1.0);

[[nodiscard]] BeamDesign read_blade(const Entry& blade);
[[nodiscard]] BeamDesign read_tower(const Entry& top, std::vector<std::string>& notes);
[[nodiscard]] Strips read_blade_strips(const Entry& top, const Design& design, int count);
[[nodiscard]] Strips read_tower_strips(const Entry& shape, const BeamDesign& tower);

}  // namespace samara::windio
