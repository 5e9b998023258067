#include "query/read/repeat.hpp"

#include <numeric>

namespace tilebase::detail {

void Repeats::forget_unused() {
    // One alone costs next to nothing.
    if (all_.size() > 1 && std::erase_if(all_, [](const Known& known) { return !known.was_used; }) > 0) {
        renew_kernel();
    }
    for (Known& known : all_) known.was_used = false;
}

void Repeats::learn(const Reader& reader, const Cursor& cursor) {
    constexpr int shortest_pause = 31;
    constexpr int longest_pause = 8191;
    constexpr std::size_t most_skeletons = 64;
    // Beyond a start, experiments may cost the reads that skeletons have spared, and an eighth of the rest.
    constexpr std::int64_t start = 8192;
    wait_ = pause_;
    if (reader.options().graded || tried_ > start + taken_ + missed_ / 8) return;
    if (all_.size() >= most_skeletons && state_ == reader.state) return;

    std::optional<Skeleton> skeleton = find_skeleton(reader, cursor, tried_);
    wait_ = pause_ = skeleton ? shortest_pause : std::min(2 * pause_ + 1, longest_pause);
    if (!skeleton) return;

    if (!(std::exchange(state_, reader.state) == reader.state)) all_.clear();
    all_.insert(all_.begin(), {std::move(*skeleton)});
    renew_kernel();
}

void Repeats::renew_kernel() {
    kernel_.reset();
    const auto is_like_first = [&](const Known& known) {
        const Skeleton& skeleton = known.skeleton;
        return !skeleton.own_goal && skeleton.goal == all_[0].skeleton.goal &&
               skeleton.board.blank == all_[0].skeleton.board.blank;
    };
    if (tables_ == nullptr || all_.empty() || !std::ranges::all_of(all_, is_like_first)) return;
    Layout layout = all_[0].skeleton.board;
    if (only_fixed() == nullptr) {
        layout.pattern.assign(layout.shape.cells(), '\0');
        std::iota(layout.places.begin(), layout.places.end(), 0);
    }
    try {
        kernel_ = Solver(*tables_, all_[0].skeleton.goal).kernel(layout);
    } catch (const TableError&) {
        // The answers that need none of the damage still stand.
    }
}

}  // namespace tilebase::detail
