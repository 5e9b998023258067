#include "query/search/large_search.hpp"

#include <limits>

#include "query/search/large_conflicts.hpp"
#include "query/search/large_walk.hpp"

namespace tilebase::detail {
namespace {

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

    template <class Estimate>
    std::optional<Path> run(BoundedWalk<Estimate> walk) {
        return finish(walk, nullptr, 0);
    }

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

    template <class Estimate>
    std::optional<Path> finish(BoundedWalk<Estimate>& walk, const Place* place, int cuts) {
        for (std::uint64_t made = 0; !walk.ended() && matters(place);) {
            if (made >= worth_cutting && cuts < most_cuts) return share(walk, place, cuts + 1);
            const std::uint64_t nodes = walk.advance(stint_);
            made += nodes;
            count_(nodes);
        }
        if (walk.arrived() && !first_) over_ = true;
        return walk.arrived() ? std::optional(walk.path()) : std::nullopt;
    }

    template <class Estimate>
    std::optional<Path> share(const BoundedWalk<Estimate>& walk, const Place* place, int cuts) {
        const auto branches = walk.branches();
        std::vector<Path> rests(branches.size());
        std::atomic<std::size_t> found = branches.size();
        crew_.share(branches.size(), [&](std::size_t branch) {
            const Place own{place, branch, found};
            if (!matters(&own)) return;
            try {
                BoundedWalk<Estimate> part = walk.into(branches[branch]);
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

}  // namespace

LargeSearch::LargeSearch(const LargeBoard& goal, LargeGuides& guides, Crew& crew, Clock& clock)
    : goal_(goal), grid_(goal), guides_(guides), crew_(crew), clock_(clock) {}

std::optional<Path> LargeSearch::find(const LargeBoard& board, int least, int most, bool first) {
    const std::vector<LargeTile> tiles = homes_of(board, goal_);
    const ConflictEstimate conflicts(grid_);
    int bound = conflicts.start(tiles.data());
    if (bound == 0 && most >= 0) return Path();
    std::atomic<std::uint64_t>& made = guides_.nodes(grid_);
    std::atomic<std::uint64_t> own = 0;
    const auto count = [&](std::uint64_t nodes) {
        made += nodes;
        own += nodes;
        clock_.report(std::max(bound, least), nodes);
    };
    // The passes below `least` take a fraction of the time, and earn the guides that the last one needs.
    for (; bound <= most; bound += 2) {
        const auto patterns = guides_.patterns(own >= LargeGuides::long_search, grid_, crew_,
                                               [&] { clock_.ask(std::max(bound, least), 0); });
        const Detours* detours = made >= LargeGuides::worth_detours ? &guides_.detours() : nullptr;
        SharedPass pass(grid_, crew_, count, first);
        auto path = clock_.run([&] {
            return patterns ? pass.run(BoundedWalk(grid_, detours, PatternEstimate(*patterns), tiles, bound))
                            : pass.run(BoundedWalk(grid_, detours, conflicts, tiles, bound));
        });
        if (path) return path;
    }
    return std::nullopt;
}

int LargeSearch::distance(const LargeBoard& board) {
    return static_cast<int>(find(board, 0, std::numeric_limits<int>::max(), false)->size());
}

Path LargeSearch::first_path(const LargeBoard& board) {
    return *find(board, 0, std::numeric_limits<int>::max(), true);
}

std::optional<Path> LargeSearch::first_path_of(const LargeBoard& board, int moves) {
    return find(board, moves, moves, true);
}

bool LargeSearch::needs_only(const LargeBoard& board, int moves) {
    return find(board, 0, moves, false).has_value();
}

Attempt search_briefly(const LargeBoard& board, const LargeBoard& goal, LargeGuides& guides,
                       std::uint64_t nodes, const GoOn& go_on) {
    const SearchGrid grid(goal);
    const std::vector<LargeTile> tiles = homes_of(board, goal);
    const ConflictEstimate conflicts(grid);
    int bound = conflicts.start(tiles.data());
    if (bound == 0) return {0, Path()};
    for (std::uint64_t spent = 0; spent < nodes; bound += 2) {
        BoundedWalk walk(grid, spent >= LargeGuides::worth_detours ? &guides.detours() : nullptr, conflicts,
                         tiles, bound);
        while (!walk.ended() && spent < nodes) {
            spent += walk.advance(std::min<std::uint64_t>(nodes - spent, 4096));
            if (!go_on(0)) nodes = spent;
        }
        if (walk.arrived()) return {bound, walk.path()};
        if (!walk.ended()) break;
    }
    return {bound, std::nullopt};
}

}  // namespace tilebase::detail
