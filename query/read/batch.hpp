// The puzzles of one chunk, in the arrays that the library takes.
#pragma once

#include "query/read/repeat.hpp"

namespace tilebase::detail {

class Batch {
public:
    // The legal puzzles, but for those that a kernel has looked up.
    std::vector<Board> boards;
    std::vector<Board> goals;
    std::vector<std::uint64_t> lines;
    std::vector<bool> has_goal;  ///< Only if they are to be graded.
    bool has_large = false;

    /// All of them: legal or not, and listed or not.
    [[nodiscard]] std::uint64_t size() const { return size_; }
    /// If they are to be graded, the answer in the record of one of all those.
    [[nodiscard]] std::string_view answer(std::size_t place) const {
        const std::size_t begin = place == 0 ? 0 : answer_ends_[place - 1];
        return std::string_view(answers_).substr(begin, answer_ends_[place] - begin);
    }

    /// In the order of the input, calls `legal(first, end)` for each stretch of the lists, `bad(puzzle)` for
    /// each puzzle that is not legal, and `found(distances)` for those that a kernel has looked up.
    template <class Legal, class Bad, class Found>
    void visit(const Legal& legal, const Bad& bad, const Found& found) const {
        std::size_t done = 0;
        auto fault = faults_.begin();
        const Distance* distances = distances_.data();
        for (const auto& [before, looked_up] : asides_) {
            if (done < before) legal(done, before);
            done = before;
            looked_up == 0 ? bad(*fault++) : found(std::span(distances, looked_up));
            distances += looked_up;
        }
        if (done < boards.size()) legal(done, boards.size());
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
    /// A fault, or else some distances.
    struct Aside {
        std::size_t before;  // The number of puzzles listed before it.
        std::size_t looked_up;
    };

    /// These three take records up to the first that ends at or past `until`, and return their number.
    /// The first two keep only distances.
    std::size_t look_up_in_place(const Repeats& repeats, Cursor& cursor, std::size_t until);
    std::size_t gather_and_look_up(Repeats& repeats, Cursor& cursor, std::size_t until);
    std::size_t list(Repeats& repeats, Cursor& cursor, std::size_t until);
    void add_repeats(Repeats& repeats, Cursor& cursor, std::size_t until);
    /// Where a kernel may write so many more distances.
    Distance* room_for(std::size_t count);

    std::uint64_t size_ = 0;
    std::string answers_;  // End to end.
    std::vector<std::size_t> answer_ends_;
    std::vector<Aside> asides_;
    std::vector<Puzzle> faults_;
    std::vector<Distance> distances_;  // It only grows, since filling it again would take time.
    std::size_t looked_up_ = 0;
    Puzzle puzzle_;
};

}  // namespace tilebase::detail
