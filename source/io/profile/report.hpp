#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/job.hpp"
#include "runtime/profile.hpp"

namespace samara {

/// A profile as bytes, to send to another rank.
[[nodiscard]] std::string pack_profile(const Profile& profile);

struct ProfileFiles {
  std::filesystem::path text;
  std::filesystem::path graph;
  std::filesystem::path json;
  std::filesystem::path trace;
};

/// Throws InputError if one is an input of the job.
[[nodiscard]] ProfileFiles profile_files(const Job& job, const std::filesystem::path& folder);

/// Writes the files from all ranks' packed profiles, and returns the text. That and the graph leave out branches below
/// `threshold` percent of the run.
std::string write_profile(const std::vector<std::string>& ranks, double threshold, const ProfileFiles& files);

}  // namespace samara
