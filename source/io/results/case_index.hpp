#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "io/results/series.hpp"
#include "io/study.hpp"

namespace samara {

/// What became of one case of a batch.
struct CaseRecord {
  std::size_t index = 0;
  std::string fingerprint;
  std::string status;
  std::string message;
  std::vector<ChannelStatistics> channels;
};

[[nodiscard]] std::string case_name(std::size_t index);

/// A case's folder gets its record last of all, so a folder that has one is complete.
void write_record(const std::filesystem::path& folder, const CaseRecord& record);
void remove_record(const std::filesystem::path& folder);
/// Nothing, unless the folder has a whole record with this fingerprint.
[[nodiscard]] std::optional<CaseRecord> read_record(const std::filesystem::path& folder,
                                                    const std::string& fingerprint);

/// As text, to send to another rank.
[[nodiscard]] std::string pack_records(const std::vector<CaseRecord>& records);
[[nodiscard]] std::vector<CaseRecord> unpack_records(const std::string& text);

/// Writes a table with a row for each record: its parameters, status and channel statistics.
void write_index(const std::filesystem::path& file, const Study& study, const std::vector<CaseRecord>& records);

}  // namespace samara
