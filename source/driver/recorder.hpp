#pragma once

#include <future>
#include <span>
#include <vector>

#include "driver/commands.hpp"
#include "io/results/series.hpp"
#include "turbine/plant.hpp"

namespace samara {

/// Takes a simulation's rows to its members' files. Samples wait as numbers for up to a second, and then helper threads
/// turn them into text, member by member; beside a GPU, while the run goes on.
class Recorder {
public:
  /// `writers` has one for each job on the rank that writes, and none on the others.
  Recorder(Plant& plant, std::span<const Job> jobs, std::span<SeriesWriter> writers);

  /// Collective. Takes the rows that members have reached since the last call, if their jobs want them.
  void record();
  /// Returns once all rows are in the files.
  void flush();

private:
  struct Page {
    std::vector<double> samples;
    std::vector<double> times;  ///< For each sample and member; NaN for no row.
  };

  void turn_page();
  void write(Page& page) const;

  Plant& plant_;
  const Simulation& simulation_;
  std::span<const Job> jobs_;
  std::span<SeriesWriter> writers_;
  std::size_t page_rows_;
  std::vector<std::int64_t> seen_steps_;
  Page open_;
  Page closed_;
  Clock::time_point turned_ = Clock::now();
  bool writes_in_background_ = build_info().uses_gpu;
  std::future<void> writing_;  // Last, so that it ends before what it uses.
};

}  // namespace samara
