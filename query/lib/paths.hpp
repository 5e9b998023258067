// Optimal solutions, by walking down the table.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "query/lib/lookup.hpp"

namespace tilebase::detail {

using Path = std::vector<Move>;

/// How a move is written: as the blank's direction, the tile's direction, or the tile's number.
enum class MoveStyle { OfBlank, OfTile, Number };

/// In the order of MoveStyle.
inline constexpr std::array<std::string_view, 3> move_style_names{"blank", "tile", "number"};

/// Room for any optimal path that `write_path` writes.
inline constexpr std::size_t path_text_size = std::size_t{3} * depth_limit;

/// Writes the legal moves `path` from `board`, and returns their end.
char* write_path(char* out, const Board& board, std::span<const Move> path, MoveStyle style);

/// Throws TableError for a board from which the table leads no closer.
[[noreturn]] void fail_on_the_way(const Lookup& lookup, const Board& board);

/// The moves that bring the goal closer, in alphabetical order. None if it is reached or out of reach.
std::vector<Move> best_moves(const Lookup& lookup, const Board& board);

/// The first optimal path in alphabetical order. Empty if the goal is reached or out of reach.
Path first_path(const Lookup& lookup, const Board& board);

/// Every optimal path in alphabetical order, each as it is found.
void for_each_path(const Lookup& lookup, const Board& board, const std::function<void(const Path&)>& visit);

}  // namespace tilebase::detail
