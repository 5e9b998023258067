// The skeletons that one reader has met lately. Whatever they do not take goes back to the reader, which
// alone defines meaning and messages.
#pragma once

#include "query/input/batch/skeleton.hpp"
#include "query/solve/lookup/kernel.hpp"
#include "query/solve/tables/catalog.hpp"

namespace tilebase::detail {

struct Repeat {
    Skeleton skeleton;
    std::unique_ptr<Kernel> kernel;  ///< Only for a skeleton that is fixed.
    bool was_used = true;
};

class Repeats {
public:
    /// Without a catalog, it makes no kernels.
    explicit Repeats(const Catalog* catalog) : catalog_(catalog) {}

    /// Those that may come next, the newest first.
    [[nodiscard]] std::span<Repeat> for_reader(const Reader& reader) {
        return !all_.empty() && reader.state == state_ ? std::span(all_) : std::span<Repeat>();
    }
    [[nodiscard]] bool has_only_a_kernel() const { return all_.size() == 1 && all_[0].kernel; }

    /// Hears that none of them took the record at the cursor. Now and then, it learns that one's skeleton.
    void missed(const Reader& reader, const Cursor& cursor) {
        if (--wait_ == 0) learn(reader, cursor);
    }
    /// Drops those that have taken nothing since the last call.
    void forget_unused();

private:
    void learn(const Reader& reader, const Cursor& cursor);

    const Catalog* catalog_;
    std::vector<Repeat> all_;
    Reader::State state_;  // The reader's, before and after each of their records.
    int pause_ = 64;       // The misses from one try to the next,
    int wait_ = pause_;    // and those that are left of them.
};

}  // namespace tilebase::detail
