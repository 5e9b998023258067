// One thread's depth-first walk of the boards whose estimates are within a bound, in alphabetical order.
// Its stack is its own, as a solution may have any length. So it can also pause, and give branches away.
#pragma once

#include <bit>

#include "query/search/large_patterns.hpp"
#include "query/search/pruning.hpp"

namespace tilebase::detail {

/// An Estimate is 0 only for the goal. `slide` tells it of each move that is made or taken back.
template <class Estimate>
class BoundedWalk {
public:
    /// A move that is still to be tried, after so many of the path.
    struct Branch {
        int depth;
        unsigned move;
    };

    /// The tiles are named as for the grid, and are not the goal. Without pruning, it only never steps back.
    BoundedWalk(const SearchGrid& grid, const DuplicatePruning* pruning, Estimate estimate, WideTiles tiles,
                int bound)
        : grid_(&grid),
          pruning_(pruning),
          estimate_(std::move(estimate)),
          tiles_(std::move(tiles)),
          blank_(static_cast<int>(std::ranges::find(tiles_, grid.home) - tiles_.begin())),
          bound_(bound),
          frames_(1) {
        expand(frames_[0], estimate_.start(tiles_.data()), blank_, 15, bound);
    }

    /// Goes on for about so many nodes, and returns how many it made.
    std::uint64_t advance(std::uint64_t wanted) {
        // No frame moves while the loop runs: it pauses at the last one.
        if (depth_ + 1 == std::ssize(frames_)) frames_.resize(2 * frames_.size() + 62);
        Frame* const root = frames_.data();
        Frame* const last = &frames_.back();
        Frame* frame = root + depth_;
        int blank = blank_;
        int left = bound_ - depth_;
        std::uint64_t nodes = 0;
        while (nodes < wanted && frame != last) {
            for (; frame->open == 0 && frame != root; --frame, ++left) {
                blank = slide(blank, 3 - (frame->history & 3));
            }
            if (frame->open == 0) break;
            const unsigned move = std::countr_zero(frame->open);
            const Value value = frame->values[move];
            const History history =
                frame->history == unmoved ? DuplicatePruning::only(move) : frame->history << 2 | move;
            frame->open &= frame->open - 1;
            blank = slide(blank, move);
            (++frame)->history = history;
            if (Estimate::moves(value) == 0) {
                arrived_ = true;
                break;
            }
            const unsigned allowed = pruning_ ? pruning_->allowed(history) : ~(8U >> move);
            nodes += expand(*frame, value, blank, allowed, --left);
        }
        blank_ = blank;
        depth_ = static_cast<int>(frame - root);
        return nodes;
    }

    [[nodiscard]] bool arrived() const { return arrived_; }
    [[nodiscard]] bool ended() const { return arrived_ || (depth_ == 0 && frames_[0].open == 0); }

    /// The first moves from where it began to where it is.
    [[nodiscard]] Path path(int moves) const {
        Path path;
        for (int depth = 1; depth <= moves; ++depth) path.push_back(all_moves[frames_[depth].history & 3]);
        return path;
    }
    [[nodiscard]] Path path() const { return path(depth_); }

    /// All that is left of the walk, in its order.
    [[nodiscard]] std::vector<Branch> branches() const {
        std::vector<Branch> branches;
        for (int depth = depth_; depth >= 0; --depth) {
            for (unsigned move = 0; move < 4; ++move) {
                if ((frames_[depth].open >> move & 1) != 0) branches.push_back({depth, move});
            }
        }
        return branches;
    }

    /// A walk of that branch alone, which begins after `path(branch.depth)`.
    [[nodiscard]] BoundedWalk into(Branch branch) const {
        BoundedWalk walk = *this;
        for (; walk.depth_ > branch.depth; --walk.depth_) {
            walk.blank_ = walk.slide(walk.blank_, 3 - (frames_[walk.depth_].history & 3));
        }
        walk.frames_ = std::vector{frames_[branch.depth]};
        walk.frames_[0].open = 1U << branch.move;
        walk.bound_ -= std::exchange(walk.depth_, 0);
        return walk;
    }

private:
    using Value = typename Estimate::Value;

    /// The history of the root. No walk makes it, as it is full of steps back.
    static constexpr History unmoved = 0x33333333;

    struct Frame {
        std::array<Value, 4> values{};  // After each move that is open.
        unsigned open = 0;              // Bit m: move m is within the bound, and yet to be tried.
        History history = unmoved;
    };

    /// Returns the number of nodes.
    int expand(Frame& frame, Value value, int blank, unsigned allowed, int left) const {
        unsigned open = 0;
        int nodes = 0;
        for (unsigned rest = allowed & grid_->cells[blank].exits; rest != 0; rest &= rest - 1, ++nodes) {
            const int move = std::countr_zero(rest);
            const Value next = estimate_.after(value, tiles_.data(), blank + grid_->steps[move], blank);
            frame.values[move] = next;
            open |= unsigned{Estimate::moves(next) < left} << move;
        }
        frame.open = open;
        return nodes;
    }

    /// Returns the blank's new cell.
    int slide(int blank, unsigned move) {
        const int from = blank + grid_->steps[move];
        estimate_.slide(tiles_[from], from, blank);
        std::swap(tiles_[from], tiles_[blank]);
        return from;
    }

    const SearchGrid* grid_;
    const DuplicatePruning* pruning_;
    Estimate estimate_;
    WideTiles tiles_;
    int blank_;
    int bound_;
    int depth_ = 0;
    bool arrived_ = false;
    std::vector<Frame> frames_;  // One for each board of the path, and some to spare.
};

// The estimate that needs no table: Manhattan distance and linear conflicts (Hansson, Mayer and Yung, 1992).
//
// Tiles cannot pass each other within a line. So of those that are in their own row or column, all but a
// rising sequence must step out and back, which Manhattan distance does not count.

class ConflictEstimate {
public:
    using Value = int;

    explicit ConflictEstimate(const SearchGrid& grid) : grid_(&grid) {}

    static int moves(Value value) { return value; }

    [[nodiscard]] Value start(const WideTile* tiles) const {
        int sum = 0;
        for (int cell = 0; cell < grid_->shape.cells(); ++cell) {
            if (tiles[cell] != grid_->home) sum += grid_->apart(cell, tiles[cell]);
            if (grid_->cells[cell].column == 0) sum += 2 * in_the_way<true>(tiles, cell, grid_->home);
            if (grid_->cells[cell].row == 0) sum += 2 * in_the_way<false>(tiles, cell, grid_->home);
        }
        return sum;
    }

    /// The value if the tile on `from` slid to the blank, on `to`.
    [[nodiscard]] Value after(Value value, const WideTile* tiles, int from, int to) const {
        return value +
               (std::abs(from - to) == 1 ? change<false>(tiles, from, to) : change<true>(tiles, from, to));
    }

    static void slide(int /*tile*/, int /*from*/, int /*to*/) {}

private:
    template <bool Row>
    [[nodiscard]] int line_of(int cell) const {
        return Row ? grid_->cells[cell].row : grid_->cells[cell].column;
    }

    /// Calls `visit(cell)` along the row or column through a cell.
    template <bool Row>
    void along(int through, const auto& visit) const {
        const int step = Row ? 1 : grid_->shape.columns;
        int cell = through - line_of<!Row>(through) * step;
        for (int left = Row ? grid_->shape.columns : grid_->shape.rows; left > 0; --left, cell += step) {
            visit(cell);
        }
    }

    /// How many tiles must leave the line through `cell`, if that held `tile`, or its own for the blank.
    template <bool Row>
    [[nodiscard]] int in_the_way(const WideTile* tiles, int cell, int tile, int without = -1) const {
        std::array<WideTile, max_side> lowest_end;  // Of a rising sequence of each length.
        int longest = 0;
        int count = 0;
        along<Row>(cell, [&](int at) {
            const int here = at == cell && tile != grid_->home ? tile : tiles[at];
            if (here == grid_->home || here == without || line_of<Row>(here) != line_of<Row>(cell)) return;
            int place = longest;
            while (place > 0 && lowest_end[place - 1] > here) --place;
            lowest_end[place] = static_cast<WideTile>(here);
            longest = std::max(longest, place + 1);
            ++count;
        });
        return count - longest;
    }

    /// For a slide from one row to another, or from one column to another.
    template <bool Row>
    [[nodiscard]] int change(const WideTile* tiles, int from, int to) const {
        const int tile = tiles[from];
        const int own = line_of<Row>(tile);
        const int step = std::abs(line_of<Row>(to) - own) - std::abs(line_of<Row>(from) - own);
        const int cell = step < 0 ? to : from;
        if (line_of<Row>(cell) != own) return step;
        bool crossed = false;
        along<Row>(cell, [&](int at) {
            const int other = tiles[at];
            crossed |=
                (line_of<Row>(other) == own) & (other != grid_->home) & ((at < cell) != (other < tile));
        });
        const bool adds =
            crossed && in_the_way<Row>(tiles, cell, tile) > in_the_way<Row>(tiles, cell, tile, tile);
        return adds ? -step : step;
    }

    const SearchGrid* grid_;
};

}  // namespace tilebase::detail
