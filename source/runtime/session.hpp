#pragma once

#include <string>
#include <vector>

namespace samara {

/// Starts MPI, PETSc and Kokkos, and stops them on destruction. One for the life of the process; collective.
class Session {
public:
  /// `petsc_arguments` are words of the command line, as PETSc users type them. Throws InputError if PETSc refuses.
  explicit Session(const std::vector<std::string>& petsc_arguments = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

private:
  std::vector<std::string> words_;  // PETSc keeps pointers into these two.
  std::vector<char*> argv_;
};

/// This process's rank as its launcher gave it, which needs no Session; zero without a launcher.
[[nodiscard]] int launched_rank();
/// Ends all ranks at once, for a failure that the others cannot know of.
[[noreturn]] void abort_world(int status);

/// The names, with their dashes, of the PETSc options that nothing on this rank has read so far.
[[nodiscard]] std::vector<std::string> unread_options();

/// How this program was built. Needs no Session.
struct BuildInfo {
  std::string version;
  std::string backend;  ///< The Kokkos execution space.
  bool uses_gpu = false;
  int simd_width = 1;  ///< Doubles in the kernels' vector type.
  std::string petsc;
  std::string kokkos;
  std::string mpi;
};
[[nodiscard]] BuildInfo build_info();

/// The most memory that this process has held, on the host.
[[nodiscard]] double peak_memory_mb();

/// Host threads that this rank's kernels use.
[[nodiscard]] int thread_count();
/// Threads for reading and writing many files: as many or, beside a GPU, this rank's share of the cores.
[[nodiscard]] int helper_thread_count();

}  // namespace samara
