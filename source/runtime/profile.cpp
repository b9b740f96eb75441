#include "runtime/profile.hpp"

#include <chrono>
#include <cstring>
#include <optional>
#include <string_view>

#include "runtime/kokkos.hpp"
#include "runtime/session.hpp"
#include "runtime/versions.hpp"

namespace samara {
namespace {

namespace tools = Kokkos::Tools::Experimental;
using Kokkos::Tools::SpaceHandle;

class Recorder {
public:
  void begin(std::string_view name, const char* kind, std::uint64_t bytes = 0) {
    const int parent = open_.back().node;
    auto child = children_[parent].find(name);
    if (child == children_[parent].end()) {
      child = children_[parent].emplace(name, static_cast<int>(profile_.nodes.size())).first;
      profile_.nodes.push_back({std::string(name), kind, parent});
    }
    const int node = child->second;
    children_.resize(profile_.nodes.size());
    profile_.nodes[node].bytes += static_cast<std::int64_t>(bytes);
    open_.push_back({node, now()});
  }

  void end() {
    constexpr std::size_t most_events = 200000;
    Profile::Event event = open_.back();
    open_.pop_back();
    event.length = now() - event.start;
    Profile::Node& node = profile_.nodes[event.node];
    node.least = node.calls++ == 0 ? event.length : std::min(node.least, event.length);
    node.most = std::max(node.most, event.length);
    node.total += event.length;
    if (profile_.events.size() < most_events || open_.size() < 3) profile_.events.push_back(event);
  }

  /// PETSc leaves its events open when it fails, so they end with whatever holds them.
  void end_region() {
    while (open_.size() > 1 && profile_.nodes[open_.back().node].kind == "petsc") end();
    if (open_.size() > 1) end();
  }
  void end_event() {
    if (profile_.nodes[open_.back().node].kind == "petsc") end();
  }

  void allocate(const char* space, const char* label, const void* address, std::int64_t bytes) {
    Usage& usage = spaces_[space];
    usage.live[address] = {label, bytes};
    usage.bytes += bytes;
    usage.is_at_peak = usage.bytes >= usage.peak;
    usage.peak = std::max(usage.peak, usage.bytes);
    ++profile_.nodes[open_.back().node].allocations;
  }

  void release(const char* space, const void* address) {
    Usage& usage = spaces_[space];
    note_peak(space, usage);
    if (const auto live = usage.live.extract(address)) usage.bytes -= live.mapped().second;
  }

  Profile finish() {
    for (auto& [space, usage] : spaces_) note_peak(space, usage);
    Profile::Node& whole = profile_.nodes[0];
    whole.total = whole.least = whole.most = now();
    profile_.peak_memory_mb = peak_memory_mb();
    return profile_;
  }

private:
  struct Usage {
    std::map<const void*, std::pair<std::string, std::int64_t>> live;
    std::int64_t bytes = 0;
    std::int64_t peak = 0;
    bool is_at_peak = false;
  };

  [[nodiscard]] double now() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  void note_peak(const std::string& space, Usage& usage) {
    if (!std::exchange(usage.is_at_peak, false)) return;
    Profile::Allocations& peak = profile_.high_water[space] = {};
    for (const auto& [address, allocation] : usage.live) peak[allocation.first] += allocation.second;
  }

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Profile profile_{.nodes = {{"samara", "region", -1, 1}}};
  std::vector<std::map<std::string, int, std::less<>>> children_{1};
  std::vector<Profile::Event> open_{1};
  std::map<std::string, Usage> spaces_;
};

std::optional<Recorder> recorder;  // The callbacks have no other way to it.

void begin_kernel(const char* name, std::uint32_t /*device*/, std::uint64_t* /*id*/) {
  recorder->begin(name, "kernel");
}

void end_kernel(std::uint64_t /*id*/) {
  if (on_device) Kokkos::fence();
  recorder->end();
}

void begin_copy(SpaceHandle to, const char* /*to_label*/, const void* /*to_address*/, SpaceHandle from,
                const char* /*from_label*/, const void* /*from_address*/, std::uint64_t bytes) {
  recorder->begin(std::string("copy ") + from.name + " to " + to.name, "copy", bytes);
}

void begin_event(const char* name) {
  if (recorder) recorder->begin(name, "petsc");
}

void end_event() {
  if (recorder) recorder->end_event();
}

}  // namespace

Profiler::Profiler() {
  recorder.emplace();
  tools::pause_tools();
  tools::set_begin_parallel_for_callback(begin_kernel);
  tools::set_begin_parallel_reduce_callback(begin_kernel);
  tools::set_end_parallel_for_callback(end_kernel);
  tools::set_end_parallel_reduce_callback(end_kernel);
  tools::set_push_region_callback([](const char* name) { recorder->begin(name, "region"); });
  tools::set_pop_region_callback([] { recorder->end_region(); });
  tools::set_begin_deep_copy_callback(begin_copy);
  tools::set_end_deep_copy_callback([] { recorder->end(); });
  tools::set_allocate_data_callback([](SpaceHandle space, const char* label, const void* address, std::uint64_t bytes) {
    recorder->allocate(space.name, label, address, static_cast<std::int64_t>(bytes));
  });
  tools::set_deallocate_data_callback([](SpaceHandle space, const char* /*label*/, const void* address,
                                         std::uint64_t /*bytes*/) { recorder->release(space.name, address); });
  listen_to_petsc<begin_event, end_event>();
}

Profiler::~Profiler() {
  tools::resume_tools();
  recorder.reset();
}

Profile Profiler::profile() { return recorder->finish(); }

}  // namespace samara
