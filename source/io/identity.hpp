#pragma once

// What a checkpoint knows of its model. An identity is a text with a line for each setting, list or file: its name, a
// tab, and its value or a checksum. It leaves out what a resumed run may change, and is alike in every release.

#include <map>
#include <span>
#include <string>

#include "io/file_cache.hpp"

namespace samara {

/// All that a job is made from.
struct Ingredients {
  const yaml::Node* tree;                               ///< Of a samara model;
  const std::map<std::string, std::string>& overrides;  ///< or else of a BeamDyn case, whose driver file comes first.
  std::span<const std::filesystem::path> files;
};

[[nodiscard]] std::string identity_of(const Ingredients& model, FileCache& cache);
/// The one checksum that a checkpoint of format 1 holds instead. It reads all files again.
[[nodiscard]] std::string format_1_identity_of(const Ingredients& model);

/// Names the first few differences, as in "analysis.step was 0.01 and is 0.02".
[[nodiscard]] std::string changes_between(const std::string& earlier, const std::string& identity);

}  // namespace samara
