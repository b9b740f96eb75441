#pragma once

// The commands that need a Session. Each is collective, returns the exit status, and throws InputError on all ranks or
// on none.

#include <chrono>
#include <functional>

#include "cli/options.hpp"
#include "io/job.hpp"
#include "io/results/summary.hpp"

namespace samara {

enum ExitStatus { done = 0, failed = 1, bad_input = 2, not_converged = 3 };

using Clock = std::chrono::steady_clock;
inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// `started` is when the program did.
[[nodiscard]] ExitStatus run_command(const Options& options, Clock::time_point started);
[[nodiscard]] ExitStatus check_command(const Options& options);

/// Runs `work`, which may throw InputError on some ranks only, and then throws the first of those on all.
void agree_on(const std::function<void()>& work);
/// Reads the model on every rank, and prints its notes once.
[[nodiscard]] Job load_job(const Options& options);
/// What needs no run. Only rank 0 gets the survey.
[[nodiscard]] Summary start_summary(const Job& job);
/// Gathers the Profiler's records, and prints and writes them.
void report_profile(const Options& options, const std::filesystem::path& folder);
/// Throws InputError if PETSc has not read an option of the command line although it has solved something.
void refuse_unread_options(const Options& options);

}  // namespace samara
