#include "query/sample/sample.hpp"

#include <numeric>
#include <random>
#include <set>

#include "core/moves.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

/// Random walks seldom get much farther from the goal than a random 4x4 is.
constexpr int deepest_walk = 60;
/// Above 16 cells, the searches that measure a walk set the limit.
constexpr int deepest_large_walk = 50;
/// The same as the first, in the multi-tile metric.
constexpr int deepest_multi_walk = 38;

/// SplitMix64.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(mix(seed)) {}

    static constexpr std::uint64_t mix(std::uint64_t x) {
        x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
        x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
        return x ^ (x >> 31);
    }

    std::uint64_t operator()() { return mix(state_ += 0x9E3779B97F4A7C15); }

private:
    std::uint64_t state_;
};

/// The selection's seed, or a fresh one.
std::uint64_t seed_of(const Selection& selection) {
    if (selection.seed) return *selection.seed;
    std::random_device device;
    return std::uint64_t{device()} << 32 | device();
}

void require_sound(const Selection& selection) {
    if (selection.least_depth < 0 || selection.least_depth > selection.most_depth) {
        throw Error(formatted("no depth is from {} to {}", selection.least_depth, selection.most_depth));
    }
    if (selection.unsolvable && (selection.per_depth || selection.least_depth != 0 ||
                                 selection.most_depth != Selection().most_depth)) {
        throw Error("an unsolvable puzzle has no depth");
    }
}

/// The part of a selection `per_depth` that is at one depth.
Selection at_depth(Selection selection, int depth) {
    selection.least_depth = selection.most_depth = depth;
    if (selection.seed) selection.seed = Random::mix(*selection.seed) + depth;
    return selection;
}

void require_enough(std::uint64_t count, std::uint64_t size) {
    if (count > size) {
        throw Error(formatted("cannot draw {}: there are {} of that kind", counted(count, "puzzle"), size));
    }
}

/// Swapping two tiles pairs each solvable board with one unsolvable board.
Board with_other_parity(const Board& board) {
    return board.blank() < 2 ? board.swapped(2, 3) : board.swapped(0, 1);
}

/// The selected puzzles of an exact table, numbered from 0.
class Population {
public:
    Population(const Lookup& lookup, const Selection& selection, int threads)
        : lookup_(lookup), selection_(selection), size_(state_count(lookup.goal().shape())) {
        if (selection.least_depth == 0 && selection.most_depth >= lookup.deepest()) return;
        distances_ = lookup.all(threads);
        size_ = 0;
        for (std::size_t first = 0; first < distances_.size(); first += block_size) {
            selected_before_.push_back(size_);
            size_ += count_selected(first, block_size);
        }
    }

    [[nodiscard]] std::uint32_t size() const { return size_; }
    Board operator[](std::uint32_t index) const {
        const Board board = lookup_.unrank(rank_of(index));
        return selection_.unsolvable ? with_other_parity(board) : board;
    }

private:
    static constexpr std::size_t block_size = 1024;

    [[nodiscard]] std::uint32_t count_selected(std::size_t first, std::size_t size) const {
        const auto least = static_cast<std::uint8_t>(std::min(selection_.least_depth, depth_limit));
        const auto spread = static_cast<std::uint8_t>(std::min(selection_.most_depth, depth_limit) - least);
        std::uint16_t count = 0;
        for (const Depth distance : distances_.subspan(first, std::min(size, distances_.size() - first))) {
            if (static_cast<std::uint8_t>(distance - least) <= spread) ++count;
        }
        return count;
    }

    [[nodiscard]] Rank rank_of(std::uint32_t index) const {
        if (distances_.empty()) return index;
        const auto block = std::ranges::upper_bound(selected_before_, index) - 1;
        std::size_t rank = (block - selected_before_.begin()) * block_size;
        index -= *block;
        for (std::size_t half = block_size / 2; half > 0; half /= 2) {
            const std::uint32_t count = count_selected(rank, half);
            if (index < count) continue;
            index -= count;
            rank += half;
        }
        return static_cast<Rank>(rank);
    }

    Lookup lookup_;
    Selection selection_;
    std::uint32_t size_;
    // Both are empty if every depth is selected.
    std::span<const Depth> distances_;
    std::vector<std::uint32_t> selected_before_;  // For each block of ranks.
};

void draw_from(const Lookup& lookup, const Selection& selection, int threads,
               const std::function<void(const Board&)>& visit) {
    const Population population(lookup, selection, threads);
    std::uint64_t count = selection.count.value_or(population.size());
    if (selection.per_depth) count = std::min<std::uint64_t>(count, population.size());
    require_enough(count, population.size());
    const Shuffle shuffle(population.size(), seed_of(selection));
    const bool shuffled = selection.count || selection.seed;
    for (std::uint32_t i = 0; i < count; ++i) {
        visit(population[shuffled ? static_cast<std::uint32_t>(shuffle[i]) : i]);
    }
}

/// A board is a choice among `cells` for the blank, then among each number down to 3 for a tile. As in a
/// table's ranks, that stands for two orders, of which one can reach the goal.
template <class Choose>
Board solvable_board(const Board& goal, const Choose& choose) {
    const int cells = goal.shape().cells();
    WideTiles tiles(cells);
    std::iota(tiles.begin(), tiles.end(), 0);
    const int blank = choose(cells);
    for (int cell = cells - 1; cell > 2; --cell) std::swap(tiles[cell], tiles[1 + choose(cell)]);
    const Board board = Board::unchecked(goal.shape(), tiles);
    const Board other = board.swapped(1, 2).swapped(0, blank);
    return solvable(other, goal) ? other : board.swapped(0, blank);
}

/// The first choices, as many as fit, are the digits of a shuffled number. So the boards differ, and none
/// need be kept.
void sample_evenly(const Board& goal, const Selection& selection,
                   const std::function<void(const Board&)>& visit) {
    std::uint64_t size = 1;
    int free_choices = goal.shape().cells();  // From this one down, they are left to chance.
    while (free_choices > 2 && size < (std::uint64_t{1} << 63) / free_choices) size *= free_choices--;
    require_enough(*selection.count, size);
    const std::uint64_t seed = seed_of(selection);
    const Shuffle shuffle(size, seed);
    Random random(~seed);

    for (std::uint64_t i = 0; i < *selection.count; ++i) {
        std::uint64_t number = shuffle[i];
        const Board board = solvable_board(goal, [&](int choices) {
            return static_cast<int>(
                (choices > free_choices ? std::exchange(number, number / choices) : random()) % choices);
        });
        visit(selection.unsolvable ? with_other_parity(board) : board);
    }
}

/// Walks as many moves as are still missing, which cannot overshoot, and measures again.
std::optional<Board> walk(const Tablebase& tables, const Board& goal, int depth, Random& random) {
    constexpr int most_rounds = 1000;
    Board board = goal;
    std::optional<Move> last;
    for (int round = 0, distance = 0; round < most_rounds; ++round) {
        if (distance == depth) return board;
        for (int steps = depth - distance; steps > 0;) {
            const Move move = all_moves[random() % all_moves.size()];
            auto next = last && !may_follow(*last, move, tables.metric()) ? std::nullopt : board.moved(move);
            if (!next) continue;
            // Each length of a slide is as likely as any other.
            Board chosen = *next;
            for (int count = 2; count <= reach_of(tables.metric()) && (next = next->moved(move)); ++count) {
                if (random() % count == 0) chosen = *next;
            }
            board = chosen;
            last = move;
            --steps;
        }
        distance = *tables.distance(board, goal);
    }
    return std::nullopt;
}

void sample_walks(const Tablebase& tables, const Board& goal, const Selection& selection,
                  const std::function<void(const Board&)>& visit) {
    const std::uint64_t count = *selection.count;
    Random seeds(seed_of(selection));
    std::set<WideTiles> seen;
    // The last of N boards takes about N walks to find.
    for (std::uint64_t in_vain = 0; seen.size() < count;) {
        std::vector<Random> randoms;
        while (randoms.size() < std::min<std::uint64_t>(count - seen.size(), 256)) {
            randoms.emplace_back(seeds());
        }
        std::vector<std::optional<Board>> ends(randoms.size());
        tables.for_each(ends.size(), [&](std::size_t i, const Tablebase& shared) {
            const auto depth =
                static_cast<int>(randoms[i]() % (selection.most_depth - selection.least_depth + 1));
            ends[i] = walk(shared, goal, selection.least_depth + depth, randoms[i]);
        });
        for (const std::optional<Board>& end : ends) {
            const bool fresh = end && seen.insert(wide_tiles(*end)).second;
            if (fresh) visit(*end);
            in_vain = fresh ? 0 : in_vain + (end ? 1 : 100);
            if (in_vain < 1000 + 100 * seen.size()) continue;
            if (selection.per_depth) return;
            throw Error(formatted("cannot draw {}: random walks found only {} of that kind",
                                  counted(count, "puzzle"), seen.size()));
        }
    }
}

}  // namespace

Shuffle::Shuffle(std::uint64_t size, std::uint64_t seed) : size_(size) {
    Random random(seed);
    for (Round& round : rounds_) {
        round.sum = random() % std::max<std::uint64_t>(size, 1);
        round.key = random();
    }
}

std::uint64_t Shuffle::operator[](std::uint64_t position) const {
    std::uint64_t x = position;
    for (const auto& [sum, key] : rounds_) {
        const std::uint64_t partner = sum - x + (sum < x ? size_ : 0);
        x += (partner - x) * (Random::mix(key + std::max(x, partner)) >> 63);
    }
    return x;
}

void sample_table(const Lookup& lookup, const Selection& selection, int threads,
                  const std::function<void(const Board&)>& visit) {
    require_sound(selection);
    if (!selection.per_depth) return draw_from(lookup, selection, threads, visit);
    const int deepest = std::min(selection.most_depth, lookup.deepest());
    for (int depth = selection.least_depth; depth <= deepest; ++depth) {
        draw_from(lookup, at_depth(selection, depth), threads, visit);
    }
}

void sample_without_table(const Tablebase& tables, const Board& goal, const Selection& selection,
                          const std::function<void(const Board&)>& visit) {
    require_sound(selection);
    const std::string shape = to_string(goal.shape());
    if (!selection.count) throw Error(formatted("there are too many {} boards to draw them all", shape));
    if (selection.least_depth == 0 && selection.most_depth == Selection().most_depth &&
        !selection.per_depth) {
        return sample_evenly(goal, selection, visit);
    }
    if (const int deepest = tables.metric() == Metric::Multi ? deepest_multi_walk
                            : goal.shape().is_compact()      ? deepest_walk
                                                             : deepest_large_walk;
        selection.most_depth > deepest) {
        throw Error(formatted("{} boards are drawn at depths of up to {}", shape, deepest));
    }
    if (!selection.per_depth) return sample_walks(tables, goal, selection, visit);
    for (int depth = selection.least_depth; depth <= selection.most_depth; ++depth) {
        sample_walks(tables, goal, at_depth(selection, depth), visit);
    }
}

}  // namespace tilebase::detail
