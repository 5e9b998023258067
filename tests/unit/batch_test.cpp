#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <numeric>

#include "query/output/answer_text.hpp"
#include "query/solve/catalog.hpp"
#include "query/solve/kernel.hpp"
#include "tests/support/dialects.hpp"
#include "tests/support/transcript.hpp"

namespace tilebase::detail {
namespace {

std::string packed(const naive::Tiles& tiles) {
    std::string text;
    for (const char tile : tiles) text += static_cast<char>('0' + tile);
    return text + "\n";
}

/// For packed lines, or null without AVX2.
std::unique_ptr<Kernel> packed_avx2_kernel(const Lookup& lookup) {
    const Shape shape = lookup.goal().shape();
    Layout layout{
        .shape = shape, .pattern = std::string(shape.cells(), '\0') + '\n', .zero = '0', .blank = '0'};
    std::iota(layout.places.begin(), layout.places.begin() + shape.cells(), 0);
    return avx2_kernel(layout, lookup);
}

std::vector<Distance> answers(const Kernel& kernel, std::string_view bytes) {
    std::vector<Distance> distances(bytes.size() / kernel.layout().size());
    distances.resize(kernel.run(bytes, distances.data()));
    return distances;
}

TEST(Kernel, Avx2AgreesWithItsTwinOnEveryBoardOfEveryShapeAndKindOfGoal) {
    std::mt19937 random(1);
    const Catalog catalog;
    for (const Shape shape : small_shapes) {
        std::string bytes;
        naive::Tiles tiles = naive::in_order(shape.cells());
        do {
            bytes += packed(tiles);
        } while (std::next_permutation(tiles.begin(), tiles.end()));
        bytes += bytes.substr(0, 1000) + bytes.substr(0, 1000);  // So that even the 2x2 fills a block.
        for (int blank = 0; blank < shape.cells(); ++blank) {
            const Board goal = random_board(shape, random);
            const auto kernel = packed_avx2_kernel(catalog.lookup(goal.swapped(goal.blank(), blank)));
            if (!kernel) GTEST_SKIP() << "no AVX2";
            const auto found = answers(*kernel, bytes);
            ASSERT_GT(found.size(), factorial[shape.cells()]);
            ASSERT_TRUE(found == answers(Kernel(kernel->layout(), kernel->lookup()), bytes));
        }
    }
}

TEST(Kernel, Avx2StopsAtAnyOtherByteInAnyPlace) {
    std::mt19937 random(2);
    const Catalog catalog;
    const auto kernel = packed_avx2_kernel(catalog.lookup(catalog.default_goal({})));
    if (!kernel) GTEST_SKIP() << "no AVX2";
    std::string sound;
    for (const Board& board : random_boards(70, random)) sound += packed(to_tiles(board));
    for (std::size_t at = 0; at < sound.size(); ++at) {
        std::string bytes = sound;
        for (int change = 1; change < 256; ++change) {
            bytes[at] = static_cast<char>(sound[at] ^ change);
            ASSERT_EQ(answers(*kernel, bytes).size(), at / 10);
        }
    }
}

TEST(AnswerText, IsTheSameWithVectorsAndWithout) {
    std::mt19937 random(3);
    for (int round = 0; round < 500; ++round) {
        std::vector<Distance> distances(round);
        std::string expected;
        for (Distance& distance : distances) {
            const auto value = random() % 50 == 0 ? random() % (max_distance + 1) : 10 + random() % 90;
            distance = random() % 3 == 0 ? unsolvable : static_cast<Distance>(value);
            expected += formatted("{}\n", distance);
        }
        std::vector<char> text(distances.size() * answer_text_size);
        ASSERT_EQ(std::string(text.data(), write_answers_quickly(text.data(), distances)), expected);
        ASSERT_EQ(std::string(text.data(), write_answers(text.data(), distances)), expected);
    }
}

/// For the reader that has no buffer.
std::string_view unmarked(std::string_view text) { return text.substr(text.starts_with("\uFEFF") ? 3 : 0); }

TEST(Batch, TakesEveryFixedWidthDialectAlsoAfterABadLine) {
    std::mt19937 random(4);
    for (int round = 0; round < 3; ++round) {
        for (const Writing& dialect : dialects) {
            if (!dialect.fixed_width) continue;
            Writing spoiled = dialect;
            for (int i = 0; i < 30; ++i) spoiled.head += dialect.record;
            spoiled.head += "1 ? 3\n\n";
            const std::string text = write_in(spoiled, random_boards(1000, random), random);
            const Transcript fast = transcribe(text);
            EXPECT_GT(fast.by_kernel, 700U) << text.substr(0, 100);
            EXPECT_GT(fast.puzzles.size(), fast.boards().size());
            EXPECT_EQ(fast, read_directly(unmarked(text)));
        }
    }
}

TEST(Batch, GivesTheAnswersAndMessagesOfThePlainReaderOnSpoiledText) {
    std::mt19937 random(5);
    for (int round = 0; round < 12; ++round) {
        for (const Writing& dialect : dialects) {
            std::string text = write_in(dialect, random_boards(400, random), random);
            spoil(text, round, random);
            SCOPED_TRACE(text);
            const Cuts cuts = [&] { return 1 + random() % 20000; };
            const Transcript listed = transcribe(text, {}, {cuts});
            ASSERT_EQ(listed, read_directly(unmarked(text)));
            const Route unlisted{.cuts = cuts, .simd = round % 2 == 0, .needs_boards = false};
            ASSERT_EQ(transcribe(text, {}, unlisted).distances, listed.distances);
        }
    }
}

/// For transcripts that are too long to print.
std::string first_difference(const Transcript& one, const Transcript& other) {
    if (one == other) return "";
    const std::array texts{one.text(), other.text()};
    const std::size_t same = std::ranges::mismatch(texts[0], texts[1]).in1 - texts[0].begin();
    const std::size_t line = texts[0].rfind('\n', same) + 1;
    return texts[0].substr(line, 300) + "\n\n" + texts[1].substr(line, 300);
}

class Slices : public testing::Test {
protected:
    void TearDown() override { std::filesystem::remove(path_); }

    [[nodiscard]] Transcript read_as_file(std::string_view text, const ReadOptions& options,
                                          const Route& route) const {
        std::ofstream(path_, std::ios::binary) << text;
        FileSource source{File(path_)};
        return transcribe(source, options, route);
    }

    /// Enough for several slices.
    static std::string long_text(const Writing& dialect, std::size_t size, std::mt19937& random) {
        return write_in(dialect, random_boards(size / dialect.record.size(), random), random);
    }

private:
    std::string path_ = formatted("{}tilebase-slices-{}", testing::TempDir(), std::random_device()());
};

TEST_F(Slices, ThreadsReadAFileAsOneReaderDoesSpoiledOrNot) {
    std::mt19937 random(6);
    for (int round = 0; const Writing& dialect : dialects) {
        for (const int faults : {0, 300}) {
            std::string text = long_text(dialect, 400'000, random);
            spoil(text, faults, random);
            const ReadOptions options{.pairs = ++round % 3 == 0};
            const Transcript threaded = read_as_file(text, options, {.threads = 2 + round % 4});
            ASSERT_EQ(first_difference(threaded, read_directly(unmarked(text), options)), "")
                << dialect.record;
            ASSERT_TRUE(faults > 0 || threaded.workers > 2) << dialect.record;
        }
    }
}

TEST_F(Slices, ThreadsWithKernelsGiveTheDistancesOfOneReader) {
    std::mt19937 random(7);
    for (const char* record : {"@@@@@@@@@\n", "3\n@ @ @\n@ @ @\n@ @ @\n\n"}) {
        std::string text = long_text({"", record}, 1'500'000, random);
        spoil(text, 20, random);
        const Transcript threaded = read_as_file(text, {}, {.needs_boards = false, .threads = 3});
        EXPECT_GT(threaded.workers, 2);
        EXPECT_GT(threaded.by_kernel, threaded.distances.size() / 2);
        EXPECT_TRUE(threaded.distances == transcribe(text).distances) << record;
    }
}

TEST_F(Slices, ThreadsHandBackALongLineAndARecordThatNeedsANewPlan) {
    std::mt19937 random(8);
    std::string text;
    for (const std::string& odd : {std::string(200'000, 'n'), std::string(2 * record_limit, '7'),
                                   std::string("Start: 283104765 Goal: snail")}) {
        text += unmarked(long_text({"", "$,@@@@@@@@@,hard\n"}, 400'000, random));
        text += odd + "\n";
    }
    text += unmarked(long_text({"", "Start: @@@@@@@@@ Goal: snail\n"}, 400'000, random));
    const Transcript threaded = read_as_file(text, {}, {.threads = 3});
    EXPECT_GT(threaded.workers, 4);
    EXPECT_EQ(first_difference(threaded, read_directly(text)), "");
}

TEST_F(Slices, NoThreadsReadBoardsThatMustBeSearchedFor) {
    std::string text;
    for (int i = 0; i < 30'000; ++i) text += "123456789ABCDE0F\n";
    const Transcript read = read_as_file(text, {}, {.threads = 3});
    EXPECT_EQ(read.boards().size(), 30'000U);
    EXPECT_EQ(read.workers, 1);
}

}  // namespace
}  // namespace tilebase::detail
