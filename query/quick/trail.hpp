// How a beam search came to its boards, in half a byte for each.
#pragma once

#include <deque>

#include "core/board.hpp"

namespace tilebase::detail::quick {

/// Each layer has four bits for each board of the layer before: the moves from it that were kept. Boards keep
/// the order of their parents, so the nth set bit is the nth board.
class Trail {
public:
    /// The number of moves to the boards of the last layer.
    [[nodiscard]] std::size_t depth() const { return settled_.size() + layers_.size(); }

    void add_layer(std::size_t parents) { layers_.emplace_back((parents + 15) / 16); }
    /// `link` is four times the parent's index, plus the direction.
    void keep(std::uint32_t link) { layers_.back()[link / 64] |= std::uint64_t{1} << link % 64; }

    [[nodiscard]] Path path_to(std::size_t depth, std::uint32_t index) const {
        Path path = settled_;
        const Path rest = unsettled(depth, index);
        path.insert(path.end(), rest.begin(), rest.end());
        return path;
    }

    /// Frees the layers in which all `count` boards at this depth have one ancestor. No board of a lesser
    /// depth may be asked for afterwards.
    void settle(std::size_t depth, std::uint32_t count) {
        const Path first = unsettled(depth, 0);
        const auto shared = std::ranges::mismatch(first, unsettled(depth, count - 1)).in1 - first.begin();
        settled_.insert(settled_.end(), first.begin(), first.begin() + shared);
        layers_.erase(layers_.begin(), layers_.begin() + shared);
    }

private:
    [[nodiscard]] Path unsettled(std::size_t depth, std::uint32_t index) const {
        Path path(depth - settled_.size());
        for (std::size_t layer = path.size(); layer-- > 0;) {
            const std::uint32_t link = nth_bit(layers_[layer], index);
            path[layer] = all_moves[link % 4];
            index = link / 4;
        }
        return path;
    }

    static std::uint32_t nth_bit(const std::vector<std::uint64_t>& words, std::uint32_t n) {
        std::uint32_t at = 0;
        for (; n >= static_cast<std::uint32_t>(std::popcount(words[at])); ++at) n -= std::popcount(words[at]);
        std::uint64_t word = words[at];
        for (; n > 0; --n) word &= word - 1;
        return 64 * at + std::countr_zero(word);
    }

    Path settled_;
    std::deque<std::vector<std::uint64_t>> layers_;
};

}  // namespace tilebase::detail::quick
