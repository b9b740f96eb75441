#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/job.hpp"

namespace samara {

/// An input file, which is a samara model or a BeamDyn driver file, and the cases that a sweep or a table makes of it.
/// All of it throws InputError, and what is const may be called from several threads.
class Study {
public:
  /// `overrides` are the KEY=VALUE texts of --set. `table` is a CSV file of cases, or empty. The overrides hold in
  /// every case, and a key that they set is not swept, unless `table_wins`. `text` is YAML that stands for the file's
  /// contents.
  explicit Study(const std::filesystem::path& file, const std::vector<std::string>& overrides = {},
                 const std::filesystem::path& table = {}, const std::optional<std::string>& text = {},
                 bool table_wins = false);
  ~Study();

  [[nodiscard]] bool is_batch() const { return !keys().empty(); }
  [[nodiscard]] std::size_t cases() const;
  /// What differs between the cases.
  [[nodiscard]] const std::vector<std::string>& keys() const;
  [[nodiscard]] std::vector<std::string> values(std::size_t index) const;
  [[nodiscard]] Job job(std::size_t index = 0) const;
  /// Changes whenever a value or a file that `job` was made from does.
  [[nodiscard]] std::size_t fingerprint(std::size_t index, const Job& job) const;

  /// See identity.hpp.
  [[nodiscard]] std::string identity(const Job& job) const;
  [[nodiscard]] std::string format_1_identity(const Job& job) const;

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace samara
