#include "cli/commands.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/profile/report.hpp"
#include "runtime/region.hpp"

namespace samara {

void agree_on(const std::function<void()>& work) {
  std::string message;
  try {
    work();
  } catch (const InputError& error) {
    message = error.what();
  }
  message = first_text(message);
  if (!message.empty()) throw InputError({}, message);
}

Job load_job(const Options& options) {
  const Region region("samara::read_model");
  Job job;
  agree_on([&] { job = read_job(options.model, options.overrides); });
  for (const std::string& note : job.notes) {
    if (world_rank() == 0) fmt::print(stderr, "samara: note: {}\n", note);
  }
  return job;
}

Summary start_summary(const Job& job) {
  return {.status = "ok",
          .build = build_info(),
          .ranks = world_size(),
          .threads = thread_count(),
          .survey = world_rank() == 0 ? survey(job.model) : Survey{}};
}

void report_profile(const Options& options, const std::filesystem::path& folder) {
  const std::vector<std::string> ranks = gather_texts(pack_profile(Profiler::profile()));
  agree_on([&] {
    if (world_rank() != 0) return;
    const std::string text = write_profile(ranks, options.profile_threshold, folder);
    if (!options.quiet) fmt::print("\n{}", text);
  });
}

void refuse_unread_options(const Options& options) {
  // PETSc reads the first few at its end. The others are for solvers that a run may never need.
  constexpr std::string_view read_later[] = {"-log_",        "-options_",     "-malloc_",
                                             "-memory_view", "-objects_dump", "-citations",
                                             "-fallback_",   "-interface_",   "-mat_partitioning_"};
  const std::vector<std::string> unread = unread_options();
  std::vector<std::string> names;
  for (const std::string& word : options.petsc) {
    if (std::ranges::any_of(read_later, [&](std::string_view start) { return word.starts_with(start); })) continue;
    if (world_sum(std::ranges::count(unread, word) > 0 ? 1.0 : 0.0) == world_size()) names.push_back(word);
  }
  if (names.empty()) return;
  throw InputError({.key = "command line"},
                   fmt::format("PETSc did not use {}: it is misspelt, or does not apply to this solver. Correct or "
                               "remove it; -help lists PETSc's options",
                               fmt::join(names, " or ")));
}

}  // namespace samara
