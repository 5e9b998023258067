// The puzzles of one chunk, in the arrays that the library takes.
#pragma once

#include "query/input/batch/repeat.hpp"

namespace tilebase::detail {

class Batch {
public:
    /// With `needs_boards`, the records that a kernel takes are listed as all others are. Without it, only
    /// their distances are kept.
    explicit Batch(bool needs_boards) : needs_boards_(needs_boards) {}

    // Of the legal puzzles.
    std::vector<Board> boards;
    std::vector<Board> goals;
    std::vector<std::uint64_t> lines;
    std::vector<bool> has_goal;  ///< Only if they are to be graded,
    /// as is this.
    [[nodiscard]] std::string_view answer(std::size_t i) const {
        const std::size_t begin = i == 0 ? 0 : answer_ends_[i - 1];
        return std::string_view(answers_).substr(begin, answer_ends_[i] - begin);
    }

    /// All of them: legal or not, and listed or not.
    [[nodiscard]] std::uint64_t size() const { return size_; }
    /// Did the reader take more of them than a kernel did? Then another layout is worth seeking.
    /// Not so for an empty batch, which a chunk's last may be.
    [[nodiscard]] bool mostly_by_reader() const { return 2 * repeated < size_; }

    /// In the order of the input, calls `legal(first, end)` for each stretch of legal puzzles, `bad(puzzle)`
    /// for each other one, and `answered(distances)` for what a kernel has answered.
    template <class Legal, class Bad, class Answered>
    void visit(const Legal& legal, const Bad& bad, const Answered& answered) const {
        std::size_t done = 0;
        auto fault = faults_.begin();
        const Distance* distances = distances_.data();
        for (const auto& [before, count] : asides_) {
            if (done < before) legal(done, before);
            done = before;
            if (count == 0) bad(*fault++);
            if (count > 0) answered(std::span(distances, count));
            distances += count;
        }
        if (done < boards.size()) legal(done, boards.size());
    }

    void clear();
    void add(const Puzzle& puzzle, bool graded);
    /// Takes the records at the cursor that repeat a layout, up to the first that ends at or past `until`.
    void add_repeats(const Repeat& repeat, Cursor& cursor, std::size_t until);
    /// For a batch that was read before the number of its first line was known.
    void shift_lines(std::uint64_t by);

    /// Reads puzzles until the cursor is at or past `until`. Returns false if the text ran out before that.
    /// `repeat` may be null.
    bool read(Reader& reader, Cursor& cursor, std::size_t until, const Repeat* repeat);

    /// Where the last puzzle ends in the chunk, and the bytes from the end of the one before; 0 if not known.
    std::size_t last_end = 0;
    std::size_t last_size = 0;
    /// How many puzzles a kernel took.
    std::uint64_t repeated = 0;

private:
    struct Aside {
        std::size_t before;  // The number of legal puzzles listed before it.
        std::size_t count;   // Of distances; 0 for a fault.
    };

    void list_repeats(const Repeat& repeat, std::string_view records, std::uint64_t line);

    bool needs_boards_;
    std::uint64_t size_ = 0;
    std::string answers_;  // End to end.
    std::vector<std::size_t> answer_ends_;
    std::vector<Aside> asides_;
    std::vector<Puzzle> faults_;
    std::vector<Distance> distances_;  // It only grows, since filling it again would take time.
    Puzzle puzzle_;
};

}  // namespace tilebase::detail
