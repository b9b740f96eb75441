#pragma once

// The host's work for each member of an ensemble. Beside a GPU, that of thousands of members would take longer than
// their kernels, so Kokkos's host threads share it. A member always goes to the same thread, whose cache then has it.

#include <functional>

namespace samara {

/// Calls part(from, to) for ranges that make up [0, count), and returns the bitwise or of its results.
unsigned share_members(int count, const std::function<unsigned(int, int)>& part);

/// Calls work(member) for all members, and returns the bitwise or of its results. It must not throw, launch kernels,
/// communicate, or touch another member.
template <class Work>
unsigned for_members(int count, const Work& work) {
  constexpr int fewest_to_share = 256;
  const auto part = [&work](int from, int to) {
    unsigned flags = 0;
    for (int member = from; member < to; ++member) flags |= static_cast<unsigned>(work(member));
    return flags;
  };
  return count < fewest_to_share ? part(0, count) : share_members(count, part);
}

}  // namespace samara
