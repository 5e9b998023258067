#include <gtest/gtest.h>

#include <deque>

#include "core/metric.hpp"
#include "generator/colourings.hpp"
#include "platform/text.hpp"
#include "query/solve/search/multi_search.hpp"
#include "query/solve/tables/verify.hpp"
#include "tests/support/tables.hpp"

namespace tilebase::detail {
namespace {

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

/// What is wrong with an axis file: when it is opened and read, and if `prove` also by `verify`.
std::string fault_in_axes(std::string_view bytes, bool prove = false) {
    try {
        const AxisFile file(TableBytes::in_memory("t", bytes));
        static_cast<void>(file.tables(1));
        if (prove) verify(file, 2);
        return "";
    } catch (const TableError& error) {
        return error.what();
    }
}

TEST(Axes, EveryEntryAgreesWithNaiveSearchWhereverTheGoalHasItsBlank) {
    Crew crew(2);
    for (int blank = TILEBASE_SANITIZED != 0 ? 3 : 2; blank <= (TILEBASE_SANITIZED != 0 ? 3 : 4); ++blank) {
        const std::vector<Colouring> tiny =
            colourings(Board::blank_last(2, 5).swapped(9, blank), AxisSize::Tiny);
        const AxisTables made = search_axes(tiny, crew);
        for (std::size_t i = 0; const AxisTable& table : tables_in(made.indexes, made.bytes.data())) {
            const int columns = table.index.axis().shape.columns;
            AxisHistogram histogram{};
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
            EXPECT_EQ(made.histograms[i++], histogram);
        }
    }
}

TEST(Axes, EveryGoalOfEveryLargeShapeHasSoundColourings) {
    for (const Shape shape : searched_shapes) {
        const Board last = Board::blank_last(shape.rows, shape.columns);
        for (int blank = 0; blank < shape.cells(); ++blank) {
            for (const AxisSize size : {AxisSize::Tiny, AxisSize::Small, AxisSize::Medium, AxisSize::Large}) {
                const Board goal = last.swapped(last.blank(), blank);
                EXPECT_TRUE(std::ranges::all_of(colourings(goal, size), &Colouring::is_sound))
                    << to_string(goal);
            }
        }
    }
}

void expect_the_tables_distances(const Board& goal, int count, bool simd, std::mt19937& random) {
    const Distances exact = search(goal, available_cores(), Metric::Multi);
    const Ranking ranking(goal);
    const Effort effort;
    Crew crew(1);
    AxisGuides guides(goal, 1);
    MultiSearch searcher(guides, goal, effort, crew, simd);
    for (int i = 0; i < count; ++i) {
        const auto rank = static_cast<Rank>(random() % state_count(goal.shape()));
        const Board board = ranking.unrank(rank);
        const Path path = searcher.first_path(board);
        ASSERT_EQ(searcher.distance(board), exact.bytes.data()[rank]) << to_string(board);
        ASSERT_EQ(count_moves(path, Metric::Multi), exact.bytes.data()[rank]) << to_string(board);
        ASSERT_EQ(play(LargeBoard(board), path), LargeBoard(goal));
    }
}

TEST(MultiSearch, AgreesWithTheTableForTheBlankOnEachCellWithEitherInstructionSet) {
    std::mt19937 random(1);
    for (int blank = 0; blank < 10; blank += TILEBASE_SANITIZED != 0 ? 7 : 1) {
        const Board goal = random_board(blank % 3 == 0 ? Shape{5, 2} : Shape{2, 5}, random);
        expect_the_tables_distances(goal.swapped(goal.blank(), blank), 100, blank % 2 == 0, random);
    }
}

TEST(MultiSearch, AgreesWithTheTableOnSeededBoardsOf12Cells) {
    if (TILEBASE_SANITIZED) GTEST_SKIP() << "the exact table would take minutes";
    std::mt19937 random(2);
    expect_the_tables_distances(Board::blank_last(3, 4), 2000, true, random);
}

TEST(MultiSearch, NoAnswerDependsOnTheThreadsAndEachHoldsBackwards) {
    const Tablebase tables = without_files(Metric::Multi);
    std::mt19937 random(3);
    for (int round = 0; round < (TILEBASE_SANITIZED != 0 ? 1 : 4); ++round) {
        const Board goal = random_board({4, 4}, random);
        const Board board = walk_from(goal, TILEBASE_SANITIZED != 0 ? 40 : 60, random);
        const Path path = tables.with({.threads = 4}).solve(board, goal).value();
        EXPECT_EQ(tables.with({.threads = 1}).solve(board, goal), path);
        // NOLINTNEXTLINE(*-suspicious-call-argument)
        EXPECT_EQ(tables.distance(goal, board), count_moves(path, Metric::Multi));
    }
}

TEST(MultiSearch, ATimeoutEndsOneSearchAndLeavesTheTablesFit) {
    const Tablebase tables = without_files(Metric::Multi);
    const Board farthest = Board::parse("1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0");
    EXPECT_THROW(static_cast<void>(tables.with({.timeout = std::chrono::milliseconds(1)}).solve(farthest)),
                 TimedOut);
    EXPECT_EQ(tables.distance(Board::parse("1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15")), 1);
}

TEST(AxisFile, AFlippedBitInAnyByteAndEveryCutAreNoticed) {
    std::string bytes = axis_file(Board::blank_last(2, 5));
    ASSERT_EQ(fault_in_axes(bytes), "");
    EXPECT_NE(fault_in_axes(bytes + "x"), "");
    // Past the head, a stride will do.
    for (std::size_t at = 0; at < bytes.size(); at += at < 2300 ? 1 : 97) {
        const char sound = bytes[at];
        bytes[at] = static_cast<char>(sound ^ 1 << at % 8);
        ASSERT_TRUE(fault_in_axes(bytes).starts_with("t: ")) << at;
        bytes[at] = sound;
        ASSERT_NE(fault_in_axes(bytes.substr(0, at)), "") << at;
    }
}

// This file is never written again: every release must open it.
TEST(AxisFile, TheFrozenFileOfVersion3OpensWhole) {
    const std::string path = TILEBASE_TESTS_DIR "/frozen/v3-2x5-snail-axes.tb.zst";
    EXPECT_EQ(fault_in_axes(read_file(path), true), "");
    const Tablebase axes(path);
    const Board goal = Board::snail(2, 5);
    EXPECT_EQ(axes.method(goal), Method::SearchWithTable);
    const Distances exact = search(goal, 1, Metric::Multi);
    for (Rank rank = 0; rank < state_count(goal.shape()); rank += 9973) {
        ASSERT_EQ(axes.distance(Ranking(goal).unrank(rank)), exact.bytes.data()[rank]) << rank;
    }
}

TEST(Verify, RejectsAnAxisTablesWrongResidueOrHistogramUnderValidHashes) {
    const Board goal = Board::snail(2, 5);
    ASSERT_EQ(fault_in_axes(axis_file(goal), true), "");
    std::mt19937 random(4);
    for (int round = 0; round < 20; ++round) {
        const auto flip = [&](AxisTables& made) {
            const std::size_t bit = random() % (2 * std::size_t{made.indexes[round % 2].entries()});
            char& byte = made.bytes.data()[round % 2 * made.indexes[0].size() + bit / 8];
            byte = static_cast<char>(byte ^ 1 << bit % 8);
        };
        ASSERT_TRUE(contains(fault_in_axes(axis_file(goal, flip), true), "has the wrong residue"));
    }
    const auto miscount = [](AxisTables& made) { ++made.histograms[1][3]; };
    EXPECT_TRUE(contains(fault_in_axes(axis_file(goal, miscount), true), "axis 2: the histogram"));
}

}  // namespace
}  // namespace tilebase::detail
