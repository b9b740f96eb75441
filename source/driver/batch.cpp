// Ranks take the cases of a batch in turn, and each runs its own in chunks, with no messages until the end.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/damping_fit.hpp"
#include "driver/ensemble_run.hpp"
#include "driver/progress.hpp"
#include "io/results/case_index.hpp"
#include "io/results/folder.hpp"
#include "runtime/helpers.hpp"
#include "runtime/region.hpp"

namespace samara {
namespace {

/// From the results of the other cases too, which may be written before this case is read again.
void protect_inputs(const Job& job, const std::filesystem::path& folder) {
  for (const std::filesystem::path& input : job.inputs) {
    const std::string name = input.filename().string();
    if (name == "index.csv") static_cast<void>(result_path(job, folder, name));
    if (name != "series.csv" && name != "statistics.csv" && name != "case.json") continue;
    const std::filesystem::path home = std::filesystem::weakly_canonical(input).parent_path().filename();
    if (home.string().starts_with("case")) static_cast<void>(result_path(job, folder / home, name));
  }
}

/// Roughly what a model takes while it runs.
double bytes_of(const Model& model) {
  double entries = 650.0 * static_cast<double>(model.joints.size() + model.springs.size() + model.bushings.size() +
                                               model.bodies.size());
  for (const Beam& beam : model.beams) {
    const BeamShape& shape = model.shapes[beam.shape];
    const double elements = least_elements(shape);
    entries += elements * (80.0 * std::pow(shape.order + 1, 2) + 200.0 * (shape.order + 1)) +
               200.0 * static_cast<double>(shape.sections.size());
  }
  for (const Rotor& rotor : model.rotors) {
    entries += 120.0 * static_cast<double>(rotor.blades.size() * rotor.blade_strips->size());
    if (rotor.wind.field) entries += 0.25 * static_cast<double>(rotor.wind.field->values.size());
  }
  // Each copy of a controller's library takes one of the process's thousand files.
  if (model.turbine && model.turbine->controller.name == "discon" && build_info().uses_gpu) entries += 1e6;
  return entries * sizeof(double);
}

class Batch {
public:
  Batch(const Study& study, const Options& options)
      : study_(study),
        options_(options),
        ranks_(Communicator::world()),
        progress_(ranks_.rank() == 0 && !options.quiet, false) {}

  /// Reads every case of this rank once, so that bad input stops the batch before it starts.
  void validate() {
    const Region region("samara::read_cases");
    const std::string method =
        fmt::format("{} {} {}", build_info().version, options_.solver, fmt::join(options_.petsc, " "));
    cases_.resize((study_.cases() + ranks_.size() - 1 - ranks_.rank()) / ranks_.size());
    share_out(cases_.size(), helper_thread_count(), [&](std::size_t k) {
      const std::size_t index = k * ranks_.size() + ranks_.rank();
      const Job job = study_.job(index);
      require_analysis(job, options_);
      if (!options_.output.empty()) protect_inputs(job, options_.output);
      cases_[k] = {{index, fmt::format("{:x}-{:x}", study_.fingerprint(index, job), std::hash<std::string>()(method))},
                   bytes_of(job.model)};
    });
  }

  /// Skips the cases that `folder` has complete.
  void run(const std::filesystem::path& folder) {
    folder_ = folder;
    std::vector<Case*> waiting;
    for (Case& one : cases_) {
      if (auto finished = read_record(folder / case_name(one.record.index), one.record.fingerprint)) {
        one.record = std::move(*finished);
        ++totals.skipped;
      } else {
        waiting.push_back(&one);
      }
    }
    waiting_ = waiting.size();
    // A CPU is quickest with a chunk that its cache holds; a GPU needs thousands of elements.
    const double budget = build_info().uses_gpu ? 2e9 : 8e6;
    for (std::size_t first = 0, end = 0; first < waiting.size(); first = end) {
      double bytes = waiting[end++]->bytes;
      while (end < waiting.size() &&
             (options_.chunk > 0 ? end - first < options_.chunk : (bytes += waiting[end]->bytes) <= budget))
        ++end;
      run_chunk(std::span(waiting).subspan(first, end - first));
    }
    progress_.finish();
  }

  /// Collective. On rank 0, all cases' in order.
  [[nodiscard]] std::vector<CaseRecord> gather_records() {
    std::vector<CaseRecord> records;
    for (Case& one : cases_) records.push_back(std::move(one.record));
    const std::vector<std::string> texts = ranks_.gather(ranks_.rank() == 0 ? "[]" : pack_records(records));
    for (const std::string& text : texts) std::ranges::move(unpack_records(text), std::back_inserter(records));
    std::ranges::sort(records, {}, &CaseRecord::index);
    return records;
  }

  /// Of this rank.
  struct {
    Statistics statistics;
    double stepping_seconds = 0.0;
    double skipped = 0.0;
  } totals;

private:
  struct Case {
    CaseRecord record;
    double bytes = 0.0;
  };

  /// A chunk that the linear solver spoils is halved, until the case that is to blame is on its own.
  void run_chunk(std::span<Case*> whole) {
    for (std::vector<std::span<Case*>> chunks{whole}; !chunks.empty();) {
      const std::span<Case*> chunk = chunks.back();
      chunks.pop_back();
      if (!try_chunk(chunk))
        chunks.insert(chunks.end(), {chunk.subspan(chunk.size() / 2), chunk.first(chunk.size() / 2)});
    }
  }

  bool try_chunk(std::span<Case*> chunk) {
    const Clock::time_point started = Clock::now();
    std::vector<Job> jobs(chunk.size());
    share_out(chunk.size(), helper_thread_count(),
              [&](std::size_t k) { jobs[k] = study_.job(chunk[k]->record.index); });
    for (Job& job : jobs) job.damping_fits = fit_damping(job.model);
    EnsembleRun run(jobs, options_, Communicator::self(), started);
    std::vector<std::filesystem::path> folders(chunk.size());
    share_out(chunk.size(), helper_thread_count(), [&](std::size_t k) {
      remove_record(folders[k] = make_result_folder(folder_ / case_name(chunk[k]->record.index), ""));
    });
    const auto show = [&](double part) {
      progress_.show(
          (static_cast<double>(done_) + part * static_cast<double>(chunk.size())) / static_cast<double>(waiting_), 0.0);
      return true;
    };
    run.open(folders);
    if (!run.run(show)) return false;
    run.close();
    share_out(chunk.size(), helper_thread_count(), [&](std::size_t k) {
      CaseRecord& record = chunk[k]->record;
      record = {record.index, record.fingerprint, run.summary(k).status, run.summary(k).message,
                run.series(k).statistics()};
      write_record(folders[k], record);
    });
    for (std::size_t k = 0; k < chunk.size(); ++k) totals.statistics += run.summary(k).run->statistics;
    totals.statistics.linear_iterations += run.summary(0).run->statistics.linear_iterations;
    totals.stepping_seconds += run.summary(0).run->stepping_seconds;
    done_ += chunk.size();
    return true;
  }

  const Study& study_;
  const Options& options_;
  Communicator ranks_;
  Progress progress_;
  std::filesystem::path folder_;
  std::vector<Case> cases_;
  std::size_t waiting_ = 0;
  std::size_t done_ = 0;
};

/// The same for the same command on the same file, whatever the file now holds.
std::string identity_of(const Options& options) {
  const std::string command = fmt::format("{}\n{}\n{}", std::filesystem::absolute(options.model).string(),
                                          options.cases.string(), fmt::join(options.overrides, "\n"));
  return fmt::format("{:x}", std::hash<std::string>()(command));
}

Summary::Run total_work(const Batch& batch, const Communicator& ranks, Clock::time_point started) {
  Statistics sum = batch.totals.statistics;
  sum.solver = ranks.first_text(sum.solver);
  for (std::int64_t* count :
       {&sum.steps, &sum.retries, &sum.newton_iterations, &sum.linear_iterations, &sum.factorizations}) {
    *count = static_cast<std::int64_t>(ranks.sum(static_cast<double>(*count)));
  }
  sum.mesh_error = ranks.max(sum.mesh_error);
  const double stepping = ranks.max(batch.totals.stepping_seconds);
  return {sum, 0.0, seconds_since(started) - stepping, stepping, ranks.max(peak_memory_mb())};
}

/// Prints the cases that failed, and returns the worst status.
std::string report_failures(const std::vector<CaseRecord>& records, Summary::Batch& counts) {
  constexpr std::size_t most_messages = 20;
  std::string worst = status::ok;
  for (const CaseRecord& record : records) {
    if (record.status == status::ok) continue;
    if (counts.failed++ < most_messages)
      fmt::print(stderr, "samara: {}: {}\n", case_name(record.index), record.message);
    if (worst != status::bad_input) worst = record.status;
  }
  return worst;
}

}  // namespace

Ending run_batch(const Study& study, const Job& first, const Options& options, Clock::time_point started) {
  const Communicator ranks = Communicator::world();
  Batch batch(study, options);
  agree_on(ranks, [&] { batch.validate(); });

  Summary summary = blank_summary("running");
  summary.batch = {identity_of(options), study.cases()};
  std::filesystem::path folder;
  agree_on(ranks, [&] {
    if (ranks.rank() != 0) return;
    const auto is_unfinished = [&](const std::filesystem::path& old) {
      return running_batch(old / "summary.json") == summary.batch->identity;
    };
    folder = make_result_folder(options.output, options.model.stem().string(), is_unfinished);
    static_cast<void>(result_path(first, folder, "index.csv"));
    write_summary(result_path(first, folder, "summary.json"), summary);
  });
  folder = ranks.first_text(folder.string());
  agree_on(ranks, [&] { batch.run(folder); });

  const std::vector<CaseRecord> records = batch.gather_records();
  summary.batch->skipped = static_cast<std::size_t>(ranks.sum(batch.totals.skipped));
  summary.run = total_work(batch, ranks, started);
  agree_on(ranks, [&] {
    if (ranks.rank() != 0) return;
    summary.status = report_failures(records, *summary.batch);
    write_index(folder / "index.csv", study, records);
    write_summary(folder / "summary.json", summary);
    if (options.quiet) return;
    fmt::print(
        "Done in {:.3g} s: {} cases, of which {} failed and {} were already there.\nResults are in {}; index.csv lists "
        "them.\n",
        seconds_since(started), study.cases(), summary.batch->failed, summary.batch->skipped, folder.string());
  });
  return {exit_status(ranks.first_text(summary.status)), folder};
}

}  // namespace samara
