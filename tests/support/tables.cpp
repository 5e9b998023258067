#include "tests/support/tables.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/axis_file.hpp"
#include "core/pattern_file.hpp"
#include "generator/colourings.hpp"
#include "generator/compress.hpp"
#include "generator/partition.hpp"
#include "platform/file.hpp"

namespace tilebase::detail {
namespace {

std::string joined(const std::vector<std::string>& pieces) {
    return std::accumulate(pieces.begin(), pieces.end(), std::string());
}

}  // namespace

Tablebase without_files(Metric metric) {
    setenv("TILEBASE_TABLES", "/nonexistent", 1);
    return Tablebase(metric);
}

Board to_board(const naive::Tiles& tiles, Shape shape) {
    Tiles by_cell{};
    std::ranges::copy(tiles, by_cell.begin());
    return Board::unchecked(shape, by_cell);
}

naive::Tiles to_tiles(const Board& board) {
    return {board.by_cell().begin(), board.by_cell().begin() + board.shape().cells()};
}

Board random_board(Shape shape, std::mt19937& random) {
    naive::Tiles tiles = naive::in_order(shape.cells());
    std::ranges::shuffle(tiles, random);
    return to_board(tiles, shape);
}

Board walk_from(const Board& start, int moves, std::mt19937& random) {
    naive::Tiles tiles = to_tiles(start);
    for (naive::Tiles before; moves > 0;) {
        const auto steps = naive::steps(tiles, start.columns());
        const naive::Tiles& next =
            std::next(steps.begin(), static_cast<int>(random() % steps.size()))->second;
        if (next == before) continue;
        before = std::exchange(tiles, next);
        --moves;
    }
    return to_board(tiles, start.shape());
}

std::string pattern_file(const Board& goal, const std::function<void(PatternBits&)>& spoil) {
    const Patterns patterns(goal, partition(goal, PatternSize::Large));
    Crew crew(1);
    PatternBits bits = search_patterns(patterns, crew);
    spoil(bits);
    return joined(PatternFile::encode(patterns, bits.histograms, {bits.bytes.data(), bits.bytes.size()}, 1));
}

std::string axis_file(const Board& goal, const std::function<void(AxisTables&)>& spoil) {
    Crew crew(1);
    AxisTables made = search_axes(colourings(goal, AxisSize::Tiny), crew);
    spoil(made);
    return joined(
        AxisFile::encode(goal, made.indexes, made.histograms, {made.bytes.data(), size_of(made.indexes)}, 1));
}

std::string table_file(const Distances& distances) { return joined(compress(distances, 1)); }

std::unique_ptr<Table> table_in(std::string_view bytes) {
    return std::make_unique<Table>(TableBytes::in_memory("t", bytes));
}

std::string read_file(const std::string& path) {
    const File file(path);
    std::string bytes(file.size().value_or(0), '\0');
    bytes.resize(file.read_at(0, bytes));
    return bytes;
}

}  // namespace tilebase::detail
