#pragma once

// A profile for people to read. Branches below `threshold` percent of the run are left out.

#include <string>

#include "io/profile/merged.hpp"

namespace samara::profile {

[[nodiscard]] std::string as_text(const Merged& profile, double threshold);
/// The top-down tree, for Graphviz.
[[nodiscard]] std::string as_graph(const Merged& profile, double threshold);

}  // namespace samara::profile
