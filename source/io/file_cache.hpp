#pragma once

#include <cstdint>
#include <map>
#include <mutex>

#include "io/beamdyn/primary_file.hpp"
#include "io/windio/design.hpp"

namespace samara {

/// Reads the large files that models name once, for any number of cases and threads.
class FileCache {
public:
  beamdyn::PrimaryFiles primary_files;

  /// Only the last is kept.
  [[nodiscard]] std::shared_ptr<const windio::Design> design(const yaml::Tree& tree, const std::filesystem::path& file,
                                                             int strips);
  [[nodiscard]] yaml::Tree tree(const std::filesystem::path& file, const Location& named_at, Inputs& inputs);
  /// It is kept for as long as a model uses it.
  [[nodiscard]] std::shared_ptr<const WindField> wind_field(const std::filesystem::path& file, const Location& named_at,
                                                            Inputs& inputs);
  /// Of a file's contents, whatever its line ends. A wind field that a model uses is not read again for it.
  [[nodiscard]] std::uint64_t checksum_of(const std::filesystem::path& file);

private:
  std::mutex mutex_;
  std::map<std::filesystem::path, yaml::Tree> trees_;
  yaml::Tree designed_;
  std::shared_ptr<const windio::Design> design_;
  std::map<std::filesystem::path, std::weak_ptr<const WindField>> fields_;
  std::map<std::filesystem::path, std::uint64_t> checksums_;
};

}  // namespace samara
