#include "driver/recorder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/helpers.hpp"
#include "runtime/members.hpp"
#include "runtime/region.hpp"

namespace samara {

Recorder::Recorder(Plant& plant, std::span<const Job> jobs, std::span<SeriesWriter> writers)
    : plant_(plant),
      simulation_(plant.simulation()),
      jobs_(jobs),
      writers_(writers),
      writes_in_background_(build_info().uses_gpu || (jobs.size() > 1 && spare_thread_count() > 0)),
      // Nothing hides the writing of the last page, so those in the background are short.
      page_rows_(std::clamp<std::size_t>((std::size_t{4} << 20) / (simulation_.sample_size() + 1), 1,
                                         writes_in_background_ ? 48 : 256)) {
  for (const Job& job : jobs) paces_.push_back({job.steps_per_row});
  for (Page* page : {&open_, &closed_}) {
    if (page == &closed_ && !writes_in_background_) continue;
    page->samples.resize(page_rows_ * simulation_.sample_size());
    page->times.resize(page_rows_ * jobs.size());
  }
}

void Recorder::record() {
  double* times = open_.times.data() + open_.rows * jobs_.size();
  const unsigned has_rows = for_members(static_cast<int>(jobs_.size()), [&](int m) {
    const std::int64_t steps = simulation_.steps(m);
    const bool is_new = std::exchange(paces_[m].seen_steps, steps) != steps && !simulation_.failure(m);
    const bool is_wanted = is_new && (steps % paces_[m].steps_per_row == 0 || !simulation_.is_running(m));
    times[m] = is_wanted ? simulation_.time(m) : std::nan("");
    return is_wanted;
  });
  if (has_rows != 0) {
    const std::size_t size = simulation_.sample_size();
    const std::span<double> sample = std::span(open_.samples).subspan(open_.rows++ * size, size);
    // A controller, or a caller of the library, needs the sample too.
    if (jobs_.size() == 1 || jobs_[0].model.turbine) {
      std::ranges::copy(plant_.sample(), sample.begin());
    } else {
      simulation_.start_reading(sample);
    }
  }
  if (open_.rows == page_rows_ || seconds_since(turned_) > 1.0) turn_page();
}

void Recorder::write(Page& page, int threads) const {
  const std::size_t size = simulation_.sample_size();
  share_out(writers_.size(), threads, [&](std::size_t m) {
    for (std::size_t row = 0; row < page.rows; ++row) {
      const double time = page.times[row * jobs_.size() + m];
      if (!std::isnan(time))
        writers_[m].add(time, simulation_.view(std::span(page.samples).subspan(row * size, size), static_cast<int>(m)));
    }
    writers_[m].flush();
  });
  page.rows = 0;
}

void Recorder::turn_page() {
  static Label label = "samara::write_series";
  const Region region(label);
  wait_for_kernels();
  if (writing_.valid()) writing_.get();
  if (writes_in_background_) {
    std::swap(open_, closed_);
    writing_ = std::async(std::launch::async, [this] { write(closed_, std::max(spare_thread_count(), 1)); });
  } else {
    write(open_, helper_thread_count());
  }
  turned_ = Clock::now();
}

void Recorder::flush() {
  const bool was_in_background = std::exchange(writes_in_background_, false);
  turn_page();
  writes_in_background_ = was_in_background;
}

}  // namespace samara
