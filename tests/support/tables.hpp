// Boards and table files for tests.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "core/table.hpp"
#include "generator/axis_search.hpp"
#include "generator/pattern_search.hpp"
#include "generator/search.hpp"
#include "tests/support/naive.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

inline const std::vector<Shape> small_shapes{{2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2}, {3, 3}};
inline const std::vector<Shape> searched_shapes{{2, 5}, {5, 2}, {2, 6}, {6, 2}, {3, 4}, {4, 3}, {2, 7},
                                                {7, 2}, {3, 5}, {5, 3}, {2, 8}, {8, 2}, {4, 4}};

/// A Tablebase that finds no file, whatever the user's tables folder holds.
Tablebase without_files(Metric metric = Metric::Single);

Board to_board(const naive::Tiles& tiles, Shape shape);
naive::Tiles to_tiles(const Board& board);
inline std::string letters(const Path& path) {
    return {reinterpret_cast<const char*>(path.data()), path.size()};
}
Board random_board(Shape shape, std::mt19937& random);

/// The end of a random walk that never steps straight back.
Board walk_from(const Board& start, int moves, std::mt19937& random);

/// A table file with valid hashes, whatever the distances are.
std::string table_file(const Distances& distances);

/// The same for patterns. `spoil` may change their bits and histograms first.
std::string pattern_file(
    const Board& goal, const std::function<void(PatternBits&)>& spoil = [](PatternBits&) {});

/// The same for the smallest axis tables.
std::string axis_file(
    const Board& goal, const std::function<void(AxisTables&)>& spoil = [](AxisTables&) {});

/// Named `t`.
std::unique_ptr<Table> table_in(std::string_view bytes);

std::string read_file(const std::string& path);

}  // namespace tilebase::detail
