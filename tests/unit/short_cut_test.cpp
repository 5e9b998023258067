// Each of the reader's short cuts against the general path that defines its meaning.
#include <gtest/gtest.h>

#include <random>

#include "core/text.hpp"
#include "query/read/line.hpp"

namespace tilebase::detail {
namespace {

/// In an allocation of just its size, where a sanitizer sees any read past it.
class RandomText {
public:
    RandomText(const Texts& pieces, std::size_t count, std::mt19937& random) {
        std::string text;
        for (std::size_t i = 0; i < count; ++i) text += pieces[random() % pieces.size()];
        bytes_ = std::vector<char>(text.begin(), text.end());
    }

    [[nodiscard]] std::string_view view() const { return {bytes_.data(), bytes_.size()}; }

private:
    std::vector<char> bytes_;
};

auto members_of(const Cells& cells) {
    return std::tuple(cells.count, cells.rows, cells.ragged, cells.packed, cells.symbol_at, cells.stray,
                      cells.all());
}

TEST(ShortCut, PackedDigitsAreTheCellsThatTheGeneralPathReads) {
    std::mt19937 random(1);
    const Texts digits{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    const Texts mixed{"0", "1", "2", "3", "7", "8", "9", "0", "1", "2", "/", ":", "x", " ", "\xB0"};
    for (int round = 0; round < 40'000; ++round) {
        const Shape shape =
            std::array<Shape, 6>{{{2, 2}, {2, 3}, {4, 2}, {3, 3}, {3, 4}, {4, 4}}}[random() % 6];
        const Spelling spelling{shape, std::array{"", "", "9", "15", "x"}[random() % 5], random() % 2 == 0};
        const RandomText text(round % 2 == 0 ? digits : mixed, shape.cells(), random);
        ASSERT_EQ(members_of(read_cells(text.view(), spelling)),
                  members_of(read_any_cells(text.view(), spelling)))
            << text.view();
    }
}

TEST(ShortCut, SoAreNumbersBetweenSpacesAndCommas) {
    std::mt19937 random(5);
    const Texts plain{"1 ", "0 ", "7,", "8, ", "15 ", "10,", "09  ", "3 ", "4 ", "5,"};
    const Texts mixed{"1 ", "0 ", "7,", "8, ", "15 ", "10,", "3 ", "4 ",
                      "5",  " ",  "/",  "x ",  "]",   "-",   "6 ", "2 "};
    int boards = 0;
    for (int round = 0; round < 60'000; ++round) {
        const Shape shape = std::array<Shape, 4>{{{4, 2}, {3, 3}, {3, 4}, {4, 4}}}[random() % 4];
        const Spelling spelling{shape, std::array{"", "", "9", "15", "x"}[random() % 5], random() % 2 == 0};
        const RandomText list(round % 2 == 0 ? plain : mixed, shape.cells() + random() % 2, random);
        const std::string_view cut = list.view().substr(0, list.view().size() - random() % 2);
        const std::string bracketed = formatted("[{}]", cut);
        for (const std::string_view text : {cut, std::string_view(bracketed)}) {
            const Cells cells = read_cells(text, spelling);
            ASSERT_EQ(members_of(cells), members_of(read_any_cells(text, spelling))) << text;
            boards += cells.flat() && cells.count == shape.cells() ? 1 : 0;
        }
    }
    EXPECT_GT(boards, 20'000);
}

TEST(ShortCut, TilesOfOneDigitAreWrittenAsOthersAre) {
    std::mt19937 random(6);
    for (int round = 0; round < 10'000; ++round) {
        const int rows = 2 + round % 7;
        const Shape shape{rows, 2 + static_cast<int>(random() % (compact_cells / rows - 1))};
        Tiles tiles{};
        for (int cell = 0; cell < shape.cells(); ++cell) {
            tiles[cell] = static_cast<Tile>(random() % (10 + round % 2));
        }
        std::array<char, board_text_size({4, 4})> fast{};
        std::array<char, board_text_size({4, 4})> slow{};
        ASSERT_EQ(std::string(fast.data(), write_board(fast.data(), Board::unchecked(shape, tiles))),
                  std::string(slow.data(), write_any_board(slow.data(), Board::unchecked(shape, tiles))));
    }
}

TEST(ShortCut, APlainRowHasTheFieldsThatItsLabelsWouldGiveIt) {
    std::mt19937 random(4);
    int taken = 0;
    for (int round = 0; round < 100'000; ++round) {
        const std::string_view cut = std::array{",", ";", "\t", "|"}[round % 4];
        const RandomText line({cut, cut, cut,      cut,    "103425786", "103425786", "202600",
                               "1", "0", "17",     "x",    "e",         "_",         ".",
                               "-", " ", "week 3", "None", "goal",      "DACGBF.EH", "123456789ABCDEF0"},
                              2 + random() % 9, random);
        Record fast;
        if (!split_plain_row(line.view(), fast)) continue;
        ++taken;
        const TextLine general(line.view(), {});
        ASSERT_TRUE(general.kind == TextLine::Kind::Other && general.marks.has_long_number()) << line.view();
        Record slow;
        split_labelled(line.view(), {}, slow);
        ASSERT_EQ(fast.texts(), slow.texts()) << line.view();
        ASSERT_EQ(fast.names(), slow.names()) << line.view();
    }
    EXPECT_GT(taken, 10'000);
}

}  // namespace
}  // namespace tilebase::detail
