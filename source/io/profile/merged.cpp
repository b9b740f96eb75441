#include "io/profile/merged.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace samara::profile {
namespace {

/// Adds `seconds` of `calls` to the child of `parent` that has the name of `named`, and returns that child.
Branch& add(Branch& parent, const Profile::Node& named, const Profile::Node& calls, std::size_t rank, double seconds) {
  auto child = std::ranges::find(parent.children, named.name, &Branch::name);
  if (child == parent.children.end()) {
    child = parent.children.insert(child, {.name = named.name,
                                           .kind = named.kind,
                                           .seconds = std::vector<double>(parent.seconds.size()),
                                           .least = calls.least});
  }
  child->seconds[rank] += seconds;
  child->calls += calls.calls;
  child->bytes += calls.bytes;
  child->allocations += calls.allocations;
  child->least = std::min(child->least, calls.least);
  child->most = std::max(child->most, calls.most);
  return *child;
}

void sort_tree(Branch& root) {
  for (std::vector<Branch*> open{&root}; !open.empty();) {
    Branch& branch = *open.back();
    open.pop_back();
    std::ranges::stable_sort(branch.children, std::greater{}, &Branch::mean);
    for (Branch& child : branch.children) open.push_back(&child);
  }
}

}  // namespace

double Branch::mean() const {
  return std::accumulate(seconds.begin(), seconds.end(), 0.0) / static_cast<double>(seconds.size());
}

double Branch::mean_call() const { return mean() * static_cast<double>(seconds.size()) / static_cast<double>(calls); }

double Branch::imbalance() const { return mean() > 0.0 ? *std::ranges::max_element(seconds) / mean() - 1.0 : 0.0; }

Merged::Merged(std::vector<Profile> profiles) : ranks(std::move(profiles)) {
  for (Branch* root : {&top_down, &bottom_up, &flat}) {
    *root = {.name = "samara", .kind = "region", .calls = std::ssize(ranks)};
    for (const Profile& rank : ranks) root->seconds.push_back(rank.nodes[0].total);
  }
  for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
    const std::vector<Profile::Node>& nodes = ranks[rank].nodes;
    std::vector<double> own(nodes.size());
    for (std::size_t k = 1; k < nodes.size(); ++k) {
      own[k] += nodes[k].total;
      own[nodes[k].parent] -= nodes[k].total;
    }
    top_down.allocations += nodes[0].allocations;
    for (int k = 1; k < std::ssize(nodes); ++k) {
      std::vector<int> callers;
      for (int caller = nodes[k].parent; caller > 0; caller = nodes[caller].parent) callers.push_back(caller);
      Branch* above = &top_down;
      for (std::size_t depth = callers.size(); depth-- > 0;)
        above = &*std::ranges::find(above->children, nodes[callers[depth]].name, &Branch::name);
      add(*above, nodes[k], nodes[k], rank, nodes[k].total);
      add(flat, nodes[k], nodes[k], rank, nodes[k].total);
      Branch* below = &add(bottom_up, nodes[k], nodes[k], rank, own[k]);
      for (const int caller : callers) below = &add(*below, nodes[caller], nodes[k], rank, own[k]);
    }
  }
  for (Branch* root : {&top_down, &bottom_up, &flat}) sort_tree(*root);
}

}  // namespace samara::profile
