// The grids of a beam's boards, each in a slot.
#pragma once

#include <cstring>
#include <memory>

#include "query/quick/score.hpp"

namespace tilebase::detail::quick {

/// The boards of a beam differ only near their blanks. So where grids are large, each slot knows a range of
/// cells outside which it equals one base board, and a copy takes only that.
class Grids {
public:
    /// Slot 0 holds `first`.
    Grids(const std::vector<Place>& first, std::uint32_t slots)
        : size_(static_cast<int>(first.size())), places_(new Place[slots * first.size()]) {
        std::ranges::copy(first, places_.get());
        if (size_ < 400) return;
        changes_.assign(slots, {0, size_});
        changes_[0] = {size_, 0};
    }

    [[nodiscard]] Place* operator[](std::uint32_t slot) const {
        return places_.get() + std::size_t{slot} * size_;
    }

    void copy(std::uint32_t from, std::uint32_t to) {
        Range range{0, size_};
        if (!changes_.empty()) range = changes_[from].with(std::exchange(changes_[to], changes_[from]));
        if (range.first >= range.end) return;
        std::memcpy((*this)[to] + range.first, (*this)[from] + range.first,
                    (range.end - range.first) * sizeof(Place));
    }

    void swap_cells(std::uint32_t slot, int a, int b) {
        std::swap((*this)[slot][a], (*this)[slot][b]);
        if (!changes_.empty()) changes_[slot] = changes_[slot].with({std::min(a, b), std::max(a, b) + 1});
    }

    /// Makes this slot's board the base, so that the ranges shrink again.
    void rebase(std::uint32_t base) {
        if (changes_.empty()) return;
        const Range moved = changes_[base];
        for (std::uint32_t slot = 0; slot < changes_.size(); ++slot) {
            Range& range = changes_[slot];
            // A slot that was never written is not read.
            if (range.first == 0) continue;
            range = range.with(moved);
            const auto agrees = [&](int at) {
                return std::memcmp((*this)[slot] + at, (*this)[base] + at, block * sizeof(Place)) == 0;
            };
            while (range.end - range.first > block && agrees(range.first)) range.first += block;
            while (range.end - range.first > block && agrees(range.end - block)) range.end -= block;
        }
        changes_[base] = {size_, 0};
    }

private:
    static constexpr int block = 32;

    struct Range {
        int first, end;
        [[nodiscard]] Range with(Range other) const {
            return {std::min(first, other.first), std::max(end, other.end)};
        }
    };

    int size_;
    std::unique_ptr<Place[]> places_;
    std::vector<Range> changes_;
};

}  // namespace tilebase::detail::quick
