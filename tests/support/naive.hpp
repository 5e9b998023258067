// The truth, found the slow way. It shares no code with the product.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

namespace naive {

/// One character a cell, whose value is the tile.
using Tiles = std::string;

/// The board after each move of the blank, by its letter.
std::map<char, Tiles> steps(const Tiles& board, int cols);

/// The board after each slide along a row or a column, by its name such as `R2`. That is also their order.
std::map<std::string, Tiles> slides(const Tiles& board, int cols);

/// The distance of every board that can reach the goal.
std::unordered_map<Tiles, int> distances(const Tiles& goal, int cols);

/// Every optimal solution, in alphabetical order, by IDA* on the tiles' steps from home. The goal must be
/// within reach, and near.
std::vector<std::string> solutions(const std::vector<int>& board, const std::vector<int>& goal, int cols);

/// 0, 1, 2 and so on, from which std::next_permutation reaches every board.
Tiles in_order(int cells);

}  // namespace naive
