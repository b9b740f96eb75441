#pragma once

#include <span>
#include <vector>

#include "system/system.hpp"

namespace samara {

/// The larger weighted length of the two halves, squared; System::lost squared if they are not numbers.
SAMARA_INLINE double weighted_square(const Frame& frame, const Vec6& a) {
  constexpr double huge = System::lost * System::lost;
  if (!(dot(a, a) < 0.25 * huge)) return huge;
  const double linear = frame.weight[0] * frame.weight[0] * dot(a.linear, a.linear);
  const double angular = frame.weight[1] * frame.weight[1] * dot(a.angular, a.angular);
  return linear > angular ? linear : angular;
}

/// Measures each active member: the largest weighted sizes over all ranks, in lengths of a part and radians.
class Norms {
public:
  struct Sizes {
    double change = 0.0;    ///< Of the nodes' unknowns.
    double residual = 0.0;  ///< The system's last.
  };

  explicit Norms(System& system);

  /// Collective. Those of idle members mean nothing. The change is from `reference` to `unknowns`, which then replace
  /// it.
  std::span<const Sizes> measure(const Vec6* unknowns, Vec6* reference);

  /// Consecutive owned blocks of one member.
  struct Run {
    int member;
    int first;
    int count;
  };

private:
  System& system_;
  std::vector<Run> host_runs_;
  Array<Run> runs_;
  PinnedVector<Sizes> of_runs_;
  std::vector<Sizes> of_members_;  // Empty if each member is one run.
};

}  // namespace samara
