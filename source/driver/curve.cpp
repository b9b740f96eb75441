// A turbine's steady operating points over wind speed.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "driver/commands.hpp"
#include "io/results/folder.hpp"
#include "io/results/output_file.hpp"
#include "io/results/plot.hpp"
#include "io/text/csv.hpp"
#include "turbine/plant.hpp"

namespace samara {
namespace {

/// Whole metres a second from cut-in to cut-out.
std::vector<double> usual_winds(const Ratings& ratings) {
  std::vector<double> winds{ratings.cut_in};
  for (int wind = static_cast<int>(ratings.cut_in) + 1; wind <= std::min(ratings.cut_out, 100.0); ++wind)
    winds.push_back(wind);
  return winds;
}

/// Makes the job one of steady operation in its first wind.
void prepare(Job& job, const Options& options, double wind) {
  Model& model = job.model;
  Wind& inflow = model.rotors[0].wind;
  if (inflow.field)
    throw InputError({options.model.string(), 0, "turbine.wind.file"},
                     "a power curve is for steady wind; remove the field");
  if (model.turbine->state == Turbine::State::parked)
    throw InputError({options.model.string(), 0, "turbine.state"},
                     "a turbine that is parked has no power curve; remove this key");
  model.factors[inflow.factor + wind::speed] = Table({0.0}, {wind});
  model.factors[inflow.factor + wind::gust] = Table();
  model.turbine->state = Turbine::State::operating;
  model.analysis.type = Analysis::Type::dynamics;
  model.analysis.end = model.analysis.start;
}

class PowerCurve {
public:
  static constexpr const char* table_name = "power_curve.csv";

  explicit PowerCurve(const Channels& channels) : channels_(channels), values_(channels.names.size()) {
    for (const std::string& name : channels.names) table_ += "," + csv_cell(name);
  }

  void add(double wind, const Readings& readings) {
    channels_.evaluate(readings, values_);
    table_ += fmt::format("\n{}", wind);
    for (const double value : values_) table_ += fmt::format(",{}", value + 0.0);
    text_ += fmt::format("{:10g}{:12.1f}{:13.1f}{:8.3f}{:13.2f}{:8.3f}{:8.3f}\n", wind, value("GenPwr"),
                         1e-3 * value("RtAeroFxh"), value("RotSpeed"),
                         std::round(100.0 * value("BldPitch1")) / 100.0 + 0.0, value("RtAeroCp"), value("RtAeroCt"));
    for (Plot::Line& line : plot_.lines) line.x.push_back(wind);
    plot_.lines[0].y.push_back(value("GenPwr"));
    plot_.lines[1].y.push_back(1e-3 * value("RtAeroFxh"));
  }

  void write(const Job& job, const std::filesystem::path& folder) const {
    write_file(result_path(job, folder, table_name), table_ + "\n");
    write_file(result_path(job, folder, "power_curve.svg"), plot_.svg());
  }
  [[nodiscard]] const std::string& text() const { return text_; }

private:
  [[nodiscard]] double value(const char* name) const {
    return values_[std::ranges::find(channels_.names, name) - channels_.names.begin()];
  }

  const Channels& channels_;
  std::vector<double> values_;
  std::string table_ = "WindSpeed";
  std::string text_ = "wind (m/s)  power (kW)  thrust (kN)     rpm  pitch (deg)      Cp      Ct\n";
  Plot plot_{"Steady power and thrust", "Wind speed (m/s)", "kW or kN", {{"Electrical power (kW)"}, {"Thrust (kN)"}}};
};

}  // namespace

Ending curve_command(const Options& options, Clock::time_point started) {
  const Communicator ranks = Communicator::world();
  const std::unique_ptr<Study> study = load_study(options);
  Job job = load_job(*study, options);
  if (!job.model.turbine)
    throw InputError({options.model.string()},
                     "only a turbine has a power curve; give a windIO file, or a model with the key turbine");
  if (study->is_batch())
    throw InputError({options.model.string(), 0, "sweep"}, "a power curve is of one case; add --set sweep=none");
  const std::vector<double> winds = options.winds.empty() ? usual_winds(job.model.turbine->ratings) : options.winds;
  prepare(job, options, winds[0]);
  Ensemble ensemble;
  ensemble.add(job.model, job.channels.probes);
  Plant plant(ensemble, options.solver, ranks);
  PowerCurve curve(job.channels);
  Summary summary = blank_summary(status::ok);
  const double setup = seconds_since(started);
  for (const double wind : winds) {
    wind == winds[0] ? plant.settle() : plant.settle_in(wind);
    if (const std::optional<Failure>& failure = plant.simulation().failure(0)) {
      summary.status = status_of(*failure);
      summary.message = fmt::format("in a wind of {:g} m/s: {}", wind, failure->message);
      break;
    }
    if (wind == winds[0]) refuse_unread_options(options, ranks);
    curve.add(wind, plant.operating_readings(0));
  }
  summary.survey = survey(job.model);
  summary.run = {plant.simulation().statistics(0), 0.0, setup, seconds_since(started) - setup,
                 ranks.max(peak_memory_mb())};
  std::filesystem::path folder;
  agree_on(ranks, [&] {
    if (ranks.rank() != 0) return;
    folder = make_result_folder(options.output, options.model.stem().string());
    curve.write(job, folder);
    write_summary(result_path(job, folder, "summary.json"), summary);
    if (!options.quiet)
      fmt::print("{}Done in {:.3g} s. Results are in {}\n", curve.text(), seconds_since(started), folder.string());
    if (!summary.message.empty()) fmt::print(stderr, "samara: {}\n", summary.message);
  });
  return {exit_status(summary.status), folder, summary.message, PowerCurve::table_name};
}

}  // namespace samara
