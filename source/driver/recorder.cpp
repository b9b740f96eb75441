#include "driver/recorder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/helpers.hpp"
#include "runtime/region.hpp"

namespace samara {

Recorder::Recorder(Plant& plant, std::span<const Job> jobs, std::span<SeriesWriter> writers)
    : plant_(plant),
      simulation_(plant.simulation()),
      jobs_(jobs),
      writers_(writers),
      page_rows_(std::clamp<std::size_t>((std::size_t{8} << 20) / (simulation_.sample_size() + 1), 1, 256)),
      seen_steps_(jobs.size(), -1) {
  for (Page* page : {&open_, &closed_}) {
    page->samples.resize(page == &open_ || writes_in_background_ ? page_rows_ * simulation_.sample_size() : 0);
    page->times.reserve(page_rows_ * jobs.size());
  }
}

void Recorder::record() {
  const std::size_t row = open_.times.size() / jobs_.size();
  bool has_rows = false;
  for (int m = 0; m < std::ssize(jobs_); ++m) {
    const std::int64_t steps = simulation_.steps(m);
    const bool is_new = std::exchange(seen_steps_[m], steps) != steps && !simulation_.failure(m);
    const bool is_wanted = is_new && (steps % jobs_[m].steps_per_row == 0 || !simulation_.is_running(m));
    open_.times.push_back(is_wanted ? simulation_.time(m) : std::nan(""));
    has_rows |= is_wanted;
  }
  if (has_rows) {
    std::ranges::copy(plant_.sample(), open_.samples.data() + row * simulation_.sample_size());
  } else {
    open_.times.resize(row * jobs_.size());
  }
  if (open_.times.size() == page_rows_ * jobs_.size() || seconds_since(turned_) > 1.0) turn_page();
}

void Recorder::write(Page& page) const {
  const std::size_t size = simulation_.sample_size();
  share_out(writers_.size(), helper_thread_count(), [&](std::size_t m) {
    for (std::size_t row = 0; row < page.times.size() / jobs_.size(); ++row) {
      const double time = page.times[row * jobs_.size() + m];
      if (!std::isnan(time))
        writers_[m].add(time, simulation_.view(std::span(page.samples).subspan(row * size, size), static_cast<int>(m)));
    }
    writers_[m].flush();
  });
  page.times.clear();
}

void Recorder::turn_page() {
  static Label label = "samara::write_series";
  const Region region(label);
  if (writing_.valid()) writing_.get();
  if (writes_in_background_) {
    std::swap(open_, closed_);
    writing_ = std::async(std::launch::async, [this] { write(closed_); });
  } else {
    write(open_);
  }
  turned_ = Clock::now();
}

void Recorder::flush() {
  const bool was_in_background = std::exchange(writes_in_background_, false);
  turn_page();
  writes_in_background_ = was_in_background;
}

}  // namespace samara
