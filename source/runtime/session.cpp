#include "runtime/session.hpp"

#include <dlfcn.h>
#include <sched.h>
#include <slepcsys.h>

#include <cstdlib>
#include <fstream>
#include <string_view>
#include <utility>

#include "runtime/communicator.hpp"
#include "runtime/input_error.hpp"
#include "runtime/kokkos.hpp"
#include "runtime/petsc.hpp"
#include "runtime/words.hpp"

namespace samara {
namespace {

int own_cores = 1;

/// Settings that the libraries read from the environment as they start. The user's own values stay, and programs that
/// the caller starts later get none of these.
class Defaults {
public:
  Defaults() = default;
  Defaults(const Defaults&) = delete;
  Defaults& operator=(const Defaults&) = delete;
  ~Defaults() {
    for (const char* name : names_) unsetenv(name);
  }

  void set(const char* name, const std::string& value) {
    if (std::getenv(name) != nullptr) return;
    setenv(name, value.c_str(), 0);
    names_.push_back(name);
  }

private:
  std::vector<const char*> names_;
};

const char* rank_from_launcher() {
  for (const char* name : {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID"}) {
    if (const char* rank = std::getenv(name)) return rank;
  }
  return nullptr;
}

/// Without a launcher, Open MPI would start a daemon and probe networks, which takes ten times as long as a small run.
void spare_a_lone_process_the_network(Defaults& defaults) {
  if (rank_from_launcher() != nullptr) return;
  defaults.set("OMPI_MCA_ess_singleton_isolated", "1");
  // Lone processes would share one such folder, and remove it under each other.
  defaults.set("OMPI_MCA_orte_create_session_dirs", "0");
  defaults.set("OMPI_MCA_pml", "ob1");
  defaults.set("OMPI_MCA_btl", "self");
#if defined(OMPI_MAJOR_VERSION) && OMPI_MAJOR_VERSION == 4
  // Each other component is a library to be loaded and asked.
  defaults.set("OMPI_MCA_coll", "self,basic,libnbc");
  defaults.set("OMPI_MCA_osc", "sm");
  defaults.set("OMPI_MCA_op", "^avx");
#endif
  defaults.set("HWLOC_PLUGINS_PATH", "");
  defaults.set("HWLOC_COMPONENTS", "-pci,-linuxio,-x86");
}

/// Kokkos has the cores, and asks for its threads by number. Other libraries get one, which also keeps SuperLU_DIST's
/// threads out of a serial BLAS, where they would corrupt its results. They read their environment when they were
/// loaded, so they are told directly.
void keep_libraries_to_one_thread() {
  for (const char* name : {"openblas_set_num_threads", "omp_set_num_threads"}) {
    if (void* setter = dlsym(RTLD_DEFAULT, name)) reinterpret_cast<void (*)(int)>(setter)(1);
  }
}

/// The ranks of a node divide its cores and take its GPUs in turn.
void start_kokkos(MPI_Comm all_ranks) {
  MPI_Comm node = MPI_COMM_NULL;
  int ranks = 1;
  MPI_Comm_split_type(all_ranks, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_size(node, &ranks);
  cpu_set_t own;
  cpu_set_t all;
  CPU_ZERO(&own);
  sched_getaffinity(0, sizeof(own), &own);
  MPI_Allreduce(&own, &all, sizeof(own), MPI_BYTE, MPI_BOR, node);
  MPI_Comm_free(&node);
  own_cores = std::clamp(CPU_COUNT(&all) / ranks, 1, std::max(CPU_COUNT(&own), 1));
  Defaults defaults;
  // Beside a GPU, most cores are needed to write results.
  const int threads = on_device ? std::clamp(own_cores / 3, 1, 8) : own_cores;
  if (std::getenv("OMP_NUM_THREADS") == nullptr) defaults.set("KOKKOS_NUM_THREADS", std::to_string(threads));
  if (on_device && ranks > 1 && std::getenv("KOKKOS_DEVICE_ID") == nullptr) {
    defaults.set("KOKKOS_MAP_DEVICE_ID_BY", "mpi_rank");
  }
#if KOKKOS_VERSION < 30700
  if (const char* tools = std::getenv("KOKKOS_TOOLS_LIBS")) defaults.set("KOKKOS_PROFILE_LIBRARY", tools);
#endif
  defaults.set("KOKKOS_DISABLE_WARNINGS", "1");
  Kokkos::initialize();
}

}  // namespace

Session::Session(const std::vector<std::string>& petsc_arguments, std::optional<MPI_Comm> ranks) : words_{"samara"} {
  words_.insert(words_.end(), petsc_arguments.begin(), petsc_arguments.end());
  for (std::string& word : words_) argv_.push_back(word.data());
  argv_.push_back(nullptr);
  int argc = static_cast<int>(words_.size());
  char** argv = argv_.data();

  int has_mpi = 0;
  MPI_Initialized(&has_mpi);
  owns_mpi_ = has_mpi == 0;
  if (owns_mpi_) {
    Defaults defaults;
    spare_a_lone_process_the_network(defaults);
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  }
  owns_kokkos_ = !Kokkos::is_initialized();
  if (owns_kokkos_) start_kokkos(ranks.value_or(MPI_COMM_WORLD));
  prepare_launches();
  owns_petsc_ = PetscInitializeCalled == PETSC_FALSE;
  try {
    // The caller's other ranks may never come here.
    if (owns_petsc_ && !owns_mpi_ && ranks) PETSC_COMM_WORLD = MPI_COMM_SELF;
    // Signals keep their usual meaning, and samara stages its own messages through the host.
    if (owns_petsc_)
      check(PetscOptionsInsertString(nullptr, "-no_signal_handler -use_gpu_aware_mpi 0 -options_left 0"));
    check(SlepcInitialize(&argc, &argv, nullptr, nullptr));
    if (owns_petsc_) capture_petsc_errors();
    if (owns_mpi_) keep_libraries_to_one_thread();
  } catch (const PetscFailure& failure) {
    owns_petsc_ = false;
    finish();
    throw InputError({.file = "PETSc options"}, failure.what());
  }
}

void Session::finish() {
  if (std::exchange(owns_petsc_, false)) static_cast<void>(SlepcFinalize());
  if (std::exchange(owns_kokkos_, false)) Kokkos::finalize();
  if (std::exchange(owns_mpi_, false)) MPI_Finalize();
}

bool Session::is_alive() { return PetscInitializeCalled == PETSC_TRUE && Kokkos::is_initialized(); }

struct OwnOptions::Parts {
  Handle<PetscOptions, PetscOptionsDestroy> options;
};

OwnOptions::OwnOptions(const std::string& text) : parts_(std::make_unique<Parts>()) {
  check(PetscOptionsCreate(parts_->options.out()));
  check(PetscOptionsInsertString(parts_->options, text.c_str()));
}

OwnOptions::~OwnOptions() = default;

OwnOptions::Use::Use(const OwnOptions& options) {
  check(PetscOptionsPush(options.parts_->options));
  capture_petsc_errors();
}

OwnOptions::Use::~Use() {
  static_cast<void>(PetscPopErrorHandler());
  static_cast<void>(PetscOptionsPop());
}

int launched_rank() {
  const char* rank = rank_from_launcher();
  return rank == nullptr ? 0 : static_cast<int>(std::strtol(rank, nullptr, 10));
}

void abort_world(int status) {
  if (PetscInitializeCalled == PETSC_TRUE && Communicator::world().size() > 1) MPI_Abort(PETSC_COMM_WORLD, status);
  std::_Exit(status);
}

std::vector<std::string> unread_options() {
  PetscInt count = 0;
  char** names = nullptr;
  char** values = nullptr;
  check(PetscOptionsLeftGet(nullptr, &count, &names, &values));
  std::vector<std::string> unread(count);
  for (PetscInt k = 0; k < count; ++k) unread[k] = std::string("-") + names[k];
  check(PetscOptionsLeftRestore(nullptr, &count, &names, &values));
  return unread;
}

BuildInfo build_info() {
  char mpi[MPI_MAX_LIBRARY_VERSION_STRING];
  int length = 0;
  MPI_Get_library_version(mpi, &length);
  const std::string_view library(mpi);
  return {.version = SAMARA_VERSION,
          .backend = Space::name(),
          .uses_gpu = on_device,
          .simd_width = lanes<Pack>,
          .petsc = words(PETSC_VERSION_MAJOR, ".", PETSC_VERSION_MINOR, ".", PETSC_VERSION_SUBMINOR),
          .kokkos = words(KOKKOS_VERSION / 10000, ".", KOKKOS_VERSION / 100 % 100, ".", KOKKOS_VERSION % 100),
          .mpi = std::string(library.substr(0, library.find_first_of(",\n")))};
}

double peak_memory_mb() {
  // Unlike getrusage, this does not count what the parent process held before it started this one.
  std::ifstream status("/proc/self/status");
  double kilobytes = 0.0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kilobytes;
  }
  return kilobytes * 1024.0 / 1e6;
}

int helper_thread_count() { return on_device ? own_cores : thread_count(); }

int spare_thread_count() { return std::max(own_cores - thread_count(), 0); }

int thread_count() { return Kokkos::DefaultHostExecutionSpace().concurrency(); }

}  // namespace samara
