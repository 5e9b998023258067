// The skeletons that one reader has met lately. Whatever they do not take goes back to the reader, which
// alone defines meaning and messages.
#pragma once

#include <algorithm>
#include <utility>

#include "query/lookup/kernel.hpp"
#include "query/read/skeleton.hpp"
#include "query/solver.hpp"

namespace tilebase::detail {

class Repeats {
public:
    /// Without tables, it makes no kernels.
    explicit Repeats(const Tablebase* tables) : tables_(tables) {}

    [[nodiscard]] bool may_follow(const Reader& reader) const {
        return credit_ > 0 && !all_.empty() && reader.state == state_;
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
            known->was_used = true;
            known = all.begin();
        }
        cursor = next;
    }

    void took(std::size_t records) {
        taken_ += static_cast<std::int64_t>(records);
        credit_ = std::min(credit_ + static_cast<std::int64_t>(records), most_credit);
    }
    /// Hears that none of them took the record at the cursor. Now and then, it learns that one's skeleton.
    void missed(const Reader& reader, const Cursor& cursor) {
        ++missed_;
        if (--credit_ == -rest) credit_ = most_credit;
        if (credit_ > 0 && --wait_ == 0) learn(reader, cursor);
    }
    /// Drops those that have taken nothing since the last call.
    void forget_unused();

private:
    // Skeletons that miss more records than they take only slow the reader. Once they are so many behind,
    // they rest for so many more.
    static constexpr std::int64_t most_credit = 4096;
    static constexpr std::int64_t rest = 65536;

    struct Known {
        Skeleton skeleton;
        bool was_used = true;
    };

    void learn(const Reader& reader, const Cursor& cursor);
    void renew_kernel();

    const Tablebase* tables_;
    std::vector<Known> all_;  // The newest first.
    std::unique_ptr<Kernel> kernel_;
    Reader::State state_;  // The reader's, before and after each of their records.
    int pause_ = 64;       // The misses from one try to the next,
    int wait_ = pause_;    // and those that are left of them.
    std::int64_t credit_ = most_credit;
    std::int64_t taken_ = 0;
    std::int64_t missed_ = 0;
    std::int64_t tried_ = 0;  // Records read in experiments.
};

}  // namespace tilebase::detail
