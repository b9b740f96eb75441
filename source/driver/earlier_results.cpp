#include "driver/earlier_results.hpp"

#include <fmt/format.h>

#include <utility>

#include "io/results/folder.hpp"
#include "io/results/series_reader.hpp"

namespace samara {

namespace fs = std::filesystem;

EarlierResults::EarlierResults(const Job& job, fs::path folder, std::optional<Checkpoint> resumed)
    : job_(job), folder_(std::move(folder)), resumed_(std::move(resumed)) {
  for (const char* name : {"checkpoint.nc", "series.csv", "series.nc", "frames.nc", "statistics.csv", "summary.json"})
    static_cast<void>(result_path(job_, folder_, name));
  if (resumed_) {
    home_ = fs::absolute(resumed_->file).parent_path();
    goes_on_here_ = fs::equivalent(home_, folder_);
    if (const fs::path found = beside_checkpoint("series.csv"); !found.empty() && can_go_on_from(found))
      series_ = moved_aside(found);
    if (const fs::path found = beside_checkpoint("frames.nc"); !found.empty() && job_.steps_per_frame != 0)
      frames_ = moved_aside(found);
  }
  remove_stale_results();
}

fs::path EarlierResults::beside_checkpoint(const std::string& name) const {
  // If a copy is left, the run that made it was stopped before it had all rows back.
  const fs::path aside = home_ / (name + ".earlier");
  const fs::path found = fs::exists(aside) ? aside : home_ / name;
  return fs::is_regular_file(found) ? found : fs::path();
}

bool EarlierResults::is_before_checkpoint(double time) const {
  return resumed_ && time < resumed_->time - 0.5 * job_.model.analysis.step;
}

bool EarlierResults::can_go_on_from(const fs::path& series) const {
  SeriesReader reader(series);
  if (reader.names() != job_.channels.names) {
    if (!goes_on_here_) return false;
    throw InputError({series.string()},
                     "these results have other channels, and would be replaced; choose another folder with -o");
  }
  // A damaged row is found before anything is touched.
  while (reader.next() && is_before_checkpoint(reader.time())) continue;
  return true;
}

fs::path EarlierResults::moved_aside(const fs::path& file) const {
  if (!goes_on_here_ || file.extension() == ".earlier") return file;
  fs::path aside = file.string() + ".earlier";
  fs::rename(file, aside);
  return aside;
}

/// What an earlier run has left, and this one does not replace at once, would be taken for this one's.
void EarlierResults::remove_stale_results() const {
  const auto remove = [&](const std::string& name) {
    if (const fs::path path = result_path(job_, folder_, name); fs::is_regular_file(path)) fs::remove(path);
  };
  remove("statistics.csv");
  if (goes_on_here_) return;
  // The checkpoint that is resumed may be a link to this folder's.
  std::error_code absent;
  if (!resumed_ || !fs::equivalent(resumed_->file, folder_ / "checkpoint.nc", absent)) remove("checkpoint.nc");
  for (const char* name : {"checkpoint.nc.partial", "frames.nc", "frames.nc.earlier", "series.csv.earlier"})
    remove(name);
}

void EarlierResults::copy_rows(SeriesWriter& writer) const {
  if (series_.empty()) return;
  SeriesReader reader(series_);
  for (std::size_t rows = 1; reader.next() && is_before_checkpoint(reader.time()); ++rows) {
    writer.add(reader.time(), reader.values());
    if (rows % 256 == 0) writer.flush();
  }
  writer.flush();
  if (goes_on_here_) fs::remove(series_);
}

void EarlierResults::copy_frames(FrameWriter& writer, const Sketch& sketch) const {
  if (frames_.empty()) return;
  try {
    FrameReader reader(frames_);
    for (std::size_t k = 0; k < reader.size() && reader.sketch().origins.size() == sketch.origins.size(); ++k) {
      if (const Picture picture = reader.picture(k); is_before_checkpoint(picture.time)) writer.add(picture);
    }
  } catch (const InputError&) {
    fmt::print(stderr, "samara: note: the earlier frames.nc is damaged, so the frames begin at the checkpoint\n");
  }
  writer.flush();
  if (goes_on_here_) fs::remove(frames_);
}

}  // namespace samara
