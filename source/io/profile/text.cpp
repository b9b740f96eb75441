#include "io/profile/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

namespace samara::profile {
namespace {

struct Line {
  const Branch* branch;
  double percent;
  int depth;
  int parent;  ///< Among the lines.
};

/// The branches that reach the threshold, each before its children.
std::vector<Line> lines_of(const Branch& root, double threshold) {
  std::vector<Line> lines;
  for (std::vector<Line> open{{&root, 100.0, 0, -1}}; !open.empty();) {
    const Line line = lines.emplace_back(open.back());
    open.pop_back();
    for (auto child = line.branch->children.rbegin(); child != line.branch->children.rend(); ++child) {
      const double percent = 100.0 * child->mean() / root.mean();
      if (percent >= threshold) open.push_back({&*child, percent, line.depth + 1, static_cast<int>(lines.size()) - 1});
    }
  }
  return lines;
}

std::string tree_text(const char* title, const Branch& root, double threshold) {
  std::string text =
      fmt::format("{}\n{:>10} {:>7} {:>9} {:>9}  name\n", title, "seconds", "share", "imbalance", "calls");
  for (const Line& line : lines_of(root, threshold)) {
    const Branch& branch = *line.branch;
    text += fmt::format("{:10.4f} {:6.1f}% {:8.1f}% {:9}  {:{}}{} [{}]\n", branch.mean(), line.percent,
                        100.0 * branch.imbalance(), branch.calls, "", 2 * line.depth, branch.name, branch.kind);
  }
  return text + "\n";
}

std::string kernels_text(const Branch& flat) {
  std::string text = fmt::format("Kernels\n{:>10} {:>9} {:>11} {:>11} {:>11}  name\n", "seconds", "calls", "mean us",
                                 "min us", "max us");
  for (const Branch& kernel : flat.children) {
    if (kernel.kind != "kernel") continue;
    text += fmt::format("{:10.4f} {:9} {:11.1f} {:11.1f} {:11.1f}  {}\n", kernel.mean(), kernel.calls,
                        1e6 * kernel.mean_call(), 1e6 * kernel.least, 1e6 * kernel.most, kernel.name);
  }
  return text + "\n";
}

std::string copies_text(const Branch& flat) {
  std::string rows;
  for (const Branch& copy : flat.children) {
    if (copy.kind == "copy")
      rows += fmt::format("{:10.4f} {:9} {:14}  {}\n", copy.mean(), copy.calls, copy.bytes, copy.name);
  }
  return "Copies between memory spaces\n" +
         (rows.empty() ? "  none\n"
                       : fmt::format("{:>10} {:>9} {:>14}  direction\n{}", "seconds", "calls", "bytes", rows)) +
         "\n";
}

std::string memory_text(const Merged& profile, double threshold) {
  const auto largest = std::ranges::max_element(profile.ranks, {}, &Profile::peak_memory_mb);
  std::string text = fmt::format("Memory of rank {}, the largest: the process held {:.1f} MB at most\n",
                                 largest - profile.ranks.begin(), largest->peak_memory_mb);
  for (const auto& [space, allocations] : largest->high_water) {
    std::vector<std::pair<double, std::string>> sizes;
    double total = 0.0;
    for (const auto& [label, bytes] : allocations)
      total += sizes.emplace_back(1e-6 * static_cast<double>(bytes), label).first;
    std::ranges::sort(sizes, std::greater{});
    text += fmt::format("  Views in {} space: {:.3f} MB at the high-water mark\n", space, total);
    for (const auto& [size, label] : sizes) {
      if (100.0 * size >= threshold * total)
        text += fmt::format("{:12.3f} MB {:6.1f}%  {}\n", size, 100.0 * size / total, label);
    }
  }
  return text;
}

}  // namespace

std::string as_text(const Merged& profile, double threshold) {
  return fmt::format(
             "Profile over {} rank(s). Seconds are means over the ranks, and calls are sums. Parts under {}% are left "
             "out.\n\n",
             profile.ranks.size(), threshold) +
         tree_text("Top-down: time with all that each part calls", profile.top_down, threshold) +
         tree_text("Bottom-up: each part's own time, and its callers", profile.bottom_up, threshold) +
         kernels_text(profile.flat) + copies_text(profile.flat) + memory_text(profile, threshold);
}

std::string as_graph(const Merged& profile, double threshold) {
  std::string text = "digraph profile {\n  rankdir=LR;\n  node [shape=box, style=filled, fontname=Helvetica];\n";
  const std::vector<Line> lines = lines_of(profile.top_down, threshold);
  for (std::size_t k = 0; k < lines.size(); ++k) {
    const Branch& branch = *lines[k].branch;
    text += fmt::format("  n{} [label=\"{}\\n{:.4f} s, {:.1f}%, {} calls\", fillcolor=\"0.06 {:.2f} 1\"];\n", k,
                        boost::replace_all_copy(branch.name, "\"", "'"), branch.mean(), lines[k].percent, branch.calls,
                        0.007 * lines[k].percent);
    if (lines[k].parent >= 0) text += fmt::format("  n{} -> n{};\n", lines[k].parent, k);
  }
  return text + "}\n";
}

}  // namespace samara::profile
