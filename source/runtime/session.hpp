#pragma once

#include <mpi.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>
#include "runtime/build_info.hpp"

namespace samara {

/// Starts those of MPI, PETSc and Kokkos that have not been started, and stops the same on destruction. One for the
/// life of the process; collective over `ranks`, or else over all.
class Session {
public:
  /// `petsc_arguments` are words of the command line, as PETSc users type them. Throws InputError if PETSc refuses.
  explicit Session(const std::vector<std::string>& petsc_arguments = {}, std::optional<MPI_Comm> ranks = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { finish(); }

  [[nodiscard]] bool owns_mpi() const { return owns_mpi_; }
  /// Whoever has started them, PETSc and Kokkos have not been stopped.
  [[nodiscard]] static bool is_alive();

private:
  void finish();

  std::vector<std::string> words_;  // PETSc keeps pointers into these two.
  std::vector<char*> argv_;
  bool owns_mpi_ = false;
  bool owns_kokkos_ = false;
  bool owns_petsc_ = false;
};

/// A database of PETSc options apart from the process's, so that samara and a program that calls it see nothing of each
/// other's.
class OwnOptions {
public:
  /// While it lives, PETSc reads these options, and keeps its errors for samara.
  class Use {
  public:
    explicit Use(const OwnOptions& options);
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use();
  };

  explicit OwnOptions(const std::string& text);
  ~OwnOptions();

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// This process's rank as its launcher gave it, which needs no Session; zero without a launcher.
[[nodiscard]] int launched_rank();
/// Ends all ranks at once, for a failure that the others cannot know of.
[[noreturn]] void abort_world(int status);

/// The names, with their dashes, of the PETSc options that nothing on this rank has read so far.
[[nodiscard]] std::vector<std::string> unread_options();

/// The most memory that this process has held, on the host.
[[nodiscard]] double peak_memory_mb();

/// Kokkos's host threads on this rank.
[[nodiscard]] int thread_count();
/// Threads for reading and writing many files: as many or, beside a GPU, this rank's share of the cores.
[[nodiscard]] int helper_thread_count();
/// For work in the background: this rank's cores that Kokkos leaves.
[[nodiscard]] int spare_thread_count();

}  // namespace samara
