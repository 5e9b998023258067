#include "query/search/large_search.hpp"

#include "core/moves.hpp"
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
        while (!own.ended() && spent_ < most_ && go_on_(0)) {
            spent_ += own.advance(std::min<std::uint64_t>(most_ - spent_, 4096));
        }
        return {.moves = own.arrived() ? std::optional(own.path()) : std::nullopt,
                .is_cut_short = !own.ended()};
    }

private:
    std::uint64_t most_;
    std::uint64_t spent_ = 0;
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

std::unique_ptr<Expander> expand_pushes_briefly(const Board& board, const Board& goal, std::uint64_t nodes) {
    return std::make_unique<PushSearch>(board, goal, nodes);
}

}  // namespace tilebase::detail
