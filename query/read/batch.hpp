// The puzzles of one chunk, in the arrays that the library takes.
#pragma once

#include "query/read/repeat.hpp"

namespace tilebase::detail {

/// Legal puzzles.
template <class AnyBoard>
struct Listed {
    std::vector<AnyBoard> boards;
    std::vector<AnyBoard> goals;
    std::vector<std::uint64_t> lines;
    // Only if they are to be graded.
    std::vector<bool> has_goal;
    std::string answers;  ///< End to end.
    std::vector<std::size_t> answer_ends;

    [[nodiscard]] std::string_view answer(std::size_t i) const {
        const std::size_t begin = i == 0 ? 0 : answer_ends[i - 1];
        return std::string_view(answers).substr(begin, answer_ends[i] - begin);
    }

    void add(const AnyBoard& board, const AnyBoard& goal, const Puzzle& puzzle, bool graded) {
        boards.push_back(board);
        goals.push_back(goal);
        lines.push_back(puzzle.line);
        if (!graded) return;
        answer_ends.push_back(answers.append(puzzle.answer).size());
        has_goal.push_back(puzzle.has_goal);
    }

    void clear() {
        boards.clear();
        goals.clear();
        lines.clear();
        has_goal.clear();
        answers.clear();
        answer_ends.clear();
    }
};

class Batch {
public:
    Listed<Board> small;
    /// With a few small ones among them, so that a file of mixed sizes is worked through on all threads.
    Listed<LargeBoard> large;

    /// All of them: legal or not, and listed or not.
    [[nodiscard]] std::uint64_t size() const { return size_; }

    /// In the order of the input, calls `legal(listed, first, end)` for each stretch of either list,
    /// `bad(puzzle)` for each puzzle that is not legal, and `found(distances)` for those that a kernel has
    /// looked up.
    template <class Legal, class Bad, class Found>
    void visit(const Legal& legal, const Bad& bad, const Found& found) const {
        std::size_t done = 0;
        std::size_t large_done = 0;
        auto fault = faults_.begin();
        const Distance* distances = distances_.data();
        for (const auto& [kind, before, count] : asides_) {
            if (done < before) legal(small, done, before);
            done = before;
            if (kind == Aside::Fault) bad(*fault++);
            if (kind == Aside::Large) legal(large, large_done, large_done + count);
            if (kind == Aside::Distances) found(std::span(distances, count));
            large_done += kind == Aside::Large ? count : 0;
            distances += kind == Aside::Distances ? count : 0;
        }
        if (done < small.boards.size()) legal(small, done, small.boards.size());
    }

    void clear();
    void add(const Puzzle& puzzle, bool graded);
    /// For a batch that was read before the number of its first line was known.
    void shift_lines(std::uint64_t by);

    /// Reads puzzles until the cursor is at or past `until`. Returns false if the text ran out before that.
    /// `repeats` may be null.
    bool read(Reader& reader, Cursor& cursor, std::size_t until, Repeats* repeats);

    /// Where the last puzzle ends in the chunk, and the size of the last few; 0 if not known.
    std::size_t last_end = 0;
    std::size_t last_size = 0;
    /// How many puzzles the reader was spared.
    std::uint64_t repeated = 0;

private:
    struct Aside {
        enum Kind { Fault, Large, Distances };

        Kind kind;
        std::size_t before;  // The number of small puzzles listed before it.
        std::size_t count;
    };

    void add_large(const Puzzle& puzzle, bool graded);
    /// These three take records up to the first that ends at or past `until`, and return their number.
    /// The first two keep only distances.
    std::size_t look_up_in_place(const Repeats& repeats, Cursor& cursor, std::size_t until);
    std::size_t gather_and_look_up(Repeats& repeats, Cursor& cursor, std::size_t until);
    std::size_t list(Repeats& repeats, Cursor& cursor, std::size_t until);
    void add_repeats(Repeats& repeats, Cursor& cursor, std::size_t until);
    /// Where a kernel may write so many more distances.
    Distance* room_for(std::size_t count);

    std::uint64_t size_ = 0;
    int may_ride_ = 0;  // How many more small puzzles may follow the last large one in its list.
    std::vector<Aside> asides_;
    std::vector<Puzzle> faults_;
    std::vector<Distance> distances_;  // It only grows, since filling it again would take time.
    std::size_t looked_up_ = 0;
    Puzzle puzzle_;
};

}  // namespace tilebase::detail
