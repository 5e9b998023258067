// All code with vectors, at each size that this processor has,
// against its plain twin. tests/neon runs it too.
#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "core/os/processor.hpp"
#include "core/text.hpp"
#include "query/catalog.hpp"
#include "query/lookup/kernel.hpp"

namespace tilebase::detail {
namespace {

const std::vector<Simd> available = [] {
    std::vector all{Simd::Off, Simd::Narrow, Simd::Wide};
    std::erase_if(all, [](Simd simd) { return simd > widest_simd(); });
    return all;
}();

/// What a kernel looks into.
Lookup lookup_for(const Board& goal) {
    static const Catalog catalog;
    return catalog.lookup(goal);
}

/// Cells `gap` bytes apart. With a `zero` of 0 they are an array's, and otherwise a line's.
Layout layout_of(Shape shape, std::size_t gap, char zero, char blank) {
    Layout layout{.shape = shape, .zero = zero, .blank = blank};
    for (int cell = 0; cell < shape.cells(); ++cell) {
        layout.places[cell] = static_cast<std::uint16_t>(layout.size());
        layout.pattern += '\0' + std::string(gap, ' ');
    }
    if (zero != 0) layout.pattern += '\n';
    return layout;
}

std::string record_of(const Layout& layout, const std::vector<int>& tiles) {
    std::string record = layout.pattern;
    for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
        record[layout.places[cell]] =
            tiles[cell] == 0 ? layout.blank : static_cast<char>(layout.zero + tiles[cell]);
    }
    return record;
}

std::vector<Distance> kernel_answers(const Kernel& kernel, std::string_view bytes) {
    std::vector<Distance> distances(bytes.size() / kernel.layout().size());
    distances.resize(kernel.run(bytes, distances.data()));
    return distances;
}

TEST(Vectors, AreUsedOnEveryProcessorThatTheyAreWrittenFor) {
#if defined(__x86_64__) || defined(__aarch64__)
    EXPECT_NE(widest_simd(), Simd::Off);
#else
    GTEST_SKIP();
#endif
}

TEST(Kernel, AgreesWithItsTwinOnEveryGridOfEveryShapeAndKindOfGoal) {
    std::mt19937 random(1);
    for (const Shape shape : {Shape{2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2}, {3, 3}}) {
        for (int blank = 0; blank < shape.cells(); ++blank) {
            const Layout layout = blank % 3 == 0 ? layout_of(shape, 0, 0, 0)
                                                 : layout_of(shape, blank / 2, '0', "0x"[blank % 2]);
            std::vector<int> tiles(shape.cells());
            std::iota(tiles.begin(), tiles.end(), 0);
            std::string bytes;
            for (Rank i = 0; i < factorial[shape.cells()] + 100;
                 ++i) {  // So that the last grids are in whole blocks.
                bytes += record_of(layout, tiles);
                std::ranges::next_permutation(tiles);
            }
            std::ranges::shuffle(tiles, random);
            const Board goal(shape.rows, shape.columns, tiles);
            const Lookup lookup = lookup_for(goal.swapped(goal.blank(), blank));
            const auto plain = kernel_answers(Kernel(layout, lookup), bytes);
            ASSERT_EQ(plain.size(), factorial[shape.cells()] + 100);
            for (const Simd simd : std::span(available).subspan(1)) {
                ASSERT_TRUE(kernel_answers(*make_kernel(layout, lookup, simd), bytes) == plain);
            }
        }
    }
}

TEST(Kernel, StopsAtAnyOtherByteInAnyPlace) {
    std::mt19937 random(2);
    for (const Layout& layout : {layout_of({}, 0, '0', '0'), layout_of({}, 0, 0, 0)}) {
        std::vector<int> tiles = Board().tiles();
        std::string sound;
        for (int i = 0; i < 70; ++i) {
            std::ranges::shuffle(tiles, random);
            sound += record_of(layout, tiles);
        }
        for (const Simd simd : std::span(available).subspan(1)) {
            const auto kernel = make_kernel(layout, lookup_for(Board()), simd);
            for (std::size_t fault = 0; fault < sound.size() * 255; ++fault) {
                std::string bytes = sound;
                const std::size_t at = fault / 255;
                bytes[at] = static_cast<char>(bytes[at] ^ (1 + fault % 255));
                ASSERT_EQ(kernel_answers(*kernel, bytes).size(), at / layout.size());
            }
        }
    }
}

TEST(DistanceText, IsTheSameWithVectorsAndWithout) {
    std::mt19937 random(3);
    for (int round = 0; round < 500; ++round) {
        std::vector<Distance> distances(round);
        std::string expected;
        for (Distance& distance : distances) {
            const auto value = random() % 50 == 0 ? random() % (max_distance + 1) : 10 + random() % 90;
            distance = random() % 3 == 0 ? unsolvable : static_cast<Distance>(value);
            expected += formatted("{}\n", distance);
        }
        std::vector<char> text(distances.size() * distance_text_size);
        for (const Simd simd : available) {
            ASSERT_EQ(std::string(text.data(), write_distances(text.data(), distances, simd)), expected);
        }
    }
}

TEST(Sixteen, EachByteOfAComparisonIsOneBit) {
    for (unsigned bits = 0; bits < 1U << 16; ++bits) {
        Sixteen bytes{};
        for (int i = 0; i < 16; ++i) bytes[i] = bits >> i & 1;
        ASSERT_EQ(bits_of(bytes == 1), bits);
    }
}

}  // namespace
}  // namespace tilebase::detail
