#include "solvers/condensed/plan.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "runtime/pack.hpp"

namespace samara::condensed {
namespace {

/// Pieces merge into fronts of up to this many blocks. A larger piece takes in only those that add no block to it.
constexpr std::size_t small_front = 6;
/// A node that more pieces touch, such as the hub of many blades, is left to the interface.
constexpr std::size_t most_pieces = 16;

struct OpenPiece {
  Part part;
  std::vector<int> blocks;
  int member = 0;
  bool has_bearing = false;
};

struct Cluster {
  std::vector<int> pieces;
  std::vector<int> blocks;  ///< Sorted.
  std::size_t largest_piece = 0;
};

class Planner {
public:
  Planner(const Pattern& pattern, const Numbering& numbering)
      : leaders_(pattern.leaders),
        owned_(numbering.owned),
        is_shared_(numbering.blocks()),
        touching_(numbering.blocks()) {
    std::fill(is_shared_.begin() + owned_, is_shared_.end(), true);
    for (const int block : numbering.exposed) is_shared_[block] = true;
    for (const Piece& piece : pattern.pieces) {
      const auto blocks = pattern.blocks_of(piece);
      open_.push_back(
          {{true, piece.entry, piece.count}, {blocks.begin(), blocks.end()}, piece.member, piece.is_bearing});
    }
  }

  Plan plan() && {
    while (add_level()) {
    }
    for (const OpenPiece& piece : open_) {
      plan_.interface.add(piece.blocks, piece.member);
      plan_.interface_parts.push_back(piece.part);
    }
    for (int block = 0; block < owned_; ++block) {
      if (!touching_[block].empty()) plan_.interface_blocks.push_back(block);
    }
    return std::move(plan_);
  }

private:
  /// Starts a cluster for each open piece, and returns the number of blocks that are left.
  std::size_t start_clusters() {
    for (std::vector<int>& pieces : touching_) pieces.clear();
    clusters_.clear();
    cluster_of_.clear();
    for (int p = 0; p < std::ssize(open_); ++p) {
      for (const int block : open_[p].blocks) touching_[block].push_back(p);
      std::ranges::sort(clusters_.emplace_back(Cluster{{p}, open_[p].blocks, open_[p].blocks.size()}).blocks);
      cluster_of_.push_back(p);
    }
    return std::ranges::count_if(touching_, [](const auto& pieces) { return !pieces.empty(); });
  }

  void merge_at(int block) {
    std::vector<int> joining;
    for (const int piece : touching_[block]) {
      if (std::ranges::find(joining, cluster_of_[piece]) == joining.end()) joining.push_back(cluster_of_[piece]);
    }
    if (joining.size() < 2) return;
    Cluster merged;
    for (const int index : joining) {
      const Cluster& cluster = clusters_[index];
      std::vector<int> blocks;
      std::ranges::set_union(merged.blocks, cluster.blocks, std::back_inserter(blocks));
      merged.blocks = std::move(blocks);
      merged.pieces.insert(merged.pieces.end(), cluster.pieces.begin(), cluster.pieces.end());
      merged.largest_piece = std::max(merged.largest_piece, cluster.largest_piece);
    }
    if (merged.blocks.size() > std::max(merged.largest_piece, small_front)) return;
    for (const int index : joining) clusters_[index] = {};
    for (const int piece : merged.pieces) cluster_of_[piece] = joining.front();
    clusters_[joining.front()] = std::move(merged);
  }

  /// Multipliers go with their leader, in whose cluster they always are.
  [[nodiscard]] bool is_private(int block, int cluster) const {
    if (leaders_[block] == Pattern::needs_pivoting) return false;
    const int node = leaders_[block] == Pattern::is_node ? block : leaders_[block];
    return !is_shared_[node] &&
           std::ranges::all_of(touching_[node], [&](int piece) { return cluster_of_[piece] == cluster; });
  }

  /// Orders the cluster's blocks for elimination, and returns how many are eliminated.
  int order_blocks(int cluster) {
    std::vector<int>& blocks = clusters_[cluster].blocks;
    const auto rank = [&](int block) {
      return !is_private(block, cluster) ? 2 : (leaders_[block] == Pattern::is_node ? 0 : 1);
    };
    std::ranges::sort(blocks, {}, [&](int block) { return std::pair{rank(block), block}; });
    return static_cast<int>(std::ranges::count_if(blocks, [&](int block) { return rank(block) < 2; }));
  }

  /// Returns the remainder.
  OpenPiece add_front(const Cluster& cluster, int eliminated, Level& level) {
    const int count = static_cast<int>(cluster.blocks.size());
    const int member = open_[cluster.pieces[0]].member;
    const bool has_bearing = std::ranges::any_of(cluster.pieces, [&](int piece) { return open_[piece].has_bearing; });
    plan_.fronts.push_back({static_cast<int>(plan_.blocks.size()), count, eliminated,
                            static_cast<int>(plan_.parts.size()), static_cast<int>(cluster.pieces.size()),
                            static_cast<int>(level.targets.size()), plan_.matrix_entries, plan_.remainder_entries,
                            member, has_bearing});
    plan_.blocks.insert(plan_.blocks.end(), cluster.blocks.begin(), cluster.blocks.end());
    for (const int piece : cluster.pieces) {
      plan_.parts.emplace_back(open_[piece].part).first = static_cast<int>(plan_.positions.size());
      for (const int block : open_[piece].blocks) {
        plan_.positions.push_back(static_cast<int>(std::ranges::find(cluster.blocks, block) - cluster.blocks.begin()));
      }
    }
    OpenPiece remainder{{false, plan_.remainder_entries, count - eliminated},
                        {cluster.blocks.begin() + eliminated, cluster.blocks.end()},
                        member,
                        has_bearing};
    level.targets.insert(level.targets.end(), remainder.blocks.begin(), remainder.blocks.end());
    level.most_blocks = std::max(level.most_blocks, count);
    ++level.fronts;
    plan_.matrix_entries += static_cast<std::size_t>(round_up(block_size * count, max_lanes)) * block_size * count;
    plan_.remainder_entries += remainder.blocks.size() * remainder.blocks.size() * block_size * block_size;
    return remainder;
  }

  /// Returns false once a further level is not worth its launches.
  bool add_level() {
    const std::size_t left = start_clusters();
    for (int block = 0; block < owned_; ++block) {
      if (!is_shared_[block] && touching_[block].size() <= most_pieces) merge_at(block);
    }
    std::vector<int> eliminated(clusters_.size());
    std::size_t total = 0;
    for (int c = 0; c < std::ssize(clusters_); ++c) total += eliminated[c] = order_blocks(c);
    if (total == 0 || 16 * total < left) return false;

    Level level{.first_front = static_cast<int>(plan_.fronts.size())};
    std::vector<OpenPiece> next;
    for (std::size_t c = 0; c < clusters_.size(); ++c) {
      if (eliminated[c] == 0) {
        for (const int piece : clusters_[c].pieces) next.push_back(std::move(open_[piece]));
      } else if (OpenPiece remainder = add_front(clusters_[c], eliminated[c], level); !remainder.blocks.empty()) {
        next.push_back(std::move(remainder));
      }
    }
    open_ = std::move(next);
    plan_.levels.push_back(std::move(level));
    return true;
  }

  const std::vector<int>& leaders_;
  int owned_;
  std::vector<bool> is_shared_;
  std::vector<OpenPiece> open_;
  std::vector<std::vector<int>> touching_;  // For each block, the open pieces.
  std::vector<Cluster> clusters_;
  std::vector<int> cluster_of_;
  Plan plan_;
};

}  // namespace

Plan make_plan(const Pattern& pattern, const Numbering& numbering) { return Planner(pattern, numbering).plan(); }

}  // namespace samara::condensed
