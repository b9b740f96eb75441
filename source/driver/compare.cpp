#include <fmt/format.h>

#include <algorithm>

#include "driver/commands.hpp"
#include "io/results/result_file.hpp"

namespace samara {
namespace {

constexpr std::size_t most_lines = 10;

void print_comparison(const Comparison& comparison, std::ptrdiff_t differing) {
  fmt::print("{:<28}{:>14}{:>12}{:>14}{:>14}\n", "worst channels", "difference", "at time", "rms", "allowed");
  for (std::size_t k = 0; k < std::min(comparison.channels.size(), most_lines); ++k) {
    const Comparison::Channel& channel = comparison.channels[k];
    fmt::print("{:<28}{:>14.4g}{:>12.6g}{:>14.4g}{:>14.4g}  {}\n", channel.name, channel.difference, channel.time,
               channel.rms, channel.allowed, channel.passes() ? "ok" : "DIFFERS");
  }
  const std::vector<std::string>& unmatched = comparison.unmatched;
  if (!unmatched.empty()) {
    fmt::print("In one file only, and not compared: {}{}\n",
               fmt::join(std::span(unmatched).first(std::min(unmatched.size(), most_lines)), ", "),
               unmatched.size() > most_lines ? " and more" : "");
  }
  fmt::print("{} of {} channels differ, compared at {} times.\n", differing, comparison.channels.size(),
             comparison.times);
}

}  // namespace

ExitStatus compare_command(const Options& options) {
  const NumberTable result = read_result_file(options.model);
  const NumberTable reference = read_result_file(options.reference);
  const Comparison comparison = compare(result, reference, options.tolerance, options.last_only);
  const auto differing =
      std::ranges::count_if(comparison.channels, [](const Comparison::Channel& channel) { return !channel.passes(); });
  const bool lacks_times = comparison.times == 0 || !(comparison.covers_span || options.overlap_only);
  if (!options.quiet) print_comparison(comparison, differing);
  if (comparison.channels.empty()) fmt::print(stderr, "samara: the files have no channel in common\n");
  if (lacks_times) {
    fmt::print(stderr,
               "samara: the files cover different times, {:g} to {:g} and {:g} to {:g}; --overlap compares what both "
               "cover, and --last their last rows\n",
               result.columns[0].front(), result.columns[0].back(), reference.columns[0].front(),
               reference.columns[0].back());
  }
  return differing > 0 || comparison.channels.empty() || lacks_times ? failed : done;
}

}  // namespace samara
