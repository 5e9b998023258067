#include "query/search/heuristic.hpp"

#include "generator/generator.hpp"
#include "query/search/walk.hpp"

namespace tilebase::detail {
namespace {

/// About as many nodes as take the time of making these patterns, after those of the size before.
std::uint64_t price_of(Shape shape, PatternSize size, PatternSize before) {
    const auto count = [&](PatternSize one) {
        return std::max<std::uint64_t>(one.patterns, (shape.cells() - 2) / one.tiles + 1);
    };
    std::uint64_t sets = 1;
    for (int i = 0; i < size.tiles; ++i) sets = sets * (shape.cells() - i) / (i + 1);
    const std::uint64_t patterns = count(size) - (before.tiles == size.tiles ? count(before) : 0);
    // The first come early, since they gain the most.
    return patterns * sets * (before.tiles == 0 ? 1 : factorial[size.tiles] / 4);
}

/// Chooses the expander for each pass of one board.
class Searcher final : public Expander {
public:
    Searcher(Board board, Board goal, Heuristics* heuristics, Means means, Clock& clock, int threads)
        : ends_{std::move(board), std::move(goal)},
          heuristics_(heuristics),
          means_(std::move(means)),
          threads_(threads) {
        means_.report = [this, &clock](std::uint64_t nodes) {
            if (heuristics_ != nullptr) heuristics_->pay(nodes);
            clock.report(bound_, nodes);
            made_ += nodes;
            if (made_ > long_pass_ && heuristics_ != nullptr && heuristics_->outdates(heuristic_)) {
                throw Outdated();
            }
        };
    }

    void prepare(std::uint64_t last_pass, const Pulse& pulse) override {
        const Heuristics::Held best =
            heuristics_ != nullptr ? heuristics_->best(last_pass, threads_, pulse) : nullptr;
        if (best && best != heuristic_) {
            expanders_ = {};
            heuristic_ = best;
            end_ = 0;
        }
        // So that it is made off the clock.
        if (has_patterns()) static_cast<void>(heuristic_->pruning(means_.prunings));
    }

    int estimate() override { return forward().estimate(); }

    Pass run(Aim aim, std::uint64_t last_pass) override {
        bound_ = aim.bound;
        made_ = 0;
        try {
            const bool is_long = has_patterns() && (end_ == 1 || last_pass >= long_pass_);
            if (!is_long || (aim.first && aim.last)) return forward().run(aim, last_pass);
            // Whether there is any solution is found far sooner than which is the first.
            Pass any = expanders_[end_]->follow_leads(aim.bound);
            if (!any.moves && is_met_by_beam(last_pass)) any = {Path()};
            if (!any.moves) {
                choose_end(last_pass);
                any = expanders_[end_]->run({aim.bound, false, aim.last}, last_pass);
            }
            return any.moves && aim.first ? forward().run({aim.bound, true, true}, last_pass) : any;
        } catch (const Outdated&) {
            return {.nodes = std::max<std::uint64_t>(last_pass, made_), .is_void = true};
        }
    }

private:
    struct Outdated : std::exception {};

    [[nodiscard]] bool has_patterns() const { return heuristic_ && heuristic_->head().patterns() != nullptr; }

    Expander& forward() {
        if (expanders_[0]) return *expanders_[0];
        const auto& [board, goal] = ends_;
        expanders_[0] = !heuristic_      ? expand_by_conflicts(board, goal, means_)
                        : has_patterns() ? expand_by_patterns(*heuristic_, board, goal, means_)
                                         : expand_by_axes(*heuristic_, board, goal, means_);
        return *expanders_[0];
    }

    /// Any solution within the bound spares the last pass, which is the largest. A level of the quick solver
    /// is tried once it takes a small part of the next pass. On a compact board the leads do as well.
    bool is_met_by_beam(std::uint64_t last_pass) {
        constexpr std::array<std::uint64_t, 3> prices{400'000, 5'000'000, 800'000'000};
        const int level = 1 + static_cast<int>(std::ranges::upper_bound(prices, last_pass) - prices.begin());
        if (level > level_ && at_most_ > bound_ && !ends_[0].is_compact()) {
            const GoOn go_on = [&](std::uint64_t) {
                means_.report(0);
                return true;
            };
            at_most_ = std::min(at_most_, means_.beams(level, bound_, go_on));
            level_ = level;
        }
        return at_most_ <= bound_;
    }

    /// The end whose tree is smaller, and the views for it. The samples take a twentieth of the pass.
    void choose_end(std::uint64_t last_pass) {
        const auto width = static_cast<std::size_t>(std::clamp<std::uint64_t>(last_pass / 1000, 200, 10'000));
        std::array<ViewChoice, 2> choices;
        const std::size_t ends = heuristic_->head().serves(ends_[0]) ? 2 : 1;
        means_.crew.share(ends, [&](std::size_t end) {
            choices[end] = sample_views(*heuristic_, ends_[end], ends_[1 - end], bound_, width, means_);
        });
        end_ = ends == 2 && choices[1].nodes < choices[0].nodes ? 1 : 0;
        for (std::size_t end = 0; end < ends; ++end) {
            expanders_[end] =
                expand_by_patterns(*heuristic_, ends_[end], ends_[1 - end], means_, choices[end].views);
        }
    }

    std::array<Board, 2> ends_;
    /// After so many nodes, a choice of the end, the views or the tables pays. A compact board has few to
    /// choose from.
    std::uint64_t long_pass_ = ends_[0].is_compact() ? 2'000'000 : 200'000;
    Heuristics* heuristics_;
    Means means_;
    int threads_;
    Heuristics::Held heuristic_;
    std::array<std::unique_ptr<Expander>, 2> expanders_;  // From the board, and from the goal.
    std::size_t end_ = 0;
    int bound_ = 0;
    int level_ = 1;                        // Of the last beams,
    int at_most_ = no_bound;               // and the shortest solution of any.
    std::atomic<std::uint64_t> made_ = 0;  // At this bound.
};

}  // namespace

Heuristics::Heuristics(const Board& goal, Metric metric, const TableFile* file,
                       const std::function<void(std::size_t)>& making) {
    const Shape shape = goal.shape();
    // A compact board takes its file or its smallest patterns at once. Before a large one's file, those do.
    const bool has_free_table = shape.is_compact();
    const std::vector<PatternSize> sizes =
        metric == Metric::Single ? pattern_sizes(shape) : std::vector<PatternSize>();
    for (PatternSize before{}; const PatternSize size : sizes) {
        if (offers_.empty() ? has_free_table && file != nullptr : has_free_table || file != nullptr) break;
        // A browser has no room for more.
        if (sizeof(void*) < 8 && size.patterns > 0 && size.tiles > 5) break;
        const auto make = [=](Crew& crew, const TableProgress& progress, const Held& last) {
            Patterns patterns = choose_patterns(goal, size);
            making(patterns.size());
            return std::make_shared<Heuristic>(
                search_patterns(goal, std::move(patterns), crew, progress, last ? last->made() : nullptr));
        };
        offers_.push_back({has_free_table ? 0 : price_of(shape, size, std::exchange(before, size)), make});
    }
    if (file != nullptr) {
        const auto read = [file](Crew& crew, const TableProgress&, const Held&) {
            return std::make_shared<Heuristic>(*file, crew.size());
        };
        offers_.push_back({has_free_table ? 0 : file->file_size() / 128, read});
    }
    for (const AxisSize size : {AxisSize::Tiny, AxisSize::Small, AxisSize::Medium}) {
        if (metric == Metric::Single || file != nullptr) break;
        // An entry takes about as long to make as two nodes. Whoever has needed a quarter of that is likely
        // to need the rest.
        std::uint64_t entries = 0;
        for (const Colouring& colouring : colourings(goal, size)) entries += colouring.entries();
        const auto make = [=](Crew& crew, const TableProgress& progress, const Held&) {
            return std::make_shared<Heuristic>(search_axes(goal, colourings(goal, size), crew, progress));
        };
        offers_.push_back({size == AxisSize::Tiny ? 0 : entries / 2, make});
    }
}

Heuristics::Held Heuristics::held() {
    const std::lock_guard lock(holding_);
    return held_;
}

bool Heuristics::outdates(const Held& held) {
    const Held best = this->held();
    return is_due(next_) || (best && best != held);
}

Heuristics::Held Heuristics::best(std::uint64_t last_pass, int threads, const Pulse& pulse) {
    constexpr std::uint64_t long_pass = 1024;
    std::size_t offer = next_;
    if (!is_due(offer) || (last_pass < long_pass && offers_[offer].price > 0)) return held();
    const std::lock_guard making(making_);
    offer = next_;
    if (!is_due(offer)) return held();  // Another thread has made it.
    // One that has been earned on top of this one takes its place.
    for (std::uint64_t price = offers_[offer].price;
         offer + 1 < offers_.size() && (price += offers_[offer + 1].price) <= saved_;) {
        ++offer;
    }
    try {
        pulse();  // Choosing the patterns takes milliseconds, and cannot be stopped.
        Crew crew(thread_count(threads));
        Held made = offers_[offer].make(
            crew, [&](std::string_view, auto, auto) { pulse(); }, held());
        const std::lock_guard lock(holding_);
        held_ = std::move(made);
        next_ = offer + 1;
        saved_ = 0;
    } catch (const std::bad_alloc&) {
        saved_ = 0;  // What fails must be earned again, or it could take every board's time.
        if (offers_[offer].price == 0) throw;  // Without any other, the search is only slower.
    } catch (const Stopped&) {
        saved_ = 0;
        throw;
    }
    return held();
}

void Heuristics::forget() {
    const std::lock_guard lock(holding_);
    held_ = nullptr;
    next_ = 0;
}

std::unique_ptr<Expander> expand(const Board& board, const Board& goal, Heuristics* heuristics, Means means,
                                 Clock& clock, int threads) {
    return std::make_unique<Searcher>(board, goal, heuristics, std::move(means), clock, threads);
}

}  // namespace tilebase::detail
