#include "core/table.hpp"

#include <gtest/gtest.h>

#include "core/goal.hpp"
#include "platform/parallel.hpp"
#include "platform/text.hpp"
#include "query/solve/lookup/paths.hpp"
#include "query/solve/tables/builtin.hpp"
#include "query/solve/tables/verify.hpp"
#include "tests/support/tables.hpp"
#include "tilebase/errors.hpp"

namespace tilebase::detail {
namespace {

/// Why the file cannot be read whole; empty if it can.
std::string fault_in(std::string_view bytes) {
    try {
        static_cast<void>(table_in(bytes)->all());
        return "";
    } catch (const TableError& error) {
        return error.what();
    }
}

std::string fault_in_proof(const Distances& distances) {
    const std::string bytes = table_file(distances);
    EXPECT_EQ(fault_in(bytes), "");
    try {
        verify(*table_in(bytes), 2);
        return "";
    } catch (const TableError& error) {
        return error.what();
    }
}

Distances search_last(Shape shape) { return search(goal_board(GoalName::Last, shape), 1); }

// The 2x4 has five frames, and is small enough to try every bit.
TEST(Table, EveryFlippedBitIsNoticed) {
    std::string bytes(builtin_table("2x4.tb.zst"));
    ASSERT_EQ(fault_in(bytes), "");
    for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
        const char sound = bytes[bit / 8];
        bytes[bit / 8] = static_cast<char>(sound ^ 1 << bit % 8);
        ASSERT_TRUE(fault_in(bytes).starts_with("t: ")) << bit;
        bytes[bit / 8] = sound;
    }
}

TEST(Table, EveryCutIsNoticed) {
    const std::string_view bytes = builtin_table("3x3.tb.zst");
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        ASSERT_NE(fault_in(bytes.substr(0, size)), "") << size;
    }
    EXPECT_NE(fault_in(formatted("{}x", bytes)), "");
}

TEST(Table, SwappedFramesAreNoticed) {
    const std::string sound(builtin_table("3x3.tb.zst"));
    const TableHead head(TableBytes::in_memory("t", sound));
    for (std::size_t frame = 0; frame + 1 < frame_count({}); ++frame) {
        std::string bytes = sound;
        std::rotate(&bytes[head.index()[frame].begin], &bytes[head.index()[frame].end],
                    &bytes[head.index()[frame + 1].end]);
        EXPECT_TRUE(contains(fault_in(bytes), formatted("frame {} is damaged", frame)));
    }
}

TEST(Table, ANewerVersionIsNamedAsSuch) {
    std::string bytes(builtin_table("2x2.tb.zst"));
    bytes[16] = 4;
    EXPECT_TRUE(contains(fault_in(bytes), "format version 4"));
}

TEST(Table, EachFrameIsReadOnlyWhenNeededAndOnlyOnce) {
    std::string bytes(builtin_table("3x3.tb.zst"));
    const auto table = table_in(bytes);
    const auto sound = table_in(builtin_table("3x3.tb.zst"));
    EXPECT_EQ(table->at(0), sound->at(0));
    std::ranges::fill(bytes, '\0');
    EXPECT_EQ(table->at(4095), sound->at(4095));
    EXPECT_THROW(static_cast<void>(table->at(4096)), TableError);
}

TEST(Table, ThreadsMayInflateItTogether) {
    const auto table = table_in(builtin_table("3x3.tb.zst"));
    const Distances truth = search_last({});
    run_threads(7, [&] {
        for (Rank rank = 0; rank < state_count({}); rank += 97) {
            ASSERT_EQ(table->at(rank), truth.bytes.data()[rank]);
        }
    });
}

// These files are never written again: every release must open them.
TEST(Table, FrozenFilesOfVersion1OpenWhole) {
    for (const auto& [name, shape] :
         {std::pair{"v1-2x4-snail.tb.zst", Shape{2, 4}}, {"v1-2x5-snail.tb.zst", {2, 5}}}) {
        const auto table =
            std::make_unique<Table>(TableBytes::of_file(std::string(TILEBASE_TESTS_DIR "/frozen/") + name));
        const Distances truth = search(goal_board(GoalName::Snail, shape), 1);
        EXPECT_EQ(table->goal(), truth.goal);
        EXPECT_EQ(table->histogram(), truth.histogram);
        EXPECT_TRUE(std::ranges::equal(table->all(), std::span(truth.bytes.data(), truth.bytes.size())));
    }
}

TEST(Verify, AcceptsASoundTable) { EXPECT_EQ(fault_in_proof(search_last({2, 4})), ""); }

TEST(Verify, RejectsAnyTwoSwappedDistancesUnderValidHashes) {
    std::mt19937 random(1);
    const Distances distances = search_last({2, 3});
    for (int i = 0; i < 500; ++i) {
        char& a = distances.bytes.data()[random() % distances.bytes.size()];
        char& b = distances.bytes.data()[random() % distances.bytes.size()];
        if (a == b) continue;
        std::swap(a, b);
        ASSERT_TRUE(contains(fault_in_proof(distances), "is stored at distance"));
        std::swap(a, b);
    }
}

TEST(Verify, RejectsAStateWithoutACloserNeighbour) {
    const Distances distances = search_last({2, 2});
    *std::find(distances.bytes.data(), distances.bytes.data() + 12, 6) = 4;
    EXPECT_TRUE(contains(fault_in_proof(distances), "no closer neighbour"));
}

TEST(Verify, RejectsAWrongHistogram) {
    Distances distances = search_last({2, 3});
    std::swap(distances.histogram[3], distances.histogram[4]);
    EXPECT_TRUE(contains(fault_in_proof(distances), "histogram"));
}

TEST(Paths, AWrongDistanceEndsTheWalkWithAnError) {
    const Distances distances = search_last({2, 2});
    char* const hardest = std::find(distances.bytes.data(), distances.bytes.data() + 12, 6);
    *hardest = 4;
    const std::string bytes = table_file(distances);
    const auto table = table_in(bytes);
    const auto lookup = Lookup::of(*table, table->goal());
    if (!lookup) FAIL();
    const Board board = lookup->unrank(static_cast<Rank>(hardest - distances.bytes.data()));
    EXPECT_THROW(walk_down(*lookup, board), TableError);
    EXPECT_THROW(static_cast<void>(PathCache(*lookup).first_path(*lookup, board)), TableError);
}

}  // namespace
}  // namespace tilebase::detail
