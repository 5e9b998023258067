#include "query/quick/beam.hpp"

#include <climits>
#include <cstring>
#include <deque>
#include <memory>
#include <numeric>

#include "core/os/processor.hpp"

namespace tilebase::detail::quick {
namespace {

/// The grids of a beam's boards, each in a slot.
///
/// The boards differ only near their blanks. So where grids are large, each slot knows a range of cells
/// outside which it equals one base board, and a copy takes only that.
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

/// How a beam search came to its boards, in half a byte for each.
///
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

/// Where on a long or wide board the blank should go. A beam does not see far enough to find that out.
///
/// It has points for each cell, which are added to a board's score if its blank is there. They have two
/// parts.
///
/// The drift. Tiles near an edge mostly belong further in, so the blank gains by going out, and is then stuck
/// in a corner. Yet it must come back, so only what it gains around a loop is real. The drift cancels the
/// rest: it is the potential whose slopes come nearest to the gains of all slides, by least squares.
///
/// The lure. Near the end, or when progress stops, it draws the blank to a stray tile that belongs far from
/// the blank's home, so that none is left behind.
class Compass {
public:
    Compass(const Score& score, const Jumble& start)
        : score_(score),
          shape_(start.shape),
          blank_home_(start.blank_home()),
          last_grid_(score.grid_size()),
          sources_(score.grid_size()),
          drift_(score.grid_size()),
          points_(score.grid_size()) {
        for (int cell = 0; cell < shape_.cells(); ++cell) {
            cells_.push_back(score.grid_cell(start.point(cell)));
        }
    }

    [[nodiscard]] int operator[](int cell) const { return points_[cell]; }
    [[nodiscard]] int drift(int cell) const { return drift_[cell]; }

    /// Takes new readings from a board, if this depth is due for them. `idle` counts layers with no progress.
    void update(const Place* grid, int blank, int distance, std::size_t depth, std::size_t idle) {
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

private:
    /// Twice the cost of going from a cell to each neighbour, if a slide back had the opposite cost.
    [[nodiscard]] int source(const Place* grid, int cell) const {
        const auto cost = [&](int from, int direction) {
            const int tile = grid[score_.next(from, direction)];
            if (!score_.is_tile(tile)) return 0;
            return score_.travel_change(tile, from, directions[direction]) *
                   (score_.is_tile(grid[from]) ? 1 : 2);
        };
        int sum = 0;
        for (int direction = 0; direction < 4; ++direction) {
            if ((score_.exits(cell) >> direction & 1U) == 0) continue;
            sum += cost(cell, direction) - cost(score_.next(cell, direction), 3 - direction);
        }
        return sum;
    }

    /// Few tiles move between two readings, so only the sources around those are found again.
    void renew_sources(const Place* grid) {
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
    void relax(const Place* grid) {
        renew_sources(grid);
        // It settles more slowly on a thin board.
        const int rounds = 3 + std::max(shape_.rows, shape_.columns) / std::min(shape_.rows, shape_.columns);
        const int row = score_.step({1, 0});
        for (int round = 0; round < rounds; ++round) {
            for (const int cell : cells_) {
                const int neighbours = std::popcount(score_.exits(cell));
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
    [[nodiscard]] Point stray(const Place* grid, Point blank) const {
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

    const Score& score_;
    Shape shape_;
    Point blank_home_;
    bool is_late_ = false;
    /// The grid's cells that are not walls.
    std::vector<int> cells_;
    /// The board that `sources_` is for. It starts as zeros, which are no place.
    std::vector<Place> last_grid_;
    std::vector<int> sources_, drift_, points_;
};

constexpr std::uint32_t batch = 64;
/// A wider beam outgrows the cache, so what it needs is asked for ahead.
constexpr std::uint32_t cached_width = 2048;

std::uint64_t tile_hash(std::uint64_t tile, std::uint64_t cell) {
    const std::uint64_t mixed = (tile << 16 | cell) * 0x9e3779b97f4a7c15;
    return (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93;
}

/// From the best boards at one depth, it finds those at the next.
class Beam {
public:
    Beam(const Jumble& start, const Weights& weights, std::uint32_t width)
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
          histogram_(std::clamp(std::bit_ceil(width) / 2, 32U, 1024U)),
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

    /// Goes one move deeper. False once it has solved the board, stalled or been stopped.
    bool advance(const GoOn& go_on) {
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
                for (std::uint32_t at = first; width_ > cached_width && at < end; ++at) {
                    fetch(parent_of(at + batch).slot);
                    // About every other board takes a free slot.
                    fetch(free_slots_[free_count_ - std::min(free_count_, 24 + (at - first) / 2)]);
                }
                make(first, end);
                expand(first, end);
                unreported_ += end - first;
                if (unreported_ >= 1024 && !go_on(std::exchange(unreported_, 0))) return false;
            }
            if (nearest_ == 0) go_on(std::exchange(unreported_, 0));
            if (nearest_ == 0 || size_ == 0) return false;
            const Points lead = nodes_[leader_].score + compass_.drift(nodes_[leader_].blank);
            if (best_.depth == 0 || excess(lead, best_.score) < 0) {
                best_ = {lead, trail_.depth(), leader_, size_};
                // Under a compass, a better score may be only a new reading.
                if (!is_steered_) progress_ = trail_.depth();
            }
            if (trail_.depth() % 64 == 0) grids_.rebase(nodes_[leader_].slot);
            if (trail_.depth() % 1024 == 0) trail_.settle(best_.depth, best_.layer_size);
            return trail_.depth() <= progress_ + patience_;
        });
    }

    /// The moves to the goal, or else to the best board so far.
    [[nodiscard]] Path path() const { return trail_.path_to(best_.depth, best_.index); }

    [[nodiscard]] Layer layer() const {
        Layer last{{}, [this](std::uint32_t index) { return trail_.path_to(trail_.depth(), index); }};
        for (std::uint32_t index = 0; index < size_; ++index) last.scores.push_back(score(index));
        return last;
    }

private:
    struct Node {
        std::uint64_t hash;
        /// Without the compass, and the part of that which is not the field's.
        Points score, local;
        /// Where its field and its grid are.
        std::uint32_t slot;
        std::int32_t distance;
        std::uint16_t blank;
        /// The directions that stay on the board, and do not take back the last move.
        std::uint16_t exits;
    };
    /// A move that is scored but not made. `link` is as in a Trail.
    struct Candidate {
        /// With the compass.
        Points score;
        Points local;
        std::uint32_t link;
    };
    struct Best {
        Points score = 0;
        std::size_t depth = 0;
        std::uint32_t index = 0;
        std::uint32_t layer_size = 1;
    };

    [[nodiscard]] Points score(std::uint32_t index) const {
        return nodes_[index].score + compass_[nodes_[index].blank];
    }

    /// Of a chosen board, or past them of the last.
    [[nodiscard]] const Node& parent_of(std::uint32_t at) const {
        return parents_[chosen_[std::min(at, size_ - 1)].link / 4];
    }

    /// Out of line, g++ would drop it for having no effect.
    [[gnu::always_inline]] void fetch(std::uint32_t slot) const {
        __builtin_prefetch(&fields_[slot]);
        __builtin_prefetch(grids_[slot]);
        __builtin_prefetch(grids_[slot] + score_.grid_size() / 2);
        __builtin_prefetch(grids_[slot + 1] - 1);
    }

    [[nodiscard]] std::uint64_t hash_after(std::uint32_t link) const {
        const Node& parent = parents_[link / 4];
        const int from = score_.next(parent.blank, static_cast<int>(link % 4));
        const Place tile = grids_[parent.slot][from];
        return parent.hash ^ tile_hash(tile, from) ^ tile_hash(tile, parent.blank);
    }

    /// Takes the best `width_` candidates, in their order. A histogram finds the bar, with no sort.
    void choose() {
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
            const std::uint32_t fills_room = static_cast<std::uint32_t>(bin == bar) & (room != 0 ? 1 : 0);
            count += (bin < bar ? 1 : 0) + fills_room;
            room -= fills_room;
        }
        size_ = count;
    }

    void drop_repeats() {
        const int shift = 64 - std::countr_zero(seen_.size());
        const bool fetches = width_ > cached_width;
        for (std::uint32_t at = 0; at < size_; ++at) {
            if (fetches) __builtin_prefetch(grids_[parent_of(at + 24).slot] + parent_of(at + 24).blank);
            nodes_[at].hash = hash_after(chosen_[at].link);
        }
        std::uint32_t count = 0;
        for (std::uint32_t at = 0; at < size_; ++at) {
            if (fetches && at + 32 < size_) {
                __builtin_prefetch(seen_.data() + (nodes_[at + 32].hash >> shift));
            }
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
    void steer() {
        for (Candidate& chosen : std::span(chosen_).first(size_)) {
            chosen.score -=
                compass_[score_.next(parents_[chosen.link / 4].blank, static_cast<int>(chosen.link % 4))];
        }
        const Node& leader = parents_[leader_];
        compass_.update(grids_[leader.slot], leader.blank, leader.distance, trail_.depth(),
                        trail_.depth() - progress_);
    }

    void make(std::uint32_t first, std::uint32_t end) {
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

    void expand(std::uint32_t first, std::uint32_t end) {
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

    Score score_;
    Compass compass_;
    bool is_steered_;
    std::uint32_t width_;
    std::size_t patience_;
    Trail trail_;
    Best best_;
    /// The least Manhattan distance so far, and the last depth that improved on that or on `best_`.
    int nearest_;
    std::size_t progress_ = 0;
    /// The best board of the last layer.
    std::uint32_t leader_ = 0;
    std::uint64_t unreported_ = 0;

    std::uint32_t size_ = 1;
    std::uint32_t candidate_count_ = 0;
    std::vector<Node> nodes_, parents_;
    std::vector<Candidate> candidates_, chosen_;
    std::vector<std::uint32_t> histogram_;
    /// Parts of the hashes of recent boards, of any depth. A newer one takes an older one's place.
    std::vector<std::uint32_t> seen_;

    /// A board's last child takes over its slot, so only the others are copied.
    Grids grids_;
    std::unique_ptr<Field[]> fields_;
    std::vector<std::uint32_t> free_slots_;
    std::uint32_t free_count_ = 0;
};

}  // namespace

Path search_beam(const Jumble& start, const Weights& weights, std::uint32_t width, const GoOn& go_on,
                 const std::function<void(const Layer&)>& watch) {
    Beam beam(start, weights, width);
    while (beam.advance(go_on)) {
        if (watch) watch(beam.layer());
    }
    return beam.path();
}

}  // namespace tilebase::detail::quick
