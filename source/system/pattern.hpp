#pragma once

#include <span>
#include <vector>

#include "elements/context.hpp"

namespace samara {

/// Which blocks each dense matrix of the batch buffer couples: all that a linear solver needs to know of the elements.
struct Pattern {
  /// Values of `leaders` that name no block.
  static constexpr int is_node = -1;
  static constexpr int needs_pivoting = -2;

  std::vector<Piece> pieces;
  std::vector<int> piece_blocks;
  std::size_t entries = 0;
  /// For each local block of multipliers, the node right after which it can be eliminated without pivoting.
  std::vector<int> leaders;

  Piece add(std::span<const int> blocks, int member) {
    const Piece piece{static_cast<int>(piece_blocks.size()), static_cast<int>(blocks.size()), entries, member};
    piece_blocks.insert(piece_blocks.end(), blocks.begin(), blocks.end());
    entries += static_cast<std::size_t>(piece.size()) * piece.size();
    return pieces.emplace_back(piece);
  }
  [[nodiscard]] std::span<const int> blocks_of(const Piece& piece) const {
    return std::span(piece_blocks).subspan(piece.first, piece.count);
  }
};

}  // namespace samara
