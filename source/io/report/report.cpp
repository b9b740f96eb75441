#include "io/report/report.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "io/results/frames.hpp"
#include "io/results/output_file.hpp"
#include "io/results/series_reader.hpp"
#include "io/results/statistics.hpp"
#include "io/text/csv.hpp"
#include "io/text/text.hpp"

namespace samara {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

// What keeps a page quick, however large the run.
constexpr std::size_t most_channels = 400;
constexpr std::size_t most_stretches = 2048;
constexpr std::size_t most_rows = 2000;
constexpr std::size_t most_frame_values = 1'500'000;

std::string contents(const fs::path& file) {
  Inputs unused;
  return read_file(file, {}, unused);
}

/// The least and the largest value of each channel in each stretch of rows, so that thinning hides no peak.
class Envelope {
public:
  explicit Envelope(std::size_t channels) : columns_(channels + 1) {}

  void add(double time, std::span<const double> values) {
    if (rows_ == most_stretches * length_) halve();
    const bool is_new = rows_++ % length_ == 0;
    for (std::size_t c = 0; c < columns_.size(); ++c) {
      const double value = c == 0 ? time : values[c - 1];
      is_new ? static_cast<void>(columns_[c].push_back({value, value})) : widen(columns_[c].back(), {value, value});
    }
  }

  /// As floats, less the column's first value, which keeps the digits of a small change.
  [[nodiscard]] json column(std::size_t c) const {
    const double base = columns_[c].empty() ? 0.0 : columns_[c][0][0];
    std::vector<float> values;
    for (const Range& range : columns_[c]) {
      for (std::size_t k = 0; k < (length_ > 1 ? 2 : 1); ++k) values.push_back(static_cast<float>(range[k] - base));
    }
    return {{"base", base}, {"values", base64(bytes_of(values))}};
  }

private:
  using Range = std::array<double, 2>;  // In the order in which they came.

  static void widen(Range& range, const Range& other) {
    const double all[] = {range[0], range[1], other[0], other[1]};
    const auto [least, most] = std::ranges::minmax_element(all);
    range = {*std::min(least, most), *std::max(least, most)};
  }

  void halve() {
    for (std::vector<Range>& column : columns_) {
      for (std::size_t k = 0; k < most_stretches / 2; ++k) widen(column[k] = column[2 * k], column[2 * k + 1]);
      column.resize(most_stretches / 2);
    }
    length_ *= 2;
  }

  std::vector<std::vector<Range>> columns_;
  std::size_t rows_ = 0;
  std::size_t length_ = 1;
};

json table_of(const std::string& text) {
  json rows = json::array();
  std::istringstream lines(text);
  std::size_t count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    if (count <= most_rows) rows.push_back(own_csv_cells(line));
  }
  return {{"rows", rows}, {"count", count - std::min<std::size_t>(count, 1)}};
}

void add_series(const fs::path& folder, json& page) {
  SeriesReader reader(folder / "series.csv");
  const std::vector<std::string> names(
      reader.names().begin(),
      reader.names().begin() + static_cast<std::ptrdiff_t>(std::min(reader.names().size(), most_channels)));
  std::vector<std::string> units(names.size());
  if (fs::exists(folder / "series.nc")) {
    const NetcdfFile file(folder / "series.nc", NetcdfFile::Mode::read);
    for (int c = 0; c < std::ssize(names) && c + 1 < file.variables(); ++c)
      units[c] = file.name(c + 1) == names[c] ? file.text(c + 1, "units") : "";
  }
  Envelope envelope(names.size());
  Tally tally(names.size(), {-std::numeric_limits<double>::infinity(), {}});
  while (reader.next()) {
    envelope.add(reader.time(), reader.values());
    tally.add(reader.time(), reader.values());
  }
  page["series"] = {{"time", envelope.column(0)}, {"count", reader.names().size()}, {"channels", json::array()}};
  const std::vector<ChannelStatistics> statistics = tally.statistics(names);
  for (std::size_t c = 0; c < names.size(); ++c) {
    json& channel = page["series"]["channels"].emplace_back(envelope.column(c + 1));
    channel.update({{"name", names[c]}, {"unit", units[c]}});
    if (!statistics.empty()) channel["last"] = statistics[c].last;
  }
  page["tables"]["statistics"] = table_of(statistics_table(statistics, units));
}

json animation_of(const fs::path& file) {
  FrameReader reader(file);
  const Sketch& sketch = reader.sketch();
  const auto floats = [](const std::vector<Vec3>& vectors, const Vec3& base) {
    std::vector<float> values;
    for (std::size_t k = 0; k < 3 * vectors.size(); ++k)
      values.push_back(static_cast<float>((vectors[k / 3] - base)[static_cast<int>(k % 3)]));
    return base64(bytes_of(values));
  };
  json result{{"origins", floats(sketch.origins, sketch.origins.empty() ? Vec3{} : sketch.origins[0])},
              {"offsets", floats(sketch.offsets, {})},
              {"frames", base64(bytes_of(sketch.point_frames))},
              {"lines", base64(bytes_of(sketch.lines))},
              {"faces", base64(bytes_of(sketch.faces))},
              {"dots", base64(bytes_of(sketch.dots))},
              {"times", json::array()},
              {"work", json::array()}};
  const std::size_t shown =
      std::min(reader.size(), std::max<std::size_t>(most_frame_values / (7 * sketch.origins.size() + 1), 2));
  std::vector<float> motion;
  for (std::size_t k = 0; k < shown; ++k) {
    const Picture picture = reader.picture(shown == 1 ? 0 : k * (reader.size() - 1) / (shown - 1));
    result["times"].push_back(picture.time);
    result["work"].push_back(picture.work);
    for (const Motion& frame : picture.frames) {
      const auto& [u, q, velocity, acceleration] = frame;
      for (const double value : {u.x, u.y, u.z, q.w, q.v.x, q.v.y, q.v.z}) motion.push_back(static_cast<float>(value));
    }
  }
  result["motion"] = base64(bytes_of(motion));
  return result;
}

json summary_of(const fs::path& folder) {
  const fs::path file = folder / "summary.json";
  if (!fs::is_regular_file(file)) {
    if (fs::is_regular_file(folder / "index.csv")) return json::object();  // A batch of modes may have none.
    throw InputError({folder.string()}, "there is no summary.json here; give the folder of a run's results");
  }
  json summary = json::parse(contents(file), nullptr, false);
  if (!summary.is_object())
    throw InputError({file.string()}, "this is not the JSON that samara wrote; run the model again");
  return summary;
}

const std::map<std::string, std::string>& page_files() {
  static const std::map<std::string, std::string> files{
#include "report.inc"
  };
  return files;
}

}  // namespace

fs::path write_report(const fs::path& folder) {
  json page{{"summary", summary_of(folder)}};
  page["title"] = fs::weakly_canonical(folder).filename().string();
  if (fs::exists(folder / "series.csv")) add_series(folder, page);
  if (fs::exists(folder / "frames.nc")) page["animation"] = animation_of(folder / "frames.nc");
  for (const std::string name : {"statistics", "modes", "buckling", "crossings", "power_curve", "index"}) {
    if (fs::exists(folder / (name + ".csv"))) page["tables"][name] = table_of(contents(folder / (name + ".csv")));
  }
  for (const std::string name : {"campbell", "power_curve"}) {
    if (fs::exists(folder / (name + ".svg"))) page["pictures"][name] = base64(contents(folder / (name + ".svg")));
  }
  if (fs::exists(folder / "profile.txt")) page["profile"] = contents(folder / "profile.txt");

  const auto& files = page_files();
  std::string html = files.at("page.html");
  boost::replace_first(html, "/*STYLE*/", files.at("page.css"));
  boost::replace_first(html, "/*SCRIPT*/", files.at("plot.js") + files.at("animation.js") + files.at("page.js"));
  // No text of the user's can then end the element that holds it.
  boost::replace_first(
      html, "\"DATA\"",
      boost::replace_all_copy(page.dump(-1, ' ', true, json::error_handler_t::replace), "<", "\\u003c"));
  write_file(folder / "report.html", html);
  return folder / "report.html";
}

}  // namespace samara
