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
[[nodiscard]] int world_rank();
[[nodiscard]] int world_size();

/// Collective: the largest of the ranks' values.
[[nodiscard]] double world_max(double value);
/// Collective: the sum of the ranks' values.
[[nodiscard]] double world_sum(double value);
/// Collective: the text of the lowest rank whose text is not empty.
[[nodiscard]] std::string first_text(const std::string& text);
/// Collective: on rank 0, all ranks' texts in order; elsewhere none.
[[nodiscard]] std::vector<std::string> gather_texts(const std::string& text);
/// Ends all ranks at once, for a failure that the others cannot know of.
[[noreturn]] void abort_world(int status);

/// The names, with their dashes, of the PETSc options that nothing on this rank has read so far.
[[nodiscard]] std::vector<std::string> unread_options();

/// How this program was built. Needs no Session.
struct BuildInfo {
  std::string version;
  std::string backend;  ///< The Kokkos execution space.
  int simd_width = 1;   ///< Doubles in the kernels' vector type.
  std::string petsc;
  std::string kokkos;
  std::string mpi;
};
[[nodiscard]] BuildInfo build_info();

/// The most memory that this process has held, on the host.
[[nodiscard]] double peak_memory_mb();

/// Host threads that this rank's kernels use.
[[nodiscard]] int thread_count();

}  // namespace samara
