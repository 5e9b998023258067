#include "query/search/walk.hpp"

#include <bit>

#include "core/moves.hpp"
#include "query/search/conflicts.hpp"

namespace tilebase::detail {
namespace {

/// One thread's depth-first walk of the boards whose estimates are within a bound, in alphabetical order.
/// Its stack is its own, as a solution may have any length. So it can also pause, and give branches away.
class BoundedWalk {
public:
    /// A move that is still to be tried, after so many of the path.
    struct Branch {
        int depth;
        unsigned move;
    };

    /// The tiles are named as for the grid, and are not the goal.
    BoundedWalk(const SearchGrid& grid, const DuplicatePruning& pruning, WideTiles tiles, int bound)
        : grid_(&grid),
          pruning_(&pruning),
          estimate_(grid),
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
                blank = slide(blank, 3 - frame->move);
            }
            if (frame->open == 0) break;
            const unsigned move = std::countr_zero(frame->open);
            const int value = frame->values[move];
            const History history = pruning_->after(frame->history, move);
            frame->open &= frame->open - 1;
            blank = slide(blank, move);
            (++frame)->history = history;
            frame->move = move;
            if (value == 0) {
                arrived_ = true;
                break;
            }
            nodes += expand(*frame, value, blank, DuplicatePruning::allowed(history), --left);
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
        for (int depth = 1; depth <= moves; ++depth) path.push_back(all_moves[frames_[depth].move]);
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
            walk.blank_ = walk.slide(walk.blank_, 3 - frames_[walk.depth_].move);
        }
        walk.frames_ = std::vector{frames_[branch.depth]};
        walk.frames_[0].open = 1U << branch.move;
        walk.bound_ -= std::exchange(walk.depth_, 0);
        return walk;
    }

private:
    struct Frame {
        std::array<int, 4> values{};  // After each move that is open.
        unsigned open = 0;            // Bit m: move m is within the bound, and yet to be tried.
        History history = 0;
        unsigned move = 0;  // That led here.
    };

    /// Returns the number of nodes.
    int expand(Frame& frame, int value, int blank, unsigned allowed, int left) const {
        unsigned open = 0;
        int nodes = 0;
        for (unsigned rest = allowed & grid_->cells[blank].exits; rest != 0; rest &= rest - 1, ++nodes) {
            const int move = std::countr_zero(rest);
            const int next = estimate_.after(value, tiles_.data(), blank + grid_->steps[move], blank);
            frame.values[move] = next;
            open |= (next < left ? 1U : 0U) << move;
        }
        frame.open = open;
        return nodes;
    }

    /// Returns the blank's new cell.
    int slide(int blank, unsigned move) {
        const int from = blank + grid_->steps[move];
        std::swap(tiles_[from], tiles_[blank]);
        return from;
    }

    const SearchGrid* grid_;
    const DuplicatePruning* pruning_;
    ConflictEstimate estimate_;
    WideTiles tiles_;
    int blank_;
    int bound_;
    int depth_ = 0;
    bool arrived_ = false;
    std::vector<Frame> frames_;  // One for each board of the path, and some to spare.
};

/// A walk that has made so many nodes is cut into branches, unless it comes of too many cuts itself.
constexpr std::uint64_t worth_cutting = 65536;
constexpr int most_cuts = 24;

/// One bound, on as many threads as fall idle.
class SharedPass {
public:
    SharedPass(const SearchGrid& grid, Crew& crew, std::function<void(std::uint64_t)> count, bool first)
        : stint_(16384 / std::max(grid.shape.rows, grid.shape.columns)),
          crew_(crew),
          count_(std::move(count)),
          first_(first) {}

    std::optional<Path> run(BoundedWalk walk) { return finish(walk, nullptr, 0); }

private:
    /// A walk's place among the branches of the one that it was cut from.
    struct Place {
        const Place* parent;
        std::size_t branch;
        const std::atomic<std::size_t>& found;  // The first of them that is known to have a path.
    };

    [[nodiscard]] bool matters(const Place* place) const {
        while (place != nullptr && place->branch < place->found) place = place->parent;
        return place == nullptr && !over_;
    }

    std::optional<Path> finish(BoundedWalk& walk, const Place* place, int cuts) {
        for (std::uint64_t made = 0; !walk.ended() && matters(place);) {
            if (made >= worth_cutting && cuts < most_cuts) return share(walk, place, cuts + 1);
            const std::uint64_t nodes = walk.advance(stint_);
            made += nodes;
            count_(nodes);
        }
        if (walk.arrived() && !first_) over_ = true;
        return walk.arrived() ? std::optional(walk.path()) : std::nullopt;
    }

    std::optional<Path> share(const BoundedWalk& walk, const Place* place, int cuts) {
        const auto branches = walk.branches();
        std::vector<Path> rests(branches.size());
        std::atomic<std::size_t> found = branches.size();
        crew_.share(branches.size(), [&](std::size_t branch) {
            const Place own{place, branch, found};
            if (!matters(&own)) return;
            try {
                BoundedWalk part = walk.into(branches[branch]);
                rests[branch] = finish(part, &own, cuts).value_or(Path());
            } catch (...) {
                over_ = true;
                throw;
            }
            for (std::size_t known = found; !rests[branch].empty() && branch < known;) {
                if (found.compare_exchange_weak(known, branch)) break;
            }
        });
        if (found == branches.size()) return std::nullopt;
        Path path = walk.path(branches[found].depth);
        path.insert(path.end(), rests[found].begin(), rests[found].end());
        return path;
    }

    std::uint64_t stint_;  // The nodes between two pulses. Conflicts take longer on longer lines.
    Crew& crew_;
    std::function<void(std::uint64_t nodes)> count_;
    bool first_;
    std::atomic<bool> over_ = false;
};

/// What both kinds of expander walk from.
class WalkingExpander : public Expander {
public:
    WalkingExpander(const Board& board, const Board& goal, Prunings& prunings)
        : grid_(goal),
          tiles_(homes_of(board, goal)),
          prunings_(prunings),
          estimate_(std::max(ConflictEstimate(grid_).start(tiles_.data()), grid_.with_way_to_work(tiles_))) {}

    int estimate() override { return estimate_; }

protected:
    /// Only its own nodes earn it the pruning.
    [[nodiscard]] BoundedWalk walk(int bound) const {
        constexpr std::uint64_t price = 32768;
        return {grid_, prunings_.of(grid_.shape, spent_ >= price ? 10 : 2), tiles_, bound};
    }

    SearchGrid grid_;
    WideTiles tiles_;
    Prunings& prunings_;
    int estimate_;
    std::atomic<std::uint64_t> spent_ = 0;
};

class SharedExpander final : public WalkingExpander {
public:
    SharedExpander(const Board& board, const Board& goal, const Means& means)
        : WalkingExpander(board, goal, means.prunings), means_(means) {}

    Pass run(Aim aim, std::uint64_t /*last_pass*/) override {
        const std::uint64_t before = spent_;
        const auto count = [&](std::uint64_t nodes) {
            spent_ += nodes;
            means_.report(nodes);
        };
        return {SharedPass(grid_, means_.crew, count, aim.first).run(walk(aim.bound)), spent_ - before};
    }

private:
    const Means& means_;
};

class BriefExpander final : public WalkingExpander {
public:
    BriefExpander(const Board& board, const Board& goal, Prunings& prunings, std::uint64_t nodes, GoOn go_on)
        : WalkingExpander(board, goal, prunings), most_(nodes), go_on_(std::move(go_on)) {}

    Pass run(Aim aim, std::uint64_t /*last_pass*/) override {
        if (spent_ >= most_) return {.is_cut_short = true};
        BoundedWalk own = walk(aim.bound);
        while (!own.ended() && spent_ < most_ && go_on_(0)) {
            spent_ += own.advance(std::min<std::uint64_t>(most_ - spent_, 4096));
        }
        return {.moves = own.arrived() ? std::optional(own.path()) : std::nullopt,
                .is_cut_short = !own.ended()};
    }

private:
    std::uint64_t most_;
    GoOn go_on_;
};

/// The fewest moves along one axis. A move takes at most one tile over each line between two rows or columns,
/// and no tile over more than one.
class Crossings {
public:
    explicit Crossings(int side) : lines_(side - 1) {}

    void add(int from, int home) {
        for (int line = std::min(from, home); line < std::max(from, home); ++line) {
            ++lines_[line][from < home ? 1 : 0];
        }
        ++far_[from < home ? 1 : 0][std::abs(home - from)];
    }

    /// One tile steps from a place to the next.
    void step(int from, int to, int home) {
        --far_[from < home ? 1 : 0][std::abs(home - from)];
        ++far_[to < home ? 1 : 0][std::abs(home - to)];
        const int line = std::min(from, to);
        lines_[line][home > line ? 1 : 0] += std::abs(home - to) - std::abs(home - from);
    }

    [[nodiscard]] int moves() const {
        int total = 0;
        for (const int way : {0, 1}) {
            int most = 0;
            for (int line = 0; line < std::ssize(lines_); ++line) {
                most = std::max({most, lines_[line][way], far_[way][line + 1] > 0 ? line + 1 : 0});
            }
            total += most;
        }
        return total;
    }

private:
    std::vector<std::array<int, 2>> lines_;           // The tiles that must cross each, either way.
    std::array<std::array<int, max_side>, 2> far_{};  // Those that must go so far.
};

/// For the multi-tile metric, with a bound that needs no table.
class PushSearch final : public Expander {
public:
    PushSearch(const Board& board, const Board& goal, std::uint64_t nodes)
        : shape_(board.shape()),
          homes_(homes_of(board, goal)),
          blank_(board.blank()),
          across_(shape_.columns),
          down_(shape_.rows),
          nodes_(static_cast<std::int64_t>(nodes * 8 / (shape_.rows + shape_.columns))) {
        for (int cell = 0; cell < shape_.cells(); ++cell) {
            if (cell == blank_) continue;
            across_.add(cell % shape_.columns, homes_[cell] % shape_.columns);
            down_.add(cell / shape_.columns, homes_[cell] / shape_.columns);
        }
    }

    /// The axes take turns.
    int estimate() override {
        const int across = across_.moves();
        const int down = down_.moves();
        return std::max(across + down, 2 * std::max(across, down) - 1);
    }

    Pass run(Aim aim, std::uint64_t /*last_pass*/) override {
        if (aim.bound <= deepest && descend(aim.bound)) return {path_};
        return {.is_cut_short = aim.bound > deepest || nodes_ <= 0};
    }

private:
    /// No search this short gets farther, and the stack stays small.
    static constexpr int deepest = 200;

    void step(Move move, int to) {
        const int home = homes_[to];
        const int columns = shape_.columns;
        if (is_vertical(move)) down_.step(to / columns, blank_ / columns, home / columns);
        if (!is_vertical(move)) across_.step(to % columns, blank_ % columns, home % columns);
        std::swap(homes_[std::exchange(blank_, to)], homes_[to]);
    }

    bool descend(int left) {
        const int needed = estimate();
        if (needed == 0 || needed > left || --nodes_ <= 0) return needed == 0;
        for (const Move move : all_moves) {  // NOLINT(*-use-anyofallof): each turn makes and undoes moves.
            if (!path_.empty() && !may_follow(path_.back(), move, Metric::Multi)) continue;
            const std::size_t size = path_.size();
            while (const auto to = nodes_-- > 0 ? neighbour(shape_, blank_, move) : std::nullopt) {
                step(move, *to);
                path_.push_back(move);
                if (descend(left - 1)) return true;
            }
            for (; path_.size() > size; path_.pop_back()) {
                step(move, *neighbour(shape_, blank_, opposite(move)));
            }
        }
        return false;
    }

    Shape shape_;
    WideTiles homes_;
    int blank_;
    Crossings across_;
    Crossings down_;
    std::int64_t nodes_;
    Path path_;
};

}  // namespace

std::unique_ptr<Expander> expand_by_conflicts(const Board& board, const Board& goal, const Means& means) {
    return std::make_unique<SharedExpander>(board, goal, means);
}

std::unique_ptr<Expander> expand_briefly(const Board& board, const Board& goal, Prunings& prunings,
                                         std::uint64_t nodes, GoOn go_on) {
    return std::make_unique<BriefExpander>(board, goal, prunings, nodes, std::move(go_on));
}

std::unique_ptr<Expander> expand_pushes_briefly(const Board& board, const Board& goal, std::uint64_t nodes) {
    return std::make_unique<PushSearch>(board, goal, nodes);
}

}  // namespace tilebase::detail
