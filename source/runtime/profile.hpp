#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace samara {

/// Where one rank's time and memory went.
struct Profile {
  /// A region, kernel, copy or PETSc event at one position in the tree of calls. Times are in seconds.
  struct Node {
    std::string name;
    std::string kind;
    int parent = -1;  ///< Parents come before their children.
    std::int64_t calls = 0;
    double total = 0.0;
    double least = 0.0;
    double most = 0.0;
    std::int64_t bytes = 0;        ///< Of a copy.
    std::int64_t allocations = 0;  ///< Of Views, directly within it.
  };
  struct Event {
    int node = 0;
    double start = 0.0;
    double length = 0.0;
  };
  /// By label.
  using Allocations = std::map<std::string, std::int64_t>;

  std::vector<Node> nodes;                        ///< The first is the whole run.
  std::vector<Event> events;                      ///< The first few hundred thousand.
  std::map<std::string, Allocations> high_water;  ///< For each memory space, the bytes that were live at its peak.
  double peak_memory_mb = 0.0;                    ///< Of the process, PETSc's share too.
};

/// Records a Profile while it lives, from Kokkos Tools' callbacks and PETSc's log events. It needs a Session, and takes
/// the place of any tool in KOKKOS_TOOLS_LIBS. On a GPU it waits for each kernel.
class Profiler {
public:
  Profiler();
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;
  ~Profiler();

  /// Up to now. No region is open.
  [[nodiscard]] static Profile profile();
};

}  // namespace samara
