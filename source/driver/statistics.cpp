#include <fmt/format.h>

#include "driver/commands.hpp"
#include "io/results/result_file.hpp"

namespace samara {

ExitStatus statistics_command(const Options& options) {
  const NumberTable table = read_result_file(options.model);
  if (options.statistics.from > table.columns[0].back())
    throw InputError({.key = "--from"},
                     fmt::format("the file ends at {:g} s; give an earlier time", table.columns[0].back()));
  std::vector<double> values(table.columns.size() - 1);
  Tally tally(values.size(), options.statistics);
  for (std::size_t row = 0; row < table.columns[0].size(); ++row) {
    for (std::size_t c = 0; c < values.size(); ++c) values[c] = table.columns[c + 1][row];
    tally.add(table.columns[0][row], values);
  }
  fmt::print("{}", statistics_table(tally.statistics({table.names.begin() + 1, table.names.end()}), {}));
  return done;
}

}  // namespace samara
