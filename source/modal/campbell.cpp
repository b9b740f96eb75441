#include "modal/campbell.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace samara {
namespace {

/// For each of `now`, the index of its match in `before`, or none. The closest pairs are matched first.
std::vector<int> match(const std::vector<Mode>& before, const std::vector<Mode>& now) {
  std::vector<std::tuple<double, int, int>> pairs;
  std::vector<double> squares;
  squares.reserve(now.size());
  for (const Mode& mode : now) squares.push_back(overlap(mode, mode).real());
  for (int a = 0; a < std::ssize(before); ++a) {
    const double own = overlap(before[a], before[a]).real();
    for (int b = 0; b < std::ssize(now); ++b) {
      const double likeness = std::norm(overlap(before[a], now[b])) / (own * squares[b]);
      const double sum = std::abs(before[a].value) + std::abs(now[b].value);
      const double gap = sum > 0.0 ? std::abs(before[a].value - now[b].value) / sum : 0.0;
      if (likeness > 0.1) pairs.emplace_back(likeness / (1.0 + 8.0 * gap), a, b);
    }
  }
  std::ranges::sort(pairs, std::greater{});
  std::vector<int> matches(now.size(), none);
  for (const auto& [score, a, b] : pairs) {
    if (matches[b] == none && std::ranges::count(matches, a) == 0) matches[b] = a;
  }
  return matches;
}

}  // namespace

void Campbell::add(ModeSet set, std::size_t count) {
  std::vector<Mode> before;
  if (!sets_.empty()) {
    for (std::vector<Mode>* modes : {&sets_.back().modes, &spares_.back()}) {
      for (Mode& mode : *modes)
        before.push_back({mode.value, std::move(mode.shape), std::move(mode.weighted), {}, {}, mode.branch});
    }
    sets_.back().state = {};
  }
  const std::vector<int> matches = match(before, set.modes);
  count = std::min(count, set.modes.size());
  for (std::size_t k = 0; k < set.modes.size(); ++k) {
    set.modes[k].branch = matches[k] == none ? 0 : before[matches[k]].branch;
    if (set.modes[k].branch == 0 && k < count) set.modes[k].branch = ++branches_;
  }
  spares_.emplace_back(set.modes.begin() + static_cast<std::ptrdiff_t>(count), set.modes.end());
  set.modes.resize(count);
  sets_.push_back(std::move(set));
}

std::vector<Campbell::Branch> Campbell::branches() const {
  const std::vector<double> unknown(sets_.size(), std::nan(""));
  std::vector<Branch> all(branches_, {"", unknown, unknown, std::vector<std::string>(sets_.size())});
  std::vector<std::map<std::string, int>> votes(branches_);
  for (std::size_t s = 0; s < sets_.size(); ++s) {
    for (const std::vector<Mode>* modes : {&sets_[s].modes, &spares_[s]}) {
      for (const Mode& mode : *modes) {
        if (mode.branch == 0) continue;
        Branch& branch = all[mode.branch - 1];
        branch.frequencies[s] = mode.frequency();
        branch.damping_ratios[s] = mode.damping_ratio();
        branch.labels[s] = mode.label;
        std::map<std::string, int>& own = votes[mode.branch - 1];
        if (++own[mode.label] >= own[branch.label]) branch.label = mode.label;
      }
    }
  }
  return all;
}

std::vector<Campbell::Crossing> Campbell::crossings(const std::vector<int>& harmonics) const {
  const std::vector<Branch> all = branches();
  std::vector<Crossing> found;
  for (int b = 0; b < branches_; ++b) {
    for (const int harmonic : harmonics) {
      const auto excess = [&](std::size_t s) {
        return 2.0 * std::numbers::pi * all[b].frequencies[s] - harmonic * sets_[s].speed;
      };
      for (std::size_t s = 1; s < sets_.size(); ++s) {
        if (!(excess(s - 1) != 0.0 && excess(s - 1) * excess(s) <= 0.0)) continue;
        const double part = excess(s - 1) / (excess(s - 1) - excess(s));
        const double speed = std::lerp(sets_[s - 1].speed, sets_[s].speed, part);
        if (speed > 0.0)
          found.push_back({b + 1, harmonic, speed, harmonic * speed / (2.0 * std::numbers::pi),
                           all[b].labels[part < 0.5 ? s - 1 : s]});
      }
    }
  }
  std::ranges::stable_sort(found, {}, &Crossing::speed);
  return found;
}

}  // namespace samara
