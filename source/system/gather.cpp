#include "system/gather.hpp"

#include <algorithm>
#include <numeric>

namespace samara {

GatherPlan::GatherPlan(std::span<const int> targets) : slot_count(targets.size()) {
  if (targets.empty()) return;
  // Row t is the `counts[t]` slots from `sorted[firsts[t]]` on.
  std::vector<int> counts(*std::ranges::max_element(targets) + 1);
  for (const int target : targets) {
    if (target >= 0) ++counts[target];
  }
  std::vector<int> firsts(counts.size());
  std::inclusive_scan(counts.begin(), counts.end(), firsts.begin());
  std::vector<int> sorted(targets.size());
  for (int slot = static_cast<int>(targets.size()) - 1; slot >= 0; --slot) {
    if (targets[slot] >= 0) sorted[--firsts[targets[slot]]] = slot;
  }

  const auto add_row = [&](int first, int count, int output) {
    slots.insert(slots.end(), sorted.begin() + first, sorted.begin() + first + count);
    starts.push_back(static_cast<int>(slots.size()));
    outputs.push_back(output);
  };
  constexpr int longest = on_device ? 20 : 64;
  while (*std::ranges::max_element(counts) > longest) {
    for (std::size_t t = 0; t < counts.size(); ++t) {
      if (counts[t] <= longest) continue;
      const int parts = parts_of(counts[t], longest);
      for (int part = 0; part < parts; ++part) {
        add_row(firsts[t] + part * longest, std::min(longest, counts[t] - part * longest),
                static_cast<int>(slot_count));
        sorted[firsts[t] + part] = static_cast<int>(slot_count++);
      }
      counts[t] = parts;
    }
    pass_ends.push_back(static_cast<int>(outputs.size()));
  }
  for (std::size_t t = 0; t < counts.size(); ++t) {
    if (counts[t] > 0) add_row(firsts[t], counts[t], static_cast<int>(t));
  }
  pass_ends.push_back(static_cast<int>(outputs.size()));
}

}  // namespace samara
