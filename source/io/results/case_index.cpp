#include "io/results/case_index.hpp"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "io/results/output_file.hpp"
#include "io/text/csv.hpp"

namespace samara {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ChannelStatistics, name, mean, deviation, least, most, last, equivalent_loads)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CaseRecord, index, fingerprint, status, message, channels)

namespace {

using nlohmann::json;
constexpr const char* record_file = "case.json";

std::string dumped(const json& value) { return value.dump(-1, ' ', false, json::error_handler_t::replace); }

template <class Visit>
void for_each_cell(const CaseRecord& record, const Visit& visit) {
  for (const ChannelStatistics& own : record.channels) {
    for (const auto& [ending, value] : {std::pair{".mean", own.mean},
                                        {".std", own.deviation},
                                        {".min", own.least},
                                        {".max", own.most},
                                        {".last", own.last}})
      visit(own.name + ending, value);
    for (const auto& [exponent, value] : own.equivalent_loads)
      visit(fmt::format("{}.del{:g}", own.name, exponent), value);
  }
}

}  // namespace

std::string case_name(std::size_t index) { return fmt::format("case{}", index + 1); }

void write_record(const std::filesystem::path& folder, const CaseRecord& record) {
  write_file(folder / record_file, dumped(record) + "\n");
}

void remove_record(const std::filesystem::path& folder) { std::filesystem::remove(folder / record_file); }

std::optional<CaseRecord> read_record(const std::filesystem::path& folder, const std::string& fingerprint) {
  std::ifstream file(folder / record_file);
  if (!file || !std::filesystem::exists(folder / "series.csv")) return std::nullopt;
  try {
    auto record = json::parse(file).get<CaseRecord>();
    return record.fingerprint == fingerprint ? std::optional(std::move(record)) : std::nullopt;
  } catch (const json::exception&) {  // The run was stopped as it wrote the record.
    return std::nullopt;
  }
}

std::string pack_records(const std::vector<CaseRecord>& records) { return dumped(records); }
std::vector<CaseRecord> unpack_records(const std::string& text) {
  return json::parse(text).get<std::vector<CaseRecord>>();
}

void write_index(const std::filesystem::path& file, const Study& study, const std::vector<CaseRecord>& records) {
  OutputFile table(file);
  table.write("case");
  for (const std::string& key : study.keys()) table.write("," + csv_cell(key));
  table.write(",status");
  std::unordered_map<std::string, std::size_t> columns;  // Cases may differ in their channels.
  for (const CaseRecord& record : records) {
    for_each_cell(record, [&](const std::string& name, double /*value*/) {
      if (columns.try_emplace(name, columns.size()).second) table.write("," + csv_cell(name));
    });
  }
  table.write(",message\n");

  for (const CaseRecord& record : records) {
    table.write(case_name(record.index));
    for (const std::string& value : study.values(record.index)) table.write("," + csv_cell(value));
    std::vector<std::string> cells(columns.size(), ",");
    for_each_cell(record,
                  [&](const std::string& name, double value) { cells[columns.at(name)] = fmt::format(",{}", value); });
    table.write(fmt::format(",{}{},{}\n", record.status, fmt::join(cells, ""), csv_cell(record.message)));
  }
  table.flush();
}

}  // namespace samara
