#include "query/search/large_search.hpp"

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

/// What both kinds of expander walk from.
class WalkingExpander : public Expander {
public:
    WalkingExpander(const Board& board, const Board& goal, LargeHeuristics& heuristics)
        : grid_(goal),
          tiles_(homes_of(board, goal)),
          heuristics_(heuristics),
          estimate_(conflicts().start(tiles_.data())) {}

    int estimate() override { return estimate_; }

protected:
    [[nodiscard]] ConflictEstimate conflicts() const { return ConflictEstimate(grid_); }
    template <class Estimate>
    [[nodiscard]] BoundedWalk<Estimate> walk(Estimate estimate, int bound) const {
        return {grid_, pruning_.get(), std::move(estimate), tiles_, bound};
    }

    SearchGrid grid_;
    WideTiles tiles_;
    LargeHeuristics& heuristics_;
    std::shared_ptr<const DuplicatePruning> pruning_;
    int estimate_;
};

class LargeExpander final : public WalkingExpander {
public:
    LargeExpander(const Board& board, const Board& goal, LargeHeuristics& heuristics, const Means& means)
        : WalkingExpander(board, goal, heuristics), earned_(heuristics.patterns(grid_)), means_(means) {}

    void prepare(std::uint64_t last_pass, const Pulse& pulse) override {
        pruning_ = heuristics_.pruning.best(last_pass, 1, pulse);
        patterns_ = earned_.best(last_pass, means_.threads, pulse);
    }

    Pass run(Aim aim, std::uint64_t /*last_pass*/) override {
        std::atomic<std::uint64_t> made = 0;
        const auto count = [&](std::uint64_t nodes) {
            made += nodes;
            heuristics_.pruning.pay(nodes);
            earned_.pay(nodes);
            means_.clock.report(aim.bound, nodes);
        };
        SharedPass pass(grid_, means_.crew, count, aim.first);
        auto path = patterns_ ? pass.run(walk(PatternEstimate(*patterns_), aim.bound))
                              : pass.run(walk(conflicts(), aim.bound));
        return {std::move(path), made};
    }

private:
    Earned<LargePatterns>& earned_;
    std::shared_ptr<const LargePatterns> patterns_;
    Means means_;
};

class BriefExpander final : public WalkingExpander {
public:
    BriefExpander(const Board& board, const Board& goal, LargeHeuristics& heuristics, std::uint64_t nodes,
                  GoOn go_on)
        : WalkingExpander(board, goal, heuristics), most_(nodes), go_on_(std::move(go_on)) {}

    /// Only its own nodes earn it the pruning.
    void prepare(std::uint64_t /*last_pass*/, const Pulse& pulse) override {
        if (pruning_ || spent_ < LargeHeuristics::pruning_price || spent_ >= most_) return;
        heuristics_.pruning.pay(spent_);
        pruning_ = heuristics_.pruning.best(spent_, 1, pulse);
        if (!pruning_) throw std::bad_alloc();
    }

    Pass run(Aim aim, std::uint64_t /*last_pass*/) override {
        if (spent_ >= most_) return {.is_cut_short = true};
        auto own = walk(conflicts(), aim.bound);
        while (!own.ended() && spent_ < most_ && go_on_(0))
            spent_ += own.advance(std::min<std::uint64_t>(most_ - spent_, 4096));
        return {.moves = own.arrived() ? std::optional(own.path()) : std::nullopt,
                .is_cut_short = !own.ended()};
    }

private:
    std::uint64_t most_;
    std::uint64_t spent_ = 0;
    GoOn go_on_;
};

}  // namespace

LargeHeuristics::LargeHeuristics()
    : pruning({{pruning_price, [](Crew&, const Pulse&) {
                    return std::make_shared<DuplicatePruning>(Shape{max_side, max_side});
                }}}) {}

Earned<LargePatterns>& LargeHeuristics::patterns(const SearchGrid& grid) {
    const bool has_patterns = grid.shape.cells() <= LargePatterns::most_cells;
    const Key key = has_patterns ? Key{grid.shape.rows, grid.shape.columns, grid.home} : Key{};
    const std::lock_guard lock(mutex_);
    if (const auto shelf = shelves_.find(key); shelf != shelves_.end()) return shelf->second.patterns;
    std::vector<Earned<LargePatterns>::Offer> offers;
    for (int tiles = LargePatterns::fewest_tiles; has_patterns && tiles <= LargePatterns::most_tiles;
         ++tiles) {
        const std::uint64_t bytes = LargePatterns::bytes_for(grid, tiles);
        if (bytes > most_bytes) break;
        // A byte takes about as long to make as a node. Small tables come sooner, as nobody notices that
        // wait.
        offers.push_back({bytes < (8U << 20) ? bytes / 16 : bytes, [=, this](Crew& crew, const Pulse& pulse) {
                              auto made = std::make_shared<LargePatterns>(grid, tiles, crew, pulse);
                              make_room(key, bytes);
                              return made;
                          }});
    }
    return shelves_.try_emplace(key, std::move(offers)).first->second.patterns;
}

void LargeHeuristics::make_room(const Key& key, std::uint64_t bytes) {
    const std::lock_guard lock(mutex_);
    shelves_.at(key).bytes = bytes;
    for (auto& [other, shelf] : shelves_) {
        if (other == key) continue;
        if (bytes + shelf.bytes > most_bytes) {
            shelf.patterns.forget();
            shelf.bytes = 0;
        }
        bytes += shelf.bytes;
    }
}

std::unique_ptr<Expander> expand_large(const Board& board, const Board& goal, LargeHeuristics& heuristics,
                                       const Means& means) {
    return std::make_unique<LargeExpander>(board, goal, heuristics, means);
}

std::unique_ptr<Expander> expand_briefly(const Board& board, const Board& goal, LargeHeuristics& heuristics,
                                         std::uint64_t nodes, GoOn go_on) {
    return std::make_unique<BriefExpander>(board, goal, heuristics, nodes, std::move(go_on));
}

}  // namespace tilebase::detail
