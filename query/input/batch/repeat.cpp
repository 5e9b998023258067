#include "query/input/batch/repeat.hpp"

#include <utility>

namespace tilebase::detail {

void Repeats::forget_unused() {
    std::erase_if(all_, [](const Repeat& repeat) { return !repeat.was_used; });
    for (Repeat& repeat : all_) repeat.was_used = false;
}

void Repeats::learn(const Reader& reader, const Cursor& cursor) {
    constexpr int shortest_pause = 31;
    constexpr int longest_pause = 8191;
    std::optional<Skeleton> skeleton = reader.options().graded ? std::nullopt : find_skeleton(reader, cursor);
    wait_ = pause_ = skeleton ? shortest_pause : std::min(2 * pause_ + 1, longest_pause);
    if (!skeleton) return;

    if (!(std::exchange(state_, reader.state) == reader.state)) all_.clear();
    Repeat& repeat = *all_.insert(all_.begin(), Repeat{std::move(*skeleton)});
    if (catalog_ == nullptr || !repeat.skeleton.is_fixed) return;
    try {
        repeat.kernel =
            make_kernel(repeat.skeleton.board, catalog_->lookup(repeat.skeleton.goal), catalog_->simd());
    } catch (const TableError&) {
        // The answers that need none of the damage still stand.
    }
}

}  // namespace tilebase::detail
