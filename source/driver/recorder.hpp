#pragma once

#include <future>
#include <span>
#include <vector>

#include "driver/commands.hpp"
#include "io/results/series.hpp"
#include "runtime/pinned.hpp"
#include "turbine/plant.hpp"

namespace samara {

/// Takes a simulation's rows to its members' files. Samples wait as numbers for up to a second, and then helper threads
/// turn them into text, member by member; beside a GPU, or in a batch with cores to spare, while the run goes on.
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
    PinnedVector<double> samples;
    std::vector<double> times;  ///< For each sample and member; NaN for no row.
    std::size_t rows = 0;
  };

  void turn_page();
  void write(Page& page, int threads) const;

  Plant& plant_;
  Simulation& simulation_;
  std::span<const Job> jobs_;
  std::span<SeriesWriter> writers_;
  bool writes_in_background_;
  std::size_t page_rows_;
  struct Pace {
    std::int64_t steps_per_row;
    std::int64_t seen_steps = -1;
  };
  std::vector<Pace> paces_;
  Page open_;
  Page closed_;
  Clock::time_point turned_ = Clock::now();
  std::future<void> writing_;  // Last, so that it ends before what it uses.
};

}  // namespace samara
