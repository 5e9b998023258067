#include <gtest/gtest.h>

#include <deque>

#include "core/pattern_file.hpp"
#include "generator/partition.hpp"
#include "platform/text.hpp"
#include "query/solve/search/estimator.hpp"
#include "query/solve/tables/verify.hpp"
#include "tests/support/tables.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {
namespace {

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

/// Why the file cannot be read whole, or proved; empty if it can.
std::string fault_in_patterns(std::string_view bytes, bool prove = false) {
    try {
        const PatternFile file(TableBytes::in_memory("t", bytes));
        static_cast<void>(file.bits(1));
        if (prove) verify(file, 2);
        return "";
    } catch (const TableError& error) {
        return error.what();
    }
}

TEST(Patterns, TheirEstimatesAreThoseOfANaiveSearch) {
    std::mt19937 random(1);
    for (const Shape shape : {Shape{2, 4}, {3, 3}, {2, 5}, {5, 2}}) {
        const Board goal = random_board(shape, random);
        const std::vector<CellSet> homes = partition(goal, PatternSize::Small);
        const Patterns patterns(goal, homes);
        Crew crew(2);
        const PatternBits bits = search_patterns(patterns, crew);
        const Guide guide{
            {patterns, bits.bytes.data()}, Detours(shape), [](std::string_view cause) { FAIL() << cause; }};
        for (std::size_t i = 0; i < homes.size(); ++i) {
            const auto truth = naive_pattern(goal, homes[i]);
            for (int round = 0; round < 500; ++round) {
                const Board board = random_board(shape, random);
                const View view(guide, guide.first, Reduction::between(goal, goal).value(), board);
                ASSERT_EQ(distance_in(view.placings[i]), truth.at(only_pattern(board, goal, homes[i])));
            }
        }
    }
}

TEST(Patterns, EveryGoalOfEveryLargeShapeHasSoundOnes) {
    for (int rows = 2; rows <= max_side; ++rows) {
        for (int columns = (9 + rows) / rows; rows * columns <= max_cells; ++columns) {
            const Board last = Board::blank_last(rows, columns);
            for (int blank = 0; blank < rows * columns; ++blank) {
                const Board goal = last.swapped(last.blank(), blank);
                EXPECT_TRUE(Patterns::are_sound(goal, partition(goal, PatternSize::Small)))
                    << to_string(goal);
                EXPECT_TRUE(Patterns::are_sound(goal, partition(goal, PatternSize::Large)))
                    << to_string(goal);
            }
        }
    }
}

TEST(Patterns, EightTilesOfThe4x4HaveTheKnownNumberOfEntries) {
    EXPECT_EQ(Patterns(Board::blank_last(4, 4), {0x00FF, 0x7F00}).all()[0].entries(), 1'425'191'040U);
}

TEST(PatternFile, AFlippedBitInAnyByteIsNoticed) {
    std::string bytes = pattern_file(Board::blank_last(2, 4));
    ASSERT_EQ(fault_in_patterns(bytes), "");
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        const char sound = bytes[at];
        bytes[at] = static_cast<char>(sound ^ 1 << at % 8);
        ASSERT_TRUE(fault_in_patterns(bytes).starts_with("t: ")) << at;
        bytes[at] = sound;
    }
}

TEST(PatternFile, EveryCutIsNoticed) {
    const std::string bytes = pattern_file(Board::blank_last(2, 4));
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        ASSERT_NE(fault_in_patterns(bytes.substr(0, size)), "") << size;
    }
    EXPECT_NE(fault_in_patterns(bytes + "x"), "");
}

// This file is never written again: every release must open it.
TEST(PatternFile, TheFrozenFileOfVersion2OpensWhole) {
    const std::string path = TILEBASE_TESTS_DIR "/frozen/v2-2x5-snail.tb.zst";
    EXPECT_EQ(fault_in_patterns(read_file(path), true), "");
    const Tablebase patterns(path);
    const Tablebase exact(TILEBASE_TESTS_DIR "/frozen/v1-2x5-snail.tb.zst");
    for (const Board& board : exact.sample(Board::snail(2, 5), {.count = 500, .seed = 1})) {
        ASSERT_EQ(patterns.solve(board), exact.solve(board)) << to_string(board);
    }
}

TEST(Verify, RejectsAnyWrongBitOfAPatternUnderValidHashes) {
    const Board goal = Board::snail(2, 4);
    ASSERT_EQ(fault_in_patterns(pattern_file(goal), true), "");
    const Patterns patterns(goal, partition(goal, PatternSize::Large));
    std::mt19937 random(2);
    for (int round = 0; round < 100; ++round) {
        const Pattern& pattern = patterns.all()[round % 2];
        const std::size_t order = random() % pattern.orders;
        const std::size_t at = pattern.offset + random() % pattern.zones * pattern.zone_size + order / 8;
        const auto flip = [&](PatternBits& bits) {
            bits.bytes.data()[at] = static_cast<char>(bits.bytes.data()[at] ^ 1 << order % 8);
        };
        ASSERT_TRUE(contains(fault_in_patterns(pattern_file(goal, flip), true), "has the wrong bit"));
    }
}

TEST(Verify, RejectsAPatternsWrongHistogram) {
    const auto miscount = [](PatternBits& bits) { ++bits.histograms[1][3]; };
    EXPECT_TRUE(contains(fault_in_patterns(pattern_file(Board::snail(2, 4), miscount), true),
                         "pattern 2: the histogram"));
}

}  // namespace
}  // namespace tilebase::detail
