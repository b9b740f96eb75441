#pragma once

// The commands, and what they share. Those that take a model need a Session and are collective. They throw InputError
// on all ranks or on none.

#include <chrono>
#include <memory>

#include "analysis/failure.hpp"
#include "driver/options.hpp"
#include "io/results/summary.hpp"
#include "io/study.hpp"
#include "runtime/communicator.hpp"
#include "runtime/session.hpp"

namespace samara {

enum ExitStatus : int { done = 0, failed = 1, bad_input = 2, not_converged = 3, signalled = 128 };

using Clock = std::chrono::steady_clock;
inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

struct Ending {
  ExitStatus status;
  std::filesystem::path folder;  ///< On rank 0.
  std::string message;           ///< Of a single case that has failed.
  std::string table;             ///< The name of the main result.
};

/// `started` is when the program did.
[[nodiscard]] Ending run_command(const Options& options, Clock::time_point started);
[[nodiscard]] ExitStatus check_command(const Options& options);
[[nodiscard]] Ending curve_command(const Options& options, Clock::time_point started);
[[nodiscard]] ExitStatus statistics_command(const Options& options);
[[nodiscard]] ExitStatus report_command(const Options& options);
[[nodiscard]] ExitStatus compare_command(const Options& options);

[[nodiscard]] Ending run_modes(const Study& study, const Job& first, const Options& options, Clock::time_point started);
[[nodiscard]] Ending run_batch(const Study& study, const Job& first, const Options& options, Clock::time_point started);

[[nodiscard]] std::unique_ptr<Study> load_study(const Options& options);
/// Reads a case on every rank, and fits its damping. For the first, it prints what there is to say of that.
[[nodiscard]] Job load_job(const Study& study, const Options& options, std::size_t index = 0);
/// Not collective.
void require_analysis(const Job& job, const Options& options);
/// With what is known of the program alone.
[[nodiscard]] Summary blank_summary(const std::string& status);
[[nodiscard]] inline const char* status_of(const Failure& failure) {
  return failure.is_input_error ? status::bad_input : status::no_convergence;
}
[[nodiscard]] ExitStatus exit_status(const std::string& status);
/// Throws InputError if PETSc has not read an option of the command line although it has solved something.
void refuse_unread_options(const Options& options, const Communicator& ranks);

}  // namespace samara
