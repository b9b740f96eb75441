#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "runtime/profile.hpp"

namespace samara {

/// A profile as bytes, to send to another rank.
[[nodiscard]] std::string pack_profile(const Profile& profile);

/// Writes profile.txt, profile.json, profile.dot and trace.json from all ranks' packed profiles, and returns the first.
/// The text and the graph leave out branches below `threshold` percent of the run.
std::string write_profile(const std::vector<std::string>& ranks, double threshold, const std::filesystem::path& folder);

}  // namespace samara
