// Boards for tests, by way of the public interface alone.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "tests/support/naive.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

inline const std::vector<Shape> small_shapes{{2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2}, {3, 3}};
inline const std::vector<Shape> searched_shapes{{2, 5}, {5, 2}, {2, 6}, {6, 2}, {3, 4}, {4, 3}, {2, 7},
                                                {7, 2}, {3, 5}, {5, 3}, {2, 8}, {8, 2}, {4, 4}};

/// A Tablebase that finds no file, whatever the user's tables folder holds.
Tablebase without_files(Metric metric = Metric::Single);

/// A Tablebase that is made while one of these lives uses only portable code.
class WithoutVectors {
public:
    WithoutVectors();
    WithoutVectors(const WithoutVectors&) = delete;
    WithoutVectors& operator=(const WithoutVectors&) = delete;
    ~WithoutVectors();

private:
    std::string before_;
};

Board to_board(const naive::Tiles& tiles, Shape shape);
naive::Tiles to_tiles(const Board& board);

Board random_board(Shape shape, std::mt19937& random);
/// A random board whose blank is on this cell.
Board random_goal(Shape shape, int blank, std::mt19937& random);
/// A random board that can reach the goal.
Board reachable_from(const Board& goal, std::mt19937& random);

/// The end of a random walk that never steps straight back.
Board wandered(Board board, int moves, std::mt19937& random);

/// The tiles after these moves; none if one is illegal. It shares no code with the product.
std::vector<int> replayed(const Board& board, const std::vector<Move>& moves);

std::string letters(const std::vector<Move>& moves);
/// Each solution, as its letters.
std::vector<std::string> all_paths(Solutions solutions);
/// The letters that start any of these solutions, which are in alphabetical order.
std::string first_letters(const std::vector<std::string>& solutions);

}  // namespace tilebase::detail
