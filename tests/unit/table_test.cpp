// Table files of every kind: damaged, frozen, and wrong under valid hashes.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <thread>

#include "core/table_file.hpp"
#include "core/text.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/tables.hpp"

namespace tilebase::detail {
namespace {

std::string frozen(const char* name) { return std::string(TILEBASE_TESTS_DIR "/frozen/") + name; }

/// Why the file cannot be read whole; empty if it can. Nothing is proved.
std::string fault_in(std::string_view bytes) {
    const MemoryFile file(bytes);
    try {
        const Tablebase tables = Tablebase(file.path()).with({.threads = 1});
        // This lists the states of an exact table, and searches with any other.
        const Board goal = tables.opened_goal().value();
        if (tables.method(goal) == Method::LookUp) {
            static_cast<void>(tables.sample(goal, {.least_depth = 1, .most_depth = 1, .seed = 1}));
        } else {
            std::mt19937 random(1);
            static_cast<void>(tables.distance(wandered(goal, 30, random)));
        }
        return "";
    } catch (const TableError& error) {
        EXPECT_TRUE(std::string(error.what()).starts_with(file.path() + ": ")) << error.what();
        return error.what();
    }
}

/// Why the file's entries cannot be proved; empty if they can.
std::string fault_in_proof(std::string_view bytes) {
    const Tablebase tables = opened(bytes).with({.threads = 2});
    try {
        tables.verify(tables.opened_goal().value());
        return "";
    } catch (const TableError& error) {
        return error.what();
    }
}

std::string with_flipped_bit(std::string bytes, std::size_t bit) {
    bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ 1 << bit % 8);
    return bytes;
}

TEST(TableFiles, EveryFlippedBitOfASmallOneIsNoticed) {
    for (const Metric metric : {Metric::Single, Metric::Multi}) {
        const std::string bytes = exact_file(Board::blank_last(2, 3), metric);
        ASSERT_EQ(fault_in(bytes), "");
        for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
            ASSERT_NE(fault_in(with_flipped_bit(bytes, bit)), "") << bit;
        }
    }
}

TEST(TableFiles, AFlippedBitAndACutAreNoticedAllThroughEachKind) {
    for (const std::string& bytes :
         {exact_file(Board::blank_last(2, 4)), pattern_file(Board::blank_last(2, 4)),
          axis_file(Board::blank_last(2, 5))}) {
        ASSERT_EQ(fault_in(bytes), "");
        EXPECT_NE(fault_in(bytes + "x"), "");
        // Past the longest head, a stride will do.
        for (std::size_t at = 0; at < bytes.size(); at += at < 3300 ? 1 : 23) {
            ASSERT_NE(fault_in(with_flipped_bit(bytes, 8 * at + at % 8)), "") << at;
            ASSERT_NE(fault_in(bytes.substr(0, at)), "") << at;
        }
    }
}

// The offsets are those of docs/table-format.md. The file's size follows the last frame's entry.
TEST(TableFiles, SwappedFramesAreNoticed) {
    const std::string sound = exact_file(Board::blank_last(2, 4));
    const auto start_of = [&](int frame) {
        std::int64_t offset = 0;
        std::memcpy(&offset, &sound[432 + 16 * frame], sizeof offset);
        return offset;
    };
    for (int frame = 0; frame < 4; ++frame) {
        std::string bytes = sound;
        std::rotate(bytes.begin() + start_of(frame), bytes.begin() + start_of(frame + 1),
                    bytes.begin() + start_of(frame + 2));
        EXPECT_TRUE(contains(fault_in(bytes), formatted("frame {} is damaged", frame)));
    }
}

TEST(TableFiles, ANewerVersionIsNamedAsSuch) {
    std::string bytes = exact_file(Board::blank_last(2, 2));
    bytes[16] = 5;
    EXPECT_TRUE(contains(fault_in(bytes), "format version 5"));
}

TEST(TableFiles, EachFrameIsReadOnlyWhenNeededAndOnlyOnce) {
    const std::string bytes = exact_file(Board::blank_last(3, 3));
    const MemoryFile file(bytes);
    const Tablebase tables(file.path());
    EXPECT_EQ(tables.distance(Board::parse("012345678")), 22);
    std::ofstream(file.path(), std::ios::binary) << std::string(bytes.size(), '\0');
    EXPECT_EQ(tables.distance(Board::parse("013425786")), 4);
    EXPECT_THROW(static_cast<void>(tables.distance(Board::parse("867254301"))), TableError);
}

TEST(TableFiles, ThreadsMayInflateOneTogether) {
    const Board goal = Board::snail(2, 4);
    const auto truth = naive::distances(to_tiles(goal), 4);
    const Tablebase tables(frozen("v1-2x4-snail.tb.zst"));
    std::vector<std::jthread> threads(7);
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            for (const auto& [tiles, distance] : truth) {
                ASSERT_EQ(tables.distance(to_board(tiles, goal.shape())), distance);
            }
        });
    }
}

TEST(TableFiles, AnArrayGetsTheDistancesOfOneBoardAtATimeOnAnyThreads) {
    const Tablebase plain(frozen("v1-2x5-snail.tb.zst"));
    std::mt19937 random(1);
    for (const int count : {0, 3, 40, 5000}) {
        std::vector<Board> boards(count);
        std::vector<Distance> expected;
        for (Board& board : boards) {
            board = random_board({2, 5}, random);
            expected.push_back(static_cast<Distance>(plain.distance(board).value_or(unsolvable)));
        }
        std::vector<Distance> found(count);
        Tablebase(frozen("v1-2x5-snail.tb.zst")).with({.threads = 3}).distances(boards, found);
        EXPECT_EQ(found, expected);
    }
}

TEST(TableFiles, AWrongDistanceEndsTheWalkWithAnError) {
    const Board goal = Board::blank_last(2, 2);
    const Board hardest = Tablebase().sample(goal, {.least_depth = 6})[0];
    const Tablebase tables = opened(exact_file(
        goal, Metric::Single, [](std::span<char> distances, auto) { *std::ranges::find(distances, 6) = 4; }));
    // Often enough for the cache of paths to take over.
    for (int round = 0; round < 100; ++round) {
        ASSERT_THROW(static_cast<void>(tables.solve(hardest)), TableError);
    }
}

// These files are never written again: every release must open them. The proof shows each entry right.
TEST(FrozenFiles, OpenWholeWithTheirGoalsAndAreProved) {
    struct Frozen {
        const char* name;
        int columns;
        Metric metric;
        Method method;
    };
    for (const auto& [name, columns, metric, method] : {
             Frozen{"v1-2x4-snail.tb.zst", 4, Metric::Single, Method::LookUp},
             Frozen{"v1-2x5-snail.tb.zst", 5, Metric::Single, Method::LookUp},
             Frozen{"v2-2x5-snail.tb.zst", 5, Metric::Single, Method::SearchWithTable},
             Frozen{"v3-2x4-snail-multi.tb.zst", 4, Metric::Multi, Method::LookUp},
             Frozen{"v3-2x5-snail-axes.tb.zst", 5, Metric::Multi, Method::SearchWithTable},
             Frozen{"v4-2x9-snail.tb.zst", 9, Metric::Single, Method::SearchWithTable},
         }) {
        SCOPED_TRACE(name);
        const Tablebase tables(frozen(name));
        const Board goal = Board::snail(2, columns);
        EXPECT_EQ(tables.opened_goal(), goal);
        EXPECT_EQ(tables.metric(), metric);
        EXPECT_EQ(tables.method(goal), method);
        EXPECT_NO_THROW(tables.verify(goal));

        const Tablebase own = without_files(metric);
        Selection selection{.count = 200, .seed = 1, .without_table = true};
        if (!goal.is_compact()) selection = {.count = 20, .least_depth = 50, .most_depth = 50, .seed = 1};
        for (const Board& board : own.sample(goal, selection)) {
            ASSERT_EQ(tables.solve(board), own.solve(board, goal)) << board.to_string();
        }
    }
}

// The offsets are those of docs/table-format.md.
TEST(TableFiles, ALargeBoardsFileIsReadOnlyOnceItIsEarnedAndThenItsDamageIsNoticed) {
    const std::string sound = read_file(frozen("v4-2x9-snail.tb.zst"));
    const Board goal = Board::snail(2, 9);
    std::mt19937 random(1);
    const Tablebase tables = opened(with_flipped_bit(sound, 8 * sound.size() - 1000));
    EXPECT_EQ(tables.distance(wandered(goal, 5, random)), 5);
    EXPECT_THROW(static_cast<void>(tables.distance(reachable_from(goal, random))), TableError);

    std::uint32_t head_size = 0;
    std::memcpy(&head_size, &sound[4], sizeof head_size);
    // Under a valid hash, a changed goal, pattern or partition is refused, or else still gives true answers.
    const Board board = wandered(goal, 120, random);
    const std::optional<int> truth = without_files().distance(board, goal);
    for (std::size_t at = 16; at < 500; at += 7) {
        std::string bytes = with_flipped_bit(sound, 8 * at + at % 8);
        const std::uint64_t hash = hash_of({bytes.data(), head_size});
        std::memcpy(&bytes[head_size], &hash, sizeof hash);
        try {
            EXPECT_EQ(opened(bytes).distance(board, goal), truth) << at;
        } catch (const TableError& error) {
            EXPECT_TRUE(contains(error.what(), "damaged") || contains(error.what(), "newer")) << error.what();
        }
    }
}

TEST(Verify, AcceptsSoundFilesOfEachKind) {
    EXPECT_EQ(fault_in_proof(exact_file(Board::blank_last(2, 4))), "");
    EXPECT_EQ(fault_in_proof(exact_file(Board::blank_last(2, 3), Metric::Multi)), "");
    EXPECT_EQ(fault_in_proof(pattern_file(Board::snail(2, 4))), "");
    EXPECT_EQ(fault_in_proof(axis_file(Board::snail(2, 5))), "");
}

TEST(Verify, RejectsAnyTwoSwappedDistances) {
    std::mt19937 random(1);
    const auto swap_two = [&](std::span<char> distances, auto) {
        char& one = distances[random() % distances.size()];
        std::size_t other = 0;
        do {
            other = random() % distances.size();
        } while (distances[other] == one);
        std::swap(one, distances[other]);
    };
    for (int round = 0; round < 200; ++round) {
        const std::string bytes = exact_file(Board::blank_last(2, 3), Metric::Single, swap_two);
        ASSERT_TRUE(contains(fault_in_proof(bytes), "is stored at distance"));
    }
}

TEST(Verify, RejectsAStateWithoutACloserNeighbour) {
    const auto lower = [](std::span<char> distances, auto) { *std::ranges::find(distances, 6) = 4; };
    EXPECT_TRUE(contains(fault_in_proof(exact_file(Board::blank_last(2, 2), Metric::Single, lower)),
                         "no closer neighbour"));
}

TEST(Verify, RejectsAnyRaisedMultiTileDistance) {
    for (std::size_t rank = 0; rank < 360; ++rank) {
        // The histogram follows, so that it does not give the change away.
        const auto raise_one = [&](std::span<char> distances, std::span<std::uint64_t> histogram) {
            --histogram[distances[rank]];
            ++histogram[++distances[rank]];
        };
        const std::string bytes = exact_file(Board::blank_last(2, 3), Metric::Multi, raise_one);
        EXPECT_THROW(opened(bytes).verify(Board::blank_last(2, 3)), TableError) << rank;
    }
}

TEST(Verify, RejectsTheOtherMetricsDistances) {
    const Board goal = Board::blank_last(2, 3);
    const auto copy_single = [&](std::span<char> distances, std::span<std::uint64_t> histogram) {
        exact_file(goal, Metric::Single, [&](std::span<char> single, std::span<std::uint64_t> its_histogram) {
            std::ranges::copy(single, distances.begin());
            std::ranges::copy(its_histogram, histogram.begin());
        });
    };
    EXPECT_NE(fault_in_proof(exact_file(goal, Metric::Multi, copy_single)), "");
}

TEST(Verify, RejectsAnyWrongBitOfAPatternOrOfAnAxisTable) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        const std::string bytes = pattern_file(Board::snail(2, 4), Flaw::WrongEntry, seed);
        ASSERT_TRUE(contains(fault_in_proof(bytes), "has the wrong bit")) << seed;
    }
    EXPECT_TRUE(
        contains(fault_in_proof(pattern_file(Board::snail(3, 6), Flaw::WrongEntry)), "has the wrong bit"));
    for (unsigned seed = 0; seed < 10; ++seed) {
        const std::string bytes = axis_file(Board::snail(2, 5), Flaw::WrongEntry, seed);
        ASSERT_TRUE(contains(fault_in_proof(bytes), "has the wrong residue")) << seed;
    }
}

TEST(Verify, RejectsAWrongHistogramInEachKind) {
    const auto miscount = [](auto, std::span<std::uint64_t> histogram) {
        std::swap(histogram[3], histogram[4]);
    };
    EXPECT_TRUE(
        contains(fault_in_proof(exact_file(Board::blank_last(2, 3), Metric::Single, miscount)), "histogram"));
    EXPECT_TRUE(contains(fault_in_proof(pattern_file(Board::snail(2, 4), Flaw::WrongHistogram)),
                         "pattern 2: the histogram"));
    EXPECT_TRUE(contains(fault_in_proof(axis_file(Board::snail(2, 5), Flaw::WrongHistogram)),
                         "axis 2: the histogram"));
}

}  // namespace
}  // namespace tilebase::detail
