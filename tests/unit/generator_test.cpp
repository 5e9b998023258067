#include <gtest/gtest.h>

#include <sstream>

#include "core/goal.hpp"
#include "core/symmetry.hpp"
#include "core/table.hpp"
#include "core/table_names.hpp"
#include "query/solve/tables/builtin.hpp"
#include "tests/support/tables.hpp"

namespace tilebase::detail {
namespace {

std::string_view bytes_of(const Distances& distances) {
    return {distances.bytes.data(), distances.bytes.size()};
}

TEST(Generator, EveryStateAgreesWithNaiveSearch) {
    std::mt19937 random(1);
    for (const Shape shape : small_shapes) {
        const Board goal = random_board(shape, random);
        const Ranking ranking(goal);
        const Distances found = search(goal, 1);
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
        for (std::uint32_t& states : published) words >> states;

        const Distances found = search(board_of(shape, blank, 0), 2, metric);
        Histogram counted{};
        for (const char distance : bytes_of(found)) ++counted.at(distance);
        EXPECT_EQ(found.histogram, published) << line;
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
    const Board goal = goal_board(GoalName::Snail, {5, 2});
    EXPECT_TRUE(bytes_of(search(goal, 1)) == bytes_of(search(goal, 7)));
    EXPECT_TRUE(bytes_of(search(goal, 1, Metric::Multi)) == bytes_of(search(goal, 7, Metric::Multi)));
}

TEST(Generator, BuiltInTablesDecodeToWhatItWritesNow) {
    for (const Shape shape : small_shapes) {
        for (int blank = 0; blank < shape.cells(); ++blank) {
            const Board goal = equivalent_goals(board_of(shape, blank, 0)).front();
            const auto table = table_in(builtin_table(table_name(goal)));
            const Distances found = search(goal, 1);
            EXPECT_EQ(table->goal(), goal);
            EXPECT_EQ(table->histogram(), found.histogram);
            EXPECT_TRUE(std::ranges::equal(table->all(), bytes_of(found)));
            EXPECT_LE(table->file_size(), 68000U);
        }
    }
}

}  // namespace
}  // namespace tilebase::detail
