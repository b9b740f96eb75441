#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <numeric>

#include "driver/commands.hpp"
#include "io/results/result_file.hpp"

namespace samara {
namespace {

/// In the order of the patterns, and each once.
std::vector<std::size_t> chosen_columns(const NumberTable& table, const std::vector<std::string>& patterns) {
  std::vector<std::size_t> columns(patterns.empty() ? table.names.size() - 1 : 0);
  std::iota(columns.begin(), columns.end(), 1);
  std::vector<bool> is_taken(table.names.size());
  for (const std::string& pattern : patterns) {
    bool has_match = false;
    for (std::size_t c = 1; c < table.names.size(); ++c) {
      if (table.names[c] != pattern && fnmatch(pattern.c_str(), table.names[c].c_str(), FNM_CASEFOLD) != 0) continue;
      if (!is_taken[c]) columns.push_back(c);
      is_taken[c] = has_match = true;
    }
    if (!has_match)
      throw InputError({table.file, 0, "--channels"},
                       fmt::format("there is no channel {}.{} Without --channels, all are listed", in_quotes(pattern),
                                   suggestion(pattern, {table.names.begin() + 1, table.names.end()})));
  }
  return columns;
}

}  // namespace

ExitStatus statistics_command(const Options& options) {
  const NumberTable table = read_result_file(options.model);
  const std::vector<double>& times = table.columns[0];
  if (options.statistics.from > times.back())
    throw InputError({.key = "--from"}, fmt::format("the file ends at {:g} s; give an earlier time", times.back()));
  const std::vector<std::size_t> columns = chosen_columns(table, options.channels);
  std::vector<double> values(columns.size());
  Tally tally(columns.size(), options.statistics);
  for (std::size_t row = 0; row < times.size(); ++row) {
    std::ranges::transform(columns, values.begin(), [&](std::size_t c) { return table.columns[c][row]; });
    tally.add(times[row], values);
  }
  std::vector<std::string> names(columns.size());
  std::ranges::transform(columns, names.begin(), [&](std::size_t c) { return table.names[c]; });
  fmt::print("{}", statistics_table(tally.statistics(names), {}));
  return done;
}

}  // namespace samara
