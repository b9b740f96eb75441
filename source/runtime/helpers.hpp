#pragma once

#include <algorithm>
#include <cstddef>
#include <future>
#include <vector>

namespace samara {

/// Calls work(k) for k in [0, count) on up to `threads` host threads, for work such as reading and writing files.
/// Throws what the lowest k threw.
template <class Work>
void share_out(std::size_t count, int threads, const Work& work) {
  const std::size_t parts = std::clamp<std::size_t>(count, 1, threads);
  const auto do_part = [&](std::size_t part) {
    for (std::size_t k = count * part / parts; k < count * (part + 1) / parts; ++k) work(k);
  };
  std::vector<std::future<void>> others;
  for (std::size_t part = 1; part < parts; ++part) others.push_back(std::async(std::launch::async, do_part, part));
  do_part(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace samara
