#include "query/solve/quick/layers.hpp"

#include <cstring>
#include <utility>

#include "platform/processor.hpp"

namespace tilebase::detail::quick {

namespace {

std::uint64_t tile_hash(std::uint64_t tile, std::uint64_t cell) {
    const std::uint64_t mixed = (tile << 16 | cell) * 0x9e3779b97f4a7c15;
    return (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93;
}

}  // namespace

Beam::Beam(const Jumble& start, const Weights& weights, std::uint32_t width)
    : score_(start, weights),
      width_(width),
      patience_(40 + 2 * std::min(start.shape.rows, start.shape.columns)),
      nodes_(width),
      parents_(width),
      candidates_(3 * width + 4),
      chosen_(width + 2),
      histogram_(std::min(std::bit_ceil(width) * 2, 1024U)),
      seen_(std::bit_ceil(std::max(4 * width, 4096U))),
      grids_(new Place[width * score_.grid_size()]),
      fields_(new Field[width]),
      free_slots_(width + 1) {
    for (std::uint32_t slot = width - 1; slot > 0; --slot) free_slots_[free_count_++] = slot;
    std::ranges::copy(score_.grid(start), grid(0));
    fields_[0] = score_.terms().field(start);
    const int blank = score_.grid_cell(start.point(start.blank));
    nodes_[0] = {1,
                 0,
                 0,
                 start.distance(),
                 static_cast<std::uint16_t>(blank),
                 static_cast<std::uint16_t>(score_.exits(blank))};
    expand(0, 1);
}

std::size_t Beam::bytes_per_board(Shape shape) {
    return sizeof(Place) * (shape.rows + 2) * (shape.columns + 1) + 180;
}

/// Takes the best `width_` candidates, in their order. A histogram finds the bar, with no sort.
void Beam::choose() {
    const std::span candidates(candidates_.data(), candidate_count_);
    const Points any = candidates[0].score;
    int low = 0;
    int high = 0;
    for (const Candidate& candidate : candidates) {
        low = std::min(low, excess(candidate.score, any));
        high = std::max(high, excess(candidate.score, any));
    }
    const Points least = any + low;
    const auto shift =
        std::bit_width((static_cast<Points>(high) - low) / static_cast<Points>(histogram_.size()));
    std::ranges::fill(histogram_, 0);
    for (const Candidate& candidate : candidates) ++histogram_[(candidate.score - least) >> shift];
    std::uint32_t bar = 0;
    std::uint32_t room = width_;
    while (bar < histogram_.size() && histogram_[bar] <= room) room -= histogram_[bar++];
    std::uint32_t count = 0;
    for (const Candidate& candidate : candidates) {
        const std::uint32_t bin = (candidate.score - least) >> shift;
        chosen_[count] = candidate;
        count += bin < bar ? 1 : 0;
        if (bin == bar && room > 0) --room, ++count;
    }
    size_ = count;
}

std::uint64_t Beam::hash_after(std::uint32_t link) const {
    const Node& parent = parents_[link / 4];
    const int from = score_.next(parent.blank, static_cast<int>(link % 4));
    const Place tile = grid(parent.slot)[from];
    return parent.hash ^ tile_hash(tile, from) ^ tile_hash(tile, parent.blank);
}

void Beam::drop_repeats() {
    const int shift = 64 - std::countr_zero(seen_.size());
    for (std::uint32_t at = 0; at < size_; ++at) nodes_[at].hash = hash_after(chosen_[at].link);
    std::uint32_t count = 0;
    for (std::uint32_t at = 0; at < size_; ++at) {
        const std::uint64_t hash = nodes_[at].hash;
        const auto mark = static_cast<std::uint32_t>(hash >> 8);
        nodes_[count].hash = hash;
        chosen_[count] = chosen_[at];
        count += std::exchange(seen_[static_cast<std::size_t>(hash >> shift)], mark) != mark ? 1 : 0;
    }
    size_ = count;
    chosen_[count].link = ~0U;
}

void Beam::make(std::uint32_t first, std::uint32_t end) {
    for (std::uint32_t at = first; at < end; ++at) {
        const std::uint32_t link = chosen_[at].link;
        const int direction = static_cast<int>(link % 4);
        const Node& parent = parents_[link / 4];
        Node& node = nodes_[at];
        node.slot = parent.slot;
        if (chosen_[at + 1].link / 4 == link / 4) {
            node.slot = free_slots_[--free_count_];
            std::memcpy(grid(node.slot), grid(parent.slot), score_.grid_size() * sizeof(Place));
        }
        const int blank = score_.next(parent.blank, direction);
        const int tile = grid(parent.slot)[blank];
        fields_[node.slot] = score_.moved(fields_[parent.slot], tile, parent.blank, direction);
        score_.slide(grid(node.slot), parent.blank, direction);
        node.score = chosen_[at].score;
        node.distance = parent.distance + score_.distance_change(tile, parent.blank, direction);
        node.blank = static_cast<std::uint16_t>(blank);
        node.exits = static_cast<std::uint16_t>(score_.exits(blank) & ~(8U >> direction));
        if (!solved_ && (node.distance == 0 || best_.depth == 0 || excess(node.score, best_.score) < 0)) {
            best_ = {node.score, trail_.depth(), at, size_};
            solved_ = node.distance == 0;
        }
    }
}

void Beam::expand(std::uint32_t first, std::uint32_t end) {
    // The moves are listed first, so that scoring them has no branch on which are legal.
    std::uint32_t count = candidate_count_;
    for (std::uint32_t at = first; at < end; ++at) {
        const Node& node = nodes_[at];
        const Points rest = node.score - score_.of_field(fields_[node.slot], node.blank);
#pragma GCC unroll 4
        for (std::uint32_t direction = 0; direction < 4; ++direction) {
            candidates_[count] = {rest, 4 * at + direction};
            count += node.exits >> direction & 1U;
        }
    }
    for (std::uint32_t at = candidate_count_; at < count; ++at) {
        Candidate& candidate = candidates_[at];
        const Node& node = nodes_[candidate.link / 4];
        const int direction = static_cast<int>(candidate.link % 4);
        const int from = score_.next(node.blank, direction);
        const Place* places = grid(node.slot);
        candidate.score +=
            score_.change(places, node.blank, direction) +
            score_.of_field(score_.moved(fields_[node.slot], places[from], node.blank, direction), from);
    }
    candidate_count_ = count;
}

Beam::State Beam::advance(const GoOn& go_on) {
    return at_full_speed(true, [&] {
        const std::uint32_t parent_count = size_;
        nodes_.swap(parents_);
        choose();
        drop_repeats();
        trail_.add_layer(parent_count);
        for (std::uint32_t at = 0; at < size_; ++at) {
            trail_.keep(chosen_[at].link);
            parents_[chosen_[at].link / 4].exits = 0;
        }
        for (std::uint32_t at = 0; at < parent_count; ++at) {
            free_slots_[free_count_] = parents_[at].slot;
            free_count_ += parents_[at].exits != 0 ? 1 : 0;
        }
        candidate_count_ = 0;
        // In batches, so that a board is still in the cache when its moves are scored.
        for (std::uint32_t first = 0; first < size_; first += 32) {
            const std::uint32_t end = std::min(first + 32, size_);
            make(first, end);
            expand(first, end);
            unreported_ += end - first;
            if (unreported_ >= 2048 && !go_on(std::exchange(unreported_, 0))) return State::Stopped;
        }
        if (solved_) return State::Solved;
        if (trail_.depth() % 1024 == 0) trail_.settle(best_.depth, best_.layer_size);
        return size_ == 0 || trail_.depth() > best_.depth + patience_ ? State::Stalled : State::Going;
    });
}

}  // namespace tilebase::detail::quick
