// Files with known boards among much else. The auditor writes them with no code of the reader's, and knows
// what each line holds. A refusal is allowed, and a wrong answer never is.
#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <random>

#include "tests/support/transcript.hpp"

namespace tilebase::detail {
namespace {

/// A board as the auditor knows it.
struct Known {
    int rows = 0;
    std::vector<int> tiles;

    bool operator==(const Known&) const = default;
};

/// In `head` and `record`: @ is the start, & the goal, ^ and ~ its rows and columns, $ an id, % a node count,
/// ! a time, and < a list of moves. `states_goal` says that the head has the goal of all records.
struct Form {
    std::string head;
    std::string record;
    bool states_goal = false;
    bool is_grid = false;
};

const std::vector<Form> audited_forms{
    {"", "@\n"},
    {"Results of run %\n# seed %\n", "@\n"},
    {"# goal: &\n", "@\n", true},
    {"// Target state = &\n", "Board: @\n", true},
    {"", "# goal: &\n@\n"},
    {"# ^x~\n", "@\n"},
    {"", "$\t@\t%\t!\n"},
    {"", "@  $  %\n"},
    {"", "$ @ %\n"},
    {"", "Case $: @ nodes: % time: !\n"},
    {"", "start: @, goal: &, expanded: %\n"},
    {"", "@\t&\n"},
    {"Week 3, autumn\n\nid;puzzle;nodes;seconds\n", "$;@;%;!\n"},
    {"goal: &\nid;x;moves\n", "$;@;<\n", true},
    {"from\ttarget\tnodes\n", "@\t&\t%\n"},
    {"rows;cols;board\n", "^;~;@\n"},
    {"", "{\"id\": $, \"board\": \"@\", \"nodes\": %, \"moves\": <}\n"},
    {"", "{\"x\": \"@\", \"y\": \"&\", \"time\": !}\n"},
    {"", "{\"size\": \"^x~\", \"start\": \"@\", \"goal\": \"&\"}\n"},
    {"# goal: &\n", "{\"input\": \"@\", \"n\": %, \"path\": <}\n", true},
    {"", "Done: $ of 90\n@\n-----\n", false, true},
    {"", "Step $ 1\n@\n\n", false, true},
    {"# goal: &\n", "%\n-1\n@\n\n", true, true},
};

class Auditor {
public:
    explicit Auditor(unsigned seed) : random_(seed) {
        const Form& form = audited_forms[seed % audited_forms.size()];
        const std::string all = form.head + form.record;
        const int side = std::array{3, 3, 3, 4, 5}[random_() % 5];
        const bool oblong = all.find('^') != std::string::npos && random_() % 2 == 0;
        rows_ = oblong ? 2 : side;
        columns_ = oblong ? 8 : side;
        between_ = std::array{" ", ",", ", ", ""}[random_() % (rows_ * columns_ == 9 ? 4 : 3)];
        Known goal = all.find('&') == std::string::npos ? blank_last() : shuffled();
        write(form.head, {}, goal, false);
        for (auto count = 1 + random_() % 5; count > 0; --count) {
            if (!form.states_goal && all.find('&') != std::string::npos) goal = shuffled();
            Known start = shuffled();
            if (random_() % 12 == 0) start.tiles.pop_back();
            const std::uint64_t first = lines() + 1;
            write(form.record, start, goal, form.is_grid);
            for (std::uint64_t line = first; line <= lines(); ++line) by_line_[line] = {start, goal};
            ++records_;
        }
    }

    std::string text;

    /// Fails the test if an answer is wrong, or one is lacking with no fault. Returns whether there is none.
    [[nodiscard]] bool audit(const Transcript& read) const {
        bool clean = read.remarks.empty();
        for (const Puzzle& puzzle : read.puzzles) {
            clean = clean && puzzle.kind == Puzzle::Kind::Legal;
            if (puzzle.kind != Puzzle::Kind::Legal) continue;
            const auto written = by_line_.find(puzzle.line);
            const std::pair found(known(puzzle.board), known(puzzle.goal));
            EXPECT_TRUE(written != by_line_.end() && written->second == found) << text << read;
        }
        EXPECT_TRUE(!clean || read.puzzles.size() == records_) << text << read;
        return clean;
    }

private:
    static Known known(const Board& board) {
        Known copy{board.rows(), {}};
        for (int cell = 0; cell < board.rows() * board.columns(); ++cell) copy.tiles.push_back(board[cell]);
        return copy;
    }

    [[nodiscard]] std::uint64_t lines() const { return std::ranges::count(text, '\n'); }

    [[nodiscard]] Known blank_last() const {
        Known board{rows_, std::vector<int>(static_cast<std::size_t>(rows_) * columns_)};
        std::iota(board.tiles.begin(), board.tiles.end() - 1, 1);
        return board;
    }

    Known shuffled() {
        Known board = blank_last();
        std::ranges::shuffle(board.tiles, random_);
        return board;
    }

    /// Of up to 12 digits. One that spells a legal board would be a board to anyone.
    std::string node_count() {
        std::string digits = std::to_string(1 + random_() % 9);
        for (auto more = random_() % 12; more > 0; --more) digits += std::to_string(random_() % 10);
        return std::ranges::is_permutation(digits, std::string("012345678")) ? node_count() : digits;
    }

    void write(const Known& board, bool as_grid) {
        for (std::size_t i = 0; i < board.tiles.size(); ++i) {
            if (i > 0) text += as_grid && i % columns_ == 0 ? "\n" : between_;
            text += std::to_string(board.tiles[i]);
        }
    }

    void write(std::string_view pattern, const Known& start, const Known& goal, bool as_grid) {
        for (const char c : pattern) {
            if (c == '@' || c == '&') {
                write(c == '@' ? start : goal, c == '@' && as_grid);
            } else if (c == '<') {
                text += "[1";
                for (auto more = random_() % 30; more > 0; --more) {
                    text += "," + std::to_string(1 + random_() % 8);
                }
                text += "]";
            } else {
                const std::map<char, std::string> values{{'^', std::to_string(rows_)},
                                                         {'~', std::to_string(columns_)},
                                                         {'$', std::to_string(random_() % 90)},
                                                         {'%', node_count()},
                                                         {'!', "0." + std::to_string(random_() % 1000000)}};
                text += values.contains(c) ? values.at(c) : std::string(1, c);
            }
        }
    }

    std::mt19937 random_;
    int rows_;
    int columns_;
    std::string between_;
    std::size_t records_ = 0;
    std::map<std::uint64_t, std::pair<Known, Known>> by_line_;
};

TEST(ReaderAudit, AFileGivesItsBoardsOrAFaultAndNeverAWrongAnswer) {
    constexpr unsigned files = 6000;
    unsigned clean = 0;
    for (unsigned seed = 0; seed < files && !HasFailure(); ++seed) {
        const Auditor file(seed);
        clean += file.audit(read_directly(file.text)) ? 1 : 0;
    }
    EXPECT_GT(clean, files * 2 / 5);  // Refusing everything is no way to pass.
}

TEST(ReaderAudit, APipeThatIsCutAnywhereGivesWhatTheFileGives) {
    for (unsigned seed = 0; seed < 4 * audited_forms.size(); ++seed) {
        const std::string text = Auditor(seed).text;
        const Transcript whole = read_directly(text);
        for (std::size_t cut = 0; cut < text.size(); ++cut) {
            // With no first part, it comes a byte at a time.
            const Cuts cuts = [&, first = cut]() mutable {
                return cut == 0 ? 1 : std::exchange(first, no_cut());
            };
            ASSERT_EQ(transcribe(text, {}, {.cuts = cuts, .idle = true}), whole) << cut << " of\n" << text;
        }
    }
}

TEST(ReaderAudit, OnAPipeAGridWhoseFirstRowIsABoardNeedsItsSize) {
    std::string text;
    for (int cell = 0; cell < 81; ++cell) text += std::to_string(cell) + (cell % 9 == 8 ? "\n" : " ");
    EXPECT_EQ(transcribe(text).boards(), std::vector{Board::blank_first(9, 9)});
    EXPECT_EQ(transcribe("9\n" + text, {}, {.idle = true}).boards(), transcribe(text).boards());
    EXPECT_TRUE(contains(transcribe(text, {}, {.idle = true}).text(), "needs a size line"));
}

}  // namespace
}  // namespace tilebase::detail
