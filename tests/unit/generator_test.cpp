// The reverse searches that fill the tables, against naive ones and the published counts.
#include <gtest/gtest.h>

#include <deque>
#include <sstream>

#include "generator/generator.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/tables.hpp"

namespace tilebase::detail {
namespace {

std::string_view bytes_of(const Table& distances) { return {distances.bytes.data(), distances.head.size()}; }

TEST(Generator, EveryStateAgreesWithNaiveSearch) {
    std::mt19937 random(1);
    for (const Shape shape : small_shapes) {
        const Board goal = random_board(shape, random);
        const Ranking ranking(goal);
        const Table found = search_boards(goal, Metric::Single, 1);
        for (const auto& [tiles, distance] : naive::distances(to_tiles(goal), shape.columns)) {
            ASSERT_EQ(bytes_of(found).at(ranking.rank(to_board(tiles, shape)).value_or(-1)), distance);
        }
    }
}

/// Returns how many it has compared.
int expect_published(const char* path, Metric metric) {
    std::istringstream file(read_file(path));
    int compared = 0;
    for (std::string line; std::getline(file, line);) {
        std::istringstream words(line);
        Shape shape;
        char cross = 0;
        int blank = 0;
        if (!(words >> shape.rows >> cross >> shape.columns >> blank) || shape.cells() > 10) continue;
        Histogram published{};
        for (std::uint64_t& states : published) words >> states;

        const Table found = search_boards(board_of(shape, blank, 0), metric, 2);
        Histogram counted{};
        for (const char distance : bytes_of(found)) ++counted.at(distance);
        EXPECT_EQ(found.head.histograms[0], published) << line;
        EXPECT_EQ(counted, published) << line;
        ++compared;
    }
    return compared;
}

TEST(Generator, HistogramsEqualThePublishedOnesUpToTenCells) {
    EXPECT_EQ(expect_published(TILEBASE_TESTS_DIR "/published-counts.txt", Metric::Single), 7);
    EXPECT_EQ(expect_published(TILEBASE_TESTS_DIR "/published-multi-counts.txt", Metric::Multi), 5);
}

TEST(Generator, ThreadsDoNotChangeTheTable) {
    const Board goal = Board::snail(5, 2);
    EXPECT_TRUE(bytes_of(search_boards(goal, Metric::Single, 1)) ==
                bytes_of(search_boards(goal, Metric::Single, 7)));
    EXPECT_TRUE(bytes_of(search_boards(goal, Metric::Multi, 1)) ==
                bytes_of(search_boards(goal, Metric::Multi, 7)));
}

TEST(Generator, BuiltInTablesHoldWhatItFindsNow) {
    const Tablebase tables;
    for (const Shape shape : small_shapes) {
        for (int blank = 0; blank < shape.cells(); ++blank) {
            const TableInfo table = tables.table(board_of(shape, blank, 0));
            EXPECT_LE(table.bytes, 68000U);
            const Table found = search_boards(table.goal, Metric::Single, 1);
            EXPECT_EQ(tables.histogram(table.goal),
                      std::vector<std::uint64_t>(found.head.histograms[0].begin(),
                                                 std::ranges::find(found.head.histograms[0], 0)));
            EXPECT_NO_THROW(tables.verify(table.goal));
        }
    }
}

constexpr char other_tile = 99;

naive::Tiles only_pattern(const Board& board, const Board& goal, CellSet home) {
    naive::Tiles tiles = to_tiles(board);
    for (char& tile : tiles) {
        if (tile != 0 && (home >> to_tiles(goal).find(tile) & 1) == 0) tile = other_tile;
    }
    return tiles;
}

/// How often the pattern's tiles must move, if the others move for nothing.
std::unordered_map<naive::Tiles, int> naive_pattern(const Board& goal, CellSet home) {
    std::unordered_map<naive::Tiles, int> found;
    for (std::deque<std::pair<naive::Tiles, int>> queue{{only_pattern(goal, goal, home), 0}};
         !queue.empty();) {
        const auto [tiles, distance] = queue.front();
        queue.pop_front();
        if (!found.emplace(tiles, distance).second) continue;
        for (const auto& [letter, next] : naive::steps(tiles, goal.columns())) {
            if (next[tiles.find('\0')] == other_tile) {
                queue.emplace_front(next, distance);
            } else {
                queue.emplace_back(next, distance + 1);
            }
        }
    }
    return found;
}

/// The pattern's tiles as they lie on the board, numbered as the goal has them.
Placing<CellSet> placing_on(const Board& board, const Board& goal, const Pattern& pattern) {
    Placing<CellSet> placing{};
    std::vector<std::size_t> homes;
    for (int cell = 0; cell < board.shape().cells(); ++cell) {
        const auto home = to_tiles(goal).find(static_cast<char>(board[cell]));
        if ((pattern.home >> home & 1) == 0) continue;
        placing.cells |= only_cell(cell);
        homes.push_back(home);
    }
    while (std::ranges::prev_permutation(homes).found) ++placing.order;
    return placing;
}

TEST(Patterns, AnEntryIsTheSecondBitOfTheDistanceThatANaiveSearchFinds) {
    std::mt19937 random(1);
    Crew crew(2);
    for (const Shape shape : {Shape{2, 4}, {3, 3}, {2, 5}, {5, 2}, {3, 6}}) {
        const Board goal = random_board(shape, random);
        const Patterns patterns =
            choose_patterns(goal, shape.is_compact() ? pattern_sizes(shape)[0] : PatternSize{3});
        const Table bits = search_patterns(goal, patterns, crew);
        for (const Pattern& pattern : patterns.all()) {
            const auto truth = naive_pattern(goal, pattern.home);
            for (int round = 0; round < 2000; ++round) {
                const Board board = random_board(shape, random);
                const Zones& zones = *pattern.zones;
                const auto [cells, order, unused] = placing_on(board, goal, pattern);
                ASSERT_EQ(&zones.set(static_cast<std::uint32_t>(cells)), &zones.set(cells));
                const std::size_t bit =
                    zones.zone(zones.set(cells), board.blank()) * zones.words * 64 + order;
                ASSERT_EQ(bits.bytes.data()[pattern.offset + bit / 8] >> bit % 8 & 1,
                          truth.at(only_pattern(board, goal, pattern.home)) >> 1 & 1);
            }
        }
    }
}

TEST(Patterns, EveryGoalOfEverySearchedShapeHasSoundPatternsAndColourings) {
    for (const Shape shape : searched_shapes) {
        const Board last = Board::blank_last(shape.rows, shape.columns);
        for (int blank = 0; blank < shape.cells(); ++blank) {
            const Board goal = last.swapped(last.blank(), blank);
            for (const PatternSize size : pattern_sizes(shape)) {
                const Patterns patterns = choose_patterns(goal, size);
                EXPECT_LE(patterns.all().size(), 3U);
                EXPECT_TRUE(Patterns::is_sound(shape, patterns.partitions().at(0))) << goal.to_string();
                EXPECT_EQ(Patterns::blank_of(patterns.partitions()[0]), blank);
                for (const Pattern& pattern : patterns.all()) EXPECT_TRUE(Patterns::is_sound(shape, pattern));
            }
            for (const AxisSize size : {AxisSize::Tiny, AxisSize::Small, AxisSize::Medium, AxisSize::Large}) {
                EXPECT_TRUE(std::ranges::all_of(colourings(goal, size), &Colouring::is_sound))
                    << goal.to_string();
            }
        }
    }
}

TEST(Patterns, EightTilesOfThe4x4AndSixOfThe5x5HaveTheKnownNumberOfEntries) {
    EXPECT_EQ(Zones({4, 4}, 8).entries(), 1'425'191'040U);
    EXPECT_EQ(Zones({5, 5}, 6).entries(), 181'008'000U);
}

/// The fewest slides along columns, if those along rows are free. A tile is its colour plus 1.
std::unordered_map<naive::Tiles, int> naive_axis(const Colouring& colouring) {
    const int columns = colouring.axis.shape.columns;
    naive::Tiles goal;
    for (const std::uint8_t colour : colouring.colours) goal += static_cast<char>(colour + 1);
    goal.insert(static_cast<std::size_t>(colouring.axis.home) * columns, 1, '\0');

    std::unordered_map<naive::Tiles, int> found;
    for (std::deque<std::pair<naive::Tiles, int>> queue{{goal, 0}}; !queue.empty();) {
        const auto [tiles, distance] = queue.front();
        queue.pop_front();
        if (!found.emplace(tiles, distance).second) continue;
        for (const auto& [name, next] : naive::slides(tiles, columns)) {
            if (found.contains(next)) continue;
            if (name[0] == 'L' || name[0] == 'R') {
                queue.emplace_front(next, distance);
            } else {
                queue.emplace_back(next, distance + 1);
            }
        }
    }
    return found;
}

TEST(Axes, EveryEntryAgreesWithNaiveSearchWhereverTheGoalHasItsBlank) {
    Crew crew(2);
    for (int blank = TILEBASE_SANITIZED != 0 ? 3 : 2; blank <= (TILEBASE_SANITIZED != 0 ? 3 : 4); ++blank) {
        const Board goal = Board::blank_last(2, 5).swapped(9, blank);
        const std::vector<Colouring> tiny = colourings(goal, AxisSize::Tiny);
        const Table made = search_axes(goal, tiny, crew);
        for (std::size_t i = 0; const AxisTable& table : tables_in(*made.head.axes(), made.bytes.data())) {
            const int columns = table.index.axis().shape.columns;
            Histogram histogram{};
            for (auto [board, distance] : naive_axis(tiny[i])) {
                const auto at = static_cast<int>(board.find('\0'));
                std::vector<std::uint8_t> colours;
                for (const char tile : board) {
                    if (tile != 0) colours.push_back(static_cast<std::uint8_t>(tile - 1));
                }
                const std::uint32_t entry = table.index.entry(at / columns, sequence_of(colours));
                ASSERT_EQ(residue_at(table.residues, entry), distance % 3U);
                histogram.at(distance) += at % columns == 0 ? 1 : 0;
            }
            EXPECT_EQ(made.head.histograms[i++], histogram);
        }
    }
}

}  // namespace
}  // namespace tilebase::detail
