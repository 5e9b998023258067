// Large files repeat a few skeletons: the same bytes, but for the cells, and digits that do not matter.
//
//     record     {"id": 1717, "board": "103425786"}
//     skeleton   {"id": ####, "board": "@@@@@@@@@"}
//
// The reader promises nothing about that, so a skeleton is found by experiment: change a byte of a record,
// and see what changes. A number that grows a digit, or another word, makes another skeleton.
#pragma once

#include <algorithm>
#include <utility>

#include "query/lookup/kernel.hpp"
#include "query/read/reader.hpp"
#include "query/solver.hpp"

namespace tilebase::detail {

struct Skeleton {
    /// A byte fits if it is at most `span` above `least`.
    struct Ranges {
        Sixteen least;
        Sixteen span;
    };

    Layout board;
    std::optional<Layout> own_goal;  ///< If the goal's cells may change too.
    Board goal;                      ///< Otherwise.
    std::vector<Ranges> ranges;
    bool is_fixed = true;  ///< Only the board's cells change, so `board` says all.

    std::uint64_t lines_before = 0;  ///< From a record's first byte to the line where its puzzle starts.
    std::uint64_t lines_each = 0;

    [[nodiscard]] std::size_t size() const { return board.size(); }

    /// Whatever its cells hold. It is false within a few bytes of the end of the text.
    [[nodiscard]] bool starts(std::string_view text) const {
        if (text.size() <= 16 * ranges.size()) return false;
        const char* bytes = text.data();
        for (const auto& [least, span] : ranges) {
            if (bits_of(load_sixteen({bytes, 16}) - least <= span) != 0xFFFF) return false;
            bytes += 16;
        }
        return true;
    }
};

/// That of the record at the cursor, if it is a legal board of up to 9 cells, leaves the reader's state as it
/// is, and has many more like it ahead. Each changed record that is tried adds one to `reads`.
std::optional<Skeleton> find_skeleton(const Reader& reader, Cursor cursor, std::int64_t& reads);

/// The skeletons that one reader has met lately. Whatever they do not take goes back to the reader, which
/// alone defines meaning and messages.
class Repeats {
public:
    /// Without tables, it makes no kernels.
    explicit Repeats(const Tablebase* tables) : tables_(tables) {}

    [[nodiscard]] bool may_follow(const Reader& reader) const {
        return !all_.empty() && reader.state == state_;
    }

    /// Null unless all the skeletons have one goal, and one spelling of the blank. It reads the file's own
    /// bytes if that is of one width, and otherwise the cells of records, end to end.
    [[nodiscard]] const Kernel* kernel() const { return kernel_.get(); }
    [[nodiscard]] const Skeleton* only_fixed() const {
        return all_.size() == 1 && all_[0].skeleton.is_fixed ? &all_[0].skeleton : nullptr;
    }

    /// Calls `take(skeleton, record)` for each record, and moves the cursor past it. It stops at or past
    /// `until`, or where `take` is false for every skeleton that fits.
    template <class Take>
    void match(Cursor& cursor, std::size_t until, const Take& take) {
        const std::string_view bytes = cursor.chunk->bytes;
        const std::span<Known> all = all_;
        Cursor next = cursor;  // A copy stays in registers.
        for (auto known = all.begin(); known != all.end() && next.at < until;) {
            const Skeleton& skeleton = known->skeleton;
            if (!skeleton.starts({bytes.data() + next.at, bytes.size() - next.at}) ||
                !take(skeleton, std::as_const(next))) {
                ++known;
                continue;
            }
            next.at += skeleton.size();
            if (bytes[next.at - 1] == '\r' && bytes[next.at] == '\n') ++next.at;
            next.line += skeleton.lines_each;
            ++known->taken;
            known = all.begin();
        }
        cursor = next;
    }

    /// Counts the records that the kernel has read in place, past `match`.
    void took_in_place(std::size_t records) { all_[0].taken += records; }
    void earn(std::size_t records) {
        budget_ = std::min(budget_ + static_cast<std::int64_t>(records), full_budget);
    }
    /// Hears that none of them took the record at the cursor. Now and then, it learns that one's skeleton.
    void missed(const Reader& reader, const Cursor& cursor) {
        if (++missed_ % misses_per_try == 0 && ++budget_ > 0) learn(reader, cursor);
    }
    /// Drops those that, since the last call, have cost the records they missed more than they saved.
    void forget_unused();

private:
    // Experiments are paid from a budget of reads. Each record that a skeleton takes adds one, and so does
    // each turn to try. The turns are a prime apart, so that they meet each kind of a file's records.
    static constexpr std::int64_t full_budget = 8192;
    static constexpr std::uint64_t misses_per_try = 61;

    struct Known {
        Skeleton skeleton;
        std::uint64_t taken = 0;
    };

    void learn(const Reader& reader, const Cursor& cursor);
    void renew_kernel();

    const Tablebase* tables_;
    std::vector<Known> all_;  // The newest first.
    std::unique_ptr<Kernel> kernel_;
    Reader::State state_;  // The reader's, before and after each of their records.
    std::int64_t budget_ = full_budget;
    std::uint64_t missed_ = 0;  // Since `forget_unused`.
};

/// The puzzles of one chunk, in the arrays that the library takes.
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
    template <class Legal, class Bad>
    void visit(const Legal& legal, const Bad& bad,
               const std::function<void(std::span<const Distance>)>& found = {}) const {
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
    std::size_t look_up_in_place(Repeats& repeats, Cursor& cursor, std::size_t until);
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
