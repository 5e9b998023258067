#include <gtest/gtest.h>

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
    const Spelling spelling{lookup.goal().shape()};
    const std::string line = packed(to_tiles(lookup.goal()));
    Record record;
    record.set_board(read_cells(line, spelling), spelling);
    const auto layout = Layout::of(line, record);
    if (!layout) throw Error("a packed line has no layout");
    return avx2_kernel(*layout, lookup);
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

TEST(Kernel, Avx2WritesAnswersAsItsTwinDoes) {
    std::mt19937 random(3);
    const Catalog catalog;
    const auto kernel = packed_avx2_kernel(catalog.lookup(catalog.default_goal({})));
    if (!kernel) GTEST_SKIP() << "no AVX2";
    for (int round = 0; round < 500; ++round) {
        std::vector<Distance> distances(round);
        std::string expected;
        for (Distance& distance : distances) {
            const int value = random() % 3 == 0
                                  ? -1
                                  : static_cast<int>(random() % 50 == 0 ? random() % 10 : 10 + random() % 90);
            distance = static_cast<Distance>(value);
            expected += formatted("{}\n", value);
        }
        std::vector<char> text(distances.size() * answer_text_size);
        ASSERT_EQ(std::string(text.data(), kernel->write(text.data(), distances)), expected);
        ASSERT_EQ(std::string(text.data(), write_answers(text.data(), distances)), expected);
    }
}

TEST(Batch, TakesEveryFixedWidthDialectAlsoAfterABadLine) {
    std::mt19937 random(4);
    for (int round = 0; round < 5; ++round) {
        for (const Dialect& dialect : dialects) {
            if (!dialect.fixed_width) continue;
            Dialect spoiled = dialect;
            for (int i = 0; i < 30; ++i) spoiled.head += dialect.record;
            spoiled.head += "1 ? 3\n\n";
            const std::string text = write_in(spoiled, random_boards(1000, random), random);
            const Transcript fast = transcribe(text, {}, Route::Simd);
            EXPECT_GT(fast.by_kernel, 990U) << dialect.record;
            EXPECT_TRUE(contains(fast.text, "fault"));
            EXPECT_EQ(fast.text, transcribe(text, {}, Route::Plain).text);
        }
    }
}

TEST(Batch, GivesTheAnswersAndMessagesOfThePlainReaderOnSpoiledText) {
    std::mt19937 random(5);
    for (int round = 0; round < 20; ++round) {
        for (const Dialect& dialect : dialects) {
            std::string text = write_in(dialect, random_boards(300, random), random);
            spoil(text, round / 2, random);
            const std::string plain = transcribe(text, {}, Route::Plain).text;
            const auto cuts = [&] { return 1 + random() % 5000; };
            ASSERT_EQ(transcribe(text, {}, Route::Simd, cuts).text, plain) << text;
            ASSERT_EQ(transcribe(text, {}, Route::Portable, cuts).text, plain) << text;
        }
    }
}

}  // namespace
}  // namespace tilebase::detail
