#pragma once

#include <string>
#include <vector>

#include "runtime/profile.hpp"

namespace samara::profile {

/// A node of a tree of times, over all ranks.
struct Branch {
  std::string name;
  std::string kind;
  std::vector<double> seconds;  ///< For each rank.
  std::int64_t calls = 0;       ///< These three are sums over the ranks.
  std::int64_t bytes = 0;
  std::int64_t allocations = 0;
  double least = 0.0;  ///< Of one call.
  double most = 0.0;
  std::vector<Branch> children;  ///< The longest first.

  [[nodiscard]] double mean() const;
  [[nodiscard]] double mean_call() const;
  /// The slowest rank's time over the mean, less one.
  [[nodiscard]] double imbalance() const;
};

/// The ranks' profiles, as trees under a root for the whole run.
struct Merged {
  explicit Merged(std::vector<Profile> profiles);

  std::vector<Profile> ranks;
  Branch top_down;
  /// Each name with the time that is its own, and not its children's; under it, the callers that this time came from.
  Branch bottom_up;
  /// Each name once, wherever it was called.
  Branch flat;
};

}  // namespace samara::profile
