#include "query/quick/beam.hpp"

#include <climits>
#include <numeric>
#include <utility>

#include "core/os/processor.hpp"

namespace tilebase::detail::quick {

Compass::Compass(const Score& score, const Jumble& start)
    : score_(score),
      shape_(start.shape),
      blank_home_(start.blank_home()),
      last_grid_(score.grid_size()),
      sources_(score.grid_size()),
      drift_(score.grid_size()),
      points_(score.grid_size()) {
    for (int cell = 0; cell < shape_.cells(); ++cell) cells_.push_back(score.grid_cell(start.point(cell)));
    for (int sum = 0; sum < shape_.rows + shape_.columns - 1; ++sum) {
        for (int row = std::max(0, sum + 1 - shape_.columns); row < std::min(shape_.rows, sum + 1); ++row) {
            const int cell = score.grid_cell({row, sum - row});
            by_diagonals_.push_back({cell, std::popcount(score.exits(cell))});
        }
    }
}

void Compass::update(const Place* grid, int blank, int distance, std::size_t depth, std::size_t idle) {
    const bool is_stuck = std::cmp_greater(idle, 2 * (shape_.rows + shape_.columns));
    // The lure is costly while much is left, so a very large board waits until it is stuck.
    is_late_ = is_late_ || distance < (is_stuck ? 2 * shape_.cells() : std::min(shape_.cells(), 400));
    const bool lures = is_late_ || is_stuck;
    // The drift starts flat, and then needs only to keep up.
    const bool is_early = std::cmp_less(depth, std::max(shape_.rows, shape_.columns) / 2);
    if (is_early || depth % (16 + cells_.size() / 32) == 0) {
        relax(grid);
    } else if (!lures || depth % (16 + cells_.size() / 256) != 0) {
        return;
    }
    points_ = drift_;
    if (!lures) return;
    // Within three steps of the tile, the blank is free.
    const Point target = stray(grid, score_.point(blank));
    for (const int cell : cells_) {
        points_[cell] += 2 * odds_points * std::max(0, (score_.point(cell) - target).steps() - 3);
    }
}

/// Twice the cost of going from a cell to each neighbour, if a slide back had the opposite cost.
int Compass::source(const Place* grid, int cell) const {
    const auto cost = [&](int from, int direction) {
        const int tile = grid[score_.next(from, direction)];
        if (!score_.is_tile(tile)) return 0;
        return score_.travel_change(tile, from, directions[direction]) * (score_.is_tile(grid[from]) ? 1 : 2);
    };
    int sum = 0;
    for (int direction = 0; direction < 4; ++direction) {
        if ((score_.exits(cell) >> direction & 1U) == 0) continue;
        sum += cost(cell, direction) - cost(score_.next(cell, direction), 3 - direction);
    }
    return sum;
}

/// Few tiles move between two readings, so only the sources around those are found again.
void Compass::renew_sources(const Place* grid) {
    for (const int cell : cells_) {
        if (std::exchange(last_grid_[cell], grid[cell]) == grid[cell]) continue;
        sources_[cell] = source(grid, cell);
        for (int direction = 0; direction < 4; ++direction) {
            const int next = score_.next(cell, direction);
            sources_[next] = source(grid, next);
        }
    }
}

/// A few rounds of over-relaxation on Poisson's equation.
void Compass::relax(const Place* grid) {
    renew_sources(grid);
    // It settles more slowly on a thin board.
    const int rounds = 3 + std::max(shape_.rows, shape_.columns) / std::min(shape_.rows, shape_.columns);
    const int row = score_.step({1, 0});
    for (int round = 0; round < rounds; ++round) {
        for (const auto [cell, neighbours] : by_diagonals_) {
            int* const at = &drift_[cell];
            // Walls stay at 0, and are not counted.
            const int sum = sources_[cell] / 2 + at[-row] + at[-1] + at[1] + at[row];
            // A real division would set the pace.
            const int change = (neighbours == 4 ? sum / 4 : sum / neighbours) - *at;
            *at += change + change * 3 / 4;
        }
    }
    const std::int64_t total = std::accumulate(drift_.begin(), drift_.end(), std::int64_t{0});
    const auto mean = static_cast<int>(total / shape_.cells());
    for (const int cell : cells_) drift_[cell] -= mean;
}

/// Nearness to the blank counts too, so that the choice does not flit along the front.
Point Compass::stray(const Place* grid, Point blank) const {
    Point choice = blank;
    int most = INT_MIN;
    for (const int cell : cells_) {
        const Point at = score_.point(cell);
        if (!score_.is_tile(grid[cell]) || score_.home(grid[cell]) == at) continue;
        const int urgency = 2 * (score_.home(grid[cell]) - blank_home_).steps() - (at - blank).steps();
        if (urgency <= most) continue;
        most = urgency;
        choice = at;
    }
    return choice;
}

namespace {

constexpr std::uint32_t batch = 64;

std::uint64_t tile_hash(std::uint64_t tile, std::uint64_t cell) {
    const std::uint64_t mixed = (tile << 16 | cell) * 0x9e3779b97f4a7c15;
    return (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93;
}

}  // namespace

Beam::Beam(const Jumble& start, const Weights& weights, std::uint32_t width)
    : score_(start, weights),
      compass_(score_, start),
      is_steered_(needs_compass(start.shape)),
      width_(width),
      patience_(8 * (start.shape.rows + start.shape.columns) + 40),
      nearest_(start.distance()),
      nodes_(width),
      parents_(width),
      candidates_(3 * width + 4),
      chosen_(width + 2),
      histogram_(std::clamp(std::bit_ceil(width) * 2, 32U, 1024U)),
      seen_(std::bit_ceil(std::max(4 * width, 4096U))),
      grids_(score_.grid(start), width),
      fields_(new Field[width]),
      free_slots_(width + 1) {
    for (std::uint32_t slot = width - 1; slot > 0; --slot) free_slots_[free_count_++] = slot;
    fields_[0] = score_.terms().field(start);
    const int blank = score_.grid_cell(start.point(start.blank));
    nodes_[0] = {1,
                 score_.of_field(fields_[0], blank),
                 0,
                 0,
                 nearest_,
                 static_cast<std::uint16_t>(blank),
                 static_cast<std::uint16_t>(score_.exits(blank))};
    expand(0, 1);
}

std::size_t Beam::bytes_per_board(Shape shape) {
    return sizeof(Place) * (shape.rows + 2) * (shape.columns + 1) +
           232;  // Its node, field, candidates and hashes.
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
        if (bin != bar || room == 0) continue;
        --room;
        ++count;
    }
    size_ = count;
}

std::uint64_t Beam::hash_after(std::uint32_t link) const {
    const Node& parent = parents_[link / 4];
    const int from = score_.next(parent.blank, static_cast<int>(link % 4));
    const Place tile = grids_[parent.slot][from];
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

/// The chosen boards leave the compass's old readings behind, and it takes new ones from the best parent.
void Beam::steer() {
    for (Candidate& chosen : std::span(chosen_).first(size_)) {
        chosen.score -=
            compass_[score_.next(parents_[chosen.link / 4].blank, static_cast<int>(chosen.link % 4))];
    }
    const Node& leader = parents_[leader_];
    compass_.update(grids_[leader.slot], leader.blank, leader.distance, trail_.depth(),
                    trail_.depth() - progress_);
}

void Beam::make(std::uint32_t first, std::uint32_t end) {
    for (std::uint32_t at = first; at < end; ++at) {
        const std::uint32_t link = chosen_[at].link;
        const int direction = static_cast<int>(link % 4);
        const Node& parent = parents_[link / 4];
        const int blank = score_.next(parent.blank, direction);
        const int tile = grids_[parent.slot][blank];
        std::uint32_t slot = parent.slot;
        if (chosen_[at + 1].link / 4 == link / 4) {
            slot = free_slots_[--free_count_];
            grids_.copy(parent.slot, slot);
        }
        fields_[slot] = score_.moved(fields_[parent.slot], tile, parent.blank, direction);
        grids_.swap_cells(slot, parent.blank, blank);
        const int distance = parent.distance + score_.distance_change(tile, parent.blank, direction);
        nodes_[at] = {nodes_[at].hash,
                      chosen_[at].score,
                      chosen_[at].local,
                      slot,
                      distance,
                      static_cast<std::uint16_t>(blank),
                      static_cast<std::uint16_t>(score_.exits(blank) & ~(8U >> direction))};
        if (at == 0 || excess(score(at), score(leader_)) < 0) leader_ = at;
        if (distance < nearest_) {
            nearest_ = distance;
            progress_ = trail_.depth();
            if (distance == 0) best_ = {0, progress_, at, size_};
        }
    }
}

void Beam::expand(std::uint32_t first, std::uint32_t end) {
    // The moves are listed by direction first, so that scoring them has no branch on which are legal.
    std::array<std::array<std::uint32_t, batch + 1>, 4> lists;
    std::array<std::uint32_t, 4> sizes{};
    std::uint32_t count = candidate_count_;
    for (std::uint32_t at = first; at < end; ++at) {
        const unsigned exits = nodes_[at].exits;
        for_each_index<4>([&](auto direction) {
            candidates_[count].link = 4 * at + direction;
            lists[direction][sizes[direction]] = count;
            sizes[direction] += exits >> direction & 1U;
            count += exits >> direction & 1U;
        });
    }
    candidate_count_ = count;
    for_each_index<4>([&](auto direction) {
        for (const std::uint32_t at : std::span(lists[direction]).first(sizes[direction])) {
            Candidate& candidate = candidates_[at];
            const Node& node = nodes_[candidate.link / 4];
            const int from = score_.next(node.blank, direction);
            const Place* places = grids_[node.slot];
            const Field field = score_.moved(fields_[node.slot], places[from], node.blank, direction);
            const Points local = node.local + score_.change<direction>(places, node.blank);
            candidate = {local + score_.of_field(field, from) + compass_[from], local, candidate.link};
        }
    });
}

Beam::State Beam::advance(const GoOn& go_on) {
    return at_full_speed(true, [&] {
        const std::uint32_t parent_count = size_;
        nodes_.swap(parents_);
        choose();
        drop_repeats();
        if (is_steered_) steer();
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
        for (std::uint32_t first = 0; first < size_; first += batch) {
            const std::uint32_t end = std::min(first + batch, size_);
            make(first, end);
            expand(first, end);
            unreported_ += end - first;
            if (unreported_ >= 1024 && !go_on(std::exchange(unreported_, 0))) return State::Stopped;
        }
        if (nearest_ == 0) return go_on(std::exchange(unreported_, 0)) ? State::Solved : State::Stopped;
        if (size_ == 0) return State::Stalled;
        const Points lead = nodes_[leader_].score + compass_.drift(nodes_[leader_].blank);
        if (best_.depth == 0 || excess(lead, best_.score) < 0) {
            best_ = {lead, trail_.depth(), leader_, size_};
            // Under a compass, a better score may be only a new reading.
            if (!is_steered_) progress_ = trail_.depth();
        }
        if (trail_.depth() % 64 == 0) grids_.rebase(nodes_[leader_].slot);
        if (trail_.depth() % 1024 == 0) trail_.settle(best_.depth, best_.layer_size);
        return trail_.depth() > progress_ + patience_ ? State::Stalled : State::Going;
    });
}

}  // namespace tilebase::detail::quick
