#include "driver/commands.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/damping_fit.hpp"
#include "io/results/modal_files.hpp"
#include "runtime/region.hpp"

namespace samara {

std::unique_ptr<Study> load_study(const Options& options) {
  const Region region("samara::read_model");
  std::unique_ptr<Study> study;
  agree_on(Communicator::world(), [&] {
    study =
        std::make_unique<Study>(options.model, options.overrides, options.cases, options.model_text, options.cases_win);
  });
  return study;
}

Job load_job(const Study& study, const Options& options, std::size_t index) {
  const Region region("samara::read_model");
  Job job;
  agree_on(Communicator::world(), [&] {
    job = study.job(index);
    job.damping_fits = fit_damping(job.model);
  });
  if (index > 0 || Communicator::world().rank() != 0) return job;
  if (!options.quiet) fmt::print("{}", damping_text(job.damping_fits));
  for (const std::string& note : job.notes) fmt::print(stderr, "samara: note: {}\n", note);
  return job;
}

void require_analysis(const Job& job, const Options& options) {
  if (job.model.turbine && !job.model.turbine->has_wind)
    throw InputError({options.model.string(), 0, "turbine.wind"},
                     "a turbine needs wind to run; give --wind with a speed in m/s, or with a wind file");
  if (job.has_analysis) return;
  throw InputError({options.model.string(), 1, "analysis"},
                   "there is nothing to run; give a BeamDyn driver file, or add a line such as 'analysis: {type: "
                   "dynamic, step: 0.01, end: 10}'");
}

Summary blank_summary(const std::string& status) {
  return {.status = status, .build = build_info(), .ranks = Communicator::world().size(), .threads = thread_count()};
}

ExitStatus exit_status(const std::string& status) {
  return status == status::ok ? done : (status == status::bad_input ? bad_input : not_converged);
}

void refuse_unread_options(const Options& options, const Communicator& ranks) {
  // PETSc reads the first few at its end. The others are for solvers that a run may never need.
  constexpr std::string_view read_later[] = {"-log_",        "-options_",     "-malloc_",
                                             "-memory_view", "-objects_dump", "-citations",
                                             "-fallback_",   "-interface_",   "-mat_partitioning_"};
  const std::vector<std::string> unread = unread_options();
  std::vector<std::string> names;
  for (const std::string& word : options.petsc) {
    if (std::ranges::any_of(read_later, [&](std::string_view start) { return word.starts_with(start); })) continue;
    if (ranks.sum(std::ranges::count(unread, word) > 0 ? 1.0 : 0.0) == ranks.size()) names.push_back(word);
  }
  if (names.empty()) return;
  throw InputError({.key = "command line"},
                   fmt::format("PETSc did not use {}: it is misspelt, or does not apply to this solver. Correct or "
                               "remove it; -help lists PETSc's options",
                               fmt::join(names, " or ")));
}

}  // namespace samara
