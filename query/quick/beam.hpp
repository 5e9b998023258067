// The grids of a beam's boards, each in a slot.
#pragma once

#include <cstdint>
#include <cstring>
#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "core/board.hpp"
#include "query/quick/jumble.hpp"
#include "query/quick/score.hpp"
#include "query/search/deepening.hpp"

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

// How a beam search came to its boards, in half a byte for each.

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

// Where on a long or wide board the blank should go. A beam does not see far enough to find that out.

/// On smaller boards the score does as well alone.
inline bool needs_compass(Shape shape) { return std::max(shape.rows, shape.columns) > 10; }

/// Points for each cell, which are added to a board's score if its blank is there. They have two parts.
///
/// The drift. Tiles near an edge mostly belong further in, so the blank gains by going out, and is then stuck
/// in a corner. Yet it must come back, so only what it gains around a loop is real. The drift cancels the
/// rest: it is the potential whose slopes come nearest to the gains of all slides, by least squares.
///
/// The lure. Near the end, or when progress stops, it draws the blank to a stray tile that belongs far from
/// the blank's home, so that none is left behind.
class Compass {
public:
    Compass(const Score& score, const Jumble& start);

    [[nodiscard]] int operator[](int cell) const { return points_[cell]; }
    [[nodiscard]] int drift(int cell) const { return drift_[cell]; }

    /// Takes new readings from a board, if this depth is due for them. `idle` counts layers with no progress.
    void update(const Place* grid, int blank, int distance, std::size_t depth, std::size_t idle);

private:
    struct Junction {
        int cell, neighbours;
    };

    [[nodiscard]] int source(const Place* grid, int cell) const;
    void renew_sources(const Place* grid);
    void relax(const Place* grid);
    [[nodiscard]] Point stray(const Place* grid, Point blank) const;

    const Score& score_;
    Shape shape_;
    Point blank_home_;
    bool is_late_ = false;
    /// The grid's cells that are not walls.
    std::vector<int> cells_;
    /// The same, in an order that relaxes them as rows would, but in which none waits for the one before.
    std::vector<Junction> by_diagonals_;
    /// The board that `sources_` is for. It starts as zeros, which are no place.
    std::vector<Place> last_grid_;
    std::vector<int> sources_, drift_, points_;
};

// The beam search itself: from the best boards at one depth, those at the next.

class Beam {
public:
    enum class State { Going, Solved, Stalled, Stopped };

    /// It keeps at most `width` boards at each depth. The board must not be solved, nor a 2x2.
    Beam(const Jumble& start, const Weights& weights, std::uint32_t width);

    Beam(const Beam&) = delete;
    Beam& operator=(const Beam&) = delete;

    /// The memory for each unit of width.
    static std::size_t bytes_per_board(Shape shape);

    /// Goes one move deeper.
    State advance(const GoOn& go_on);
    /// The moves to the goal, or else to the best board so far.
    [[nodiscard]] Path path() const { return trail_.path_to(best_.depth, best_.index); }

    // The boards of the last layer, for the tuning tool.
    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] Points score(std::uint32_t index) const {
        return nodes_[index].score + compass_[nodes_[index].blank];
    }
    [[nodiscard]] Path path_to(std::uint32_t index) const { return trail_.path_to(trail_.depth(), index); }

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

    [[nodiscard]] std::uint64_t hash_after(std::uint32_t link) const;
    void choose();
    void drop_repeats();
    void steer();
    void make(std::uint32_t first, std::uint32_t end);
    void expand(std::uint32_t first, std::uint32_t end);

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

// Solving a line at a time, as a person does. That takes many moves, but it cannot stall.

/// Solves one outer row or column, and takes it off the board. A 2x2 is solved whole, and stays.
/// The moves are added to `path`.
void peel_line(Jumble& jumble, Path& path);

// The fitted weights, in a set for each kind of shape.

inline constexpr int weight_set_count = 6;
using WeightSets = std::array<Weights, weight_set_count>;

inline int weight_set_of(Shape shape) {
    const int breadth = std::min(shape.rows, shape.columns);
    if (needs_compass(shape)) return breadth <= 4 ? 5 : 3;
    if (breadth <= 3 && shape.cells() > 12) return 4;
    if (shape.cells() <= 30) return 0;
    return shape.cells() <= 64 ? 1 : 2;
}

/// scripts/tune writes them.
extern const WeightSets weight_sets;

// A whole solution: beams, with a line solved by rule wherever one stalls.

/// A width of 0 means lines alone. So does `go_on`, once it returns false.
Path descend(Jumble jumble, const WeightSets& sets, std::uint32_t width, const GoOn& go_on);

}  // namespace tilebase::detail::quick

// Short solutions of boards of any size. docs/quick.md describes the method.

namespace tilebase::detail {

/// A short solution of a board that can reach the goal, on one thread. `level` is 1 to 4. Once `go_on`
/// returns false, the rest is solved by rule, which is fast and takes many moves.
Path short_path(const Board& board, const Board& goal, int level, const GoOn& go_on);

}  // namespace tilebase::detail
