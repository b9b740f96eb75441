// Modes and buckling. All ranks work on one case after another.

#include <fmt/format.h>

#include <utility>

#include "driver/commands.hpp"
#include "driver/modal_study.hpp"
#include "io/results/case_index.hpp"
#include "io/results/folder.hpp"
#include "io/results/modal_files.hpp"
#include "io/results/output_file.hpp"
#include "io/results/vtk.hpp"
#include "io/text/csv.hpp"

namespace samara {
namespace {

/// The command line wins over the model.
Job with_options(Job job, const Options& options) {
  ModesRequest request = options.modes;
  request.count = options.count.value_or(job.modes.count);
  if (request.speeds.empty()) request.speeds = job.modes.speeds;
  job.modes = request;
  return job;
}

class ModesRun {
public:
  ModesRun(const Job& job, const Options& options, Clock::time_point started)
      : job_(with_options(job, options)), summary_(blank_summary(status::ok)) {
    const double setup = seconds_since(started);
    const std::optional<Failure> failure =
        study_modes(job_.model, job_.modes, options.solver, ranks_, {options.model.string()}, results_);
    if (!failure) refuse_unread_options(options, ranks_);
    if (failure) summary_.status = status_of(*failure);
    summary_.message = failure ? failure->message : "";
    summary_.survey = survey(results_.model);
    summary_.damping_fits = job.damping_fits;
    summary_.run = {results_.statistics, results_.model.analysis.start, setup, seconds_since(started) - setup,
                    ranks_.max(peak_memory_mb())};
  }

  /// On rank 0.
  void write(const std::filesystem::path& folder, bool wants_vtk) const {
    write_modal_files(job_, results_, folder);
    if (wants_vtk && !results_.campbell.sets().empty())
      write_vtk_modes(results_, result_path(job_, folder, "modes.vtp"));
    write_summary(result_path(job_, folder, "summary.json"), summary_);
    if (!summary_.message.empty()) {
      fmt::print(stderr, "samara: {}\n", summary_.message);
    } else if (const std::size_t found = results_.campbell.sets().back().modes.size();
               std::cmp_less(found, job_.modes.count)) {
      fmt::print(stderr, "samara: note: only {} of the {} modes that were asked for can be found\n", found,
                 job_.modes.count);
    }
  }

  [[nodiscard]] const ModalResults& results() const { return results_; }
  [[nodiscard]] const Summary& summary() const { return summary_; }

private:
  Communicator ranks_ = Communicator::world();
  Job job_;
  ModalResults results_;
  Summary summary_;
};

/// One row of a batch's index.
std::string index_row(const Study& study, std::size_t index, const ModesRun& run) {
  std::string row = case_name(index);
  for (const std::string& value : study.values(index)) row += "," + csv_cell(value);
  row += "," + run.summary().status;
  if (!run.summary().message.empty()) return row + "\n";
  for (const Mode& mode : run.results().campbell.sets().back().modes) {
    row += run.results().is_buckling
               ? fmt::format(",{},{}", mode.value.real(), csv_cell(mode.label))
               : fmt::format(",{},{},{}", mode.frequency(), mode.damping_ratio() + 0.0, csv_cell(mode.label));
  }
  return row + "\n";
}

std::string index_heading(const Study& study, bool is_buckling, std::size_t modes) {
  std::string heading = "case";
  for (const std::string& key : study.keys()) heading += "," + csv_cell(key);
  heading += ",status";
  for (std::size_t k = 1; k <= modes; ++k)
    heading += is_buckling ? fmt::format(",mode{0}.load_factor,mode{0}.label", k)
                           : fmt::format(",mode{0}.frequency_hz,mode{0}.damping_ratio,mode{0}.label", k);
  return heading + "\n";
}

}  // namespace

Ending run_modes(const Study& study, const Job& first, const Options& options, Clock::time_point started) {
  const Communicator ranks = Communicator::world();
  agree_on(ranks, [&] {
    for (std::size_t index = 1; index < study.cases(); ++index) static_cast<void>(study.job(index));
  });
  Ending ending{done};
  std::string rows;
  std::size_t most_modes = 0;
  Summary whole = blank_summary(status::ok);
  whole.batch = {.cases = study.cases()};
  for (std::size_t index = 0; index < study.cases(); ++index) {
    const ModesRun run(index == 0 ? first : load_job(study, options, index), options,
                       index == 0 ? started : Clock::now());
    if (ending.status == done) ending = {exit_status(run.summary().status), ending.folder, run.summary().message};
    agree_on(ranks, [&] {
      if (ranks.rank() != 0) return;
      if (index == 0) ending.folder = make_result_folder(options.output, options.model.stem().string());
      run.write(study.is_batch() ? make_result_folder(ending.folder / case_name(index), "") : ending.folder,
                options.vtk);
      if (!study.is_batch() && ending.status == done && !options.quiet) fmt::print("{}", modal_text(run.results()));
      if (!study.is_batch()) return;
      rows += index_row(study, index, run);
      if (run.summary().message.empty()) {
        most_modes = std::max(most_modes, run.results().campbell.sets().back().modes.size());
      } else if (whole.batch->failed++ == 0) {
        whole.status = run.summary().status;
      }
      if (index + 1 < study.cases()) return;
      write_file(result_path(first, ending.folder, "index.csv"),
                 index_heading(study, run.results().is_buckling, most_modes) + rows);
      write_summary(result_path(first, ending.folder, "summary.json"), whole);
    });
  }
  if (ranks.rank() == 0 && !options.quiet)
    fmt::print("Done in {:.3g} s. Results are in {}\n", seconds_since(started), ending.folder.string());
  return ending;
}

}  // namespace samara
