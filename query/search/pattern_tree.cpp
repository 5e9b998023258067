// The tree of a compact board in the single-tile metric, bounded by pattern databases.
#include <bit>
#include <cstring>

#include "core/os/processor.hpp"
#include "core/pattern.hpp"
#include "core/symmetry.hpp"
#include "query/search/passes.hpp"
#include "query/search/pruning.hpp"

namespace tilebase::detail {

namespace {

/// One way in which the tables see a board. A goal whose blank lies on a line of symmetry has two.
struct View {
    View(const Heuristic& heuristic, const Reduction& reduction, const Board& board);

    std::array<PatternTable, most_patterns> tables{};
    std::array<std::uint8_t, compact_cells> cell{};  ///< The tables' cell for each of the board's.
    std::array<Placing, most_patterns> placings{};
    int estimate = 0;
};

/// The bits only tell up from down, so an entry's distance is the number of steps down to the goal.
int steps_down(const Heuristic& heuristic, const PatternTable& table, Placing placing, int blank) {
    const Patterns& patterns = *table.patterns;
    const Pattern& pattern = *table.pattern;
    const Shape shape = patterns.goal().shape();
    const auto around = neighbours(shape);
    const EntryBit goal =
        bit_of(table, placing_of(pattern, pattern.home, 076543210 & ((1U << 3 * pattern.tiles) - 1)),
               patterns.goal().blank());

    EntryBit here = bit_of(table, placing, blank);
    // The distance modulo 4. Its first bit is the parity of the tiles' steps from home.
    int distance = 2 * (*here.byte >> here.shift & 1) +
                   std::popcount(static_cast<CellSet>((placing ^ pattern.home) & dark_cells(shape))) % 2;
    for (int steps = 0; steps < depth_limit; ++steps, distance += 3) {
        if (here.byte == goal.byte && here.shift == goal.shift) return steps;
        struct Step {
            Placing placing;
            int blank;
            EntryBit bit;
        };
        std::array<Step, 2 * compact_cells> next;  // NOLINT(*-member-init): a board has fewer edges.
        std::size_t count = 0;
        const auto cells = static_cast<CellSet>(placing);
        for (unsigned blanks = patterns.region(cells, blank); blanks != 0; blanks &= blanks - 1) {
            for (unsigned tiles = cells & around[std::countr_zero(blanks)]; tiles != 0; tiles &= tiles - 1) {
                const int from = std::countr_zero(tiles);
                const Placing after = with_move(pattern, placing, from, std::countr_zero(blanks));
                next[count] = {after, from, bit_of(table, after, from)};
                __builtin_prefetch(next[count++].bit.byte);
            }
        }
        const auto down = std::find_if(next.begin(), next.begin() + count,
                                       [&](const Step& step) { return !step.bit.is_farther_than(distance); });
        if (down == next.begin() + count) break;
        placing = down->placing;
        blank = down->blank;
        here = down->bit;
    }
    heuristic.fail("a pattern's entries do not lead to the goal");
}

View::View(const Heuristic& heuristic, const Reduction& reduction, const Board& board) {
    const Board& goal = heuristic.head().goal;
    const int cells = goal.shape().cells();
    std::array<int, compact_cells> home_of{};
    for (int at = 0; at < cells; ++at) {
        cell[reduction.source(at)] = static_cast<std::uint8_t>(at);
        home_of[goal[at]] = at;
    }
    const Patterns& patterns = *heuristic.head().patterns();
    for (std::size_t i = 0; const Pattern& pattern : patterns.all()) {
        const PatternTable& table = tables[i] = {&patterns, &pattern, heuristic.bytes() + pattern.offset};
        unsigned held = 0;
        Order3 order = 0;
        for (int at = 0, place = 0; at < cells; ++at) {
            const int home = home_of[reduction.name(board[reduction.source(at)])];
            if ((pattern.home >> home & 1) == 0) continue;
            order |= std::popcount(pattern.home & ((1U << home) - 1)) << 3 * place++;
            held |= 1U << at;
        }
        const Placing placing = placing_of(pattern, held, order);
        const int distance = steps_down(heuristic, table, placing, cell[board.blank()]);
        placings[i++] = placing + distance * one_move;
        estimate += distance;
    }
}

class PatternTree {
public:
    struct alignas(64) Node {
        std::array<std::array<Placing, most_patterns>, 2> placings;  ///< By view.
        std::uint32_t first_moves;                                   ///< Two bits each, the first lowest.
        History history;
        std::array<std::int16_t, 2> slack;  ///< By view: the bound, less the depth and the estimate.
        std::uint8_t blank;
        std::uint8_t depth;
    };

    static constexpr int lead_moves = 28;
    static constexpr int least_bound_with_leads = 38;
    static constexpr int deep_bound = 40;
    static constexpr std::uint64_t nodes_per_share = 1;

    PatternTree(const Heuristic& heuristic, const Board& board, const Board& goal, bool simd);

    [[nodiscard]] int estimate() const { return std::max(views_.front().estimate, views_.back().estimate); }
    [[nodiscard]] std::vector<Node> roots(int bound) const;
    static void renew(std::vector<Node>& leads) {
        for (Node& lead : leads) {
            for (std::int16_t& slack : lead.slack) slack += 2;
        }
        std::ranges::sort(leads, {}, [](const Node& lead) { return lead.slack[0] + lead.slack[1]; });
    }
    std::uint64_t expand_all(std::vector<Node>& nodes) const;
    Explored<Node> explore(std::vector<Node>& stack, Aim aim, int lead_depth, std::uint64_t most) const;
    static Path moves_of(const Node& node, int count) {
        Path path;
        for (int i = 0; i < count; ++i) path.push_back(all_moves[node.first_moves >> 2 * i & 3]);
        return path;
    }

private:
    struct Child;

    template <bool Slides>
    void begin_view(const Node& parent, unsigned move, unsigned view, Child& child) const;
    std::size_t expand(Node* nodes, std::size_t count, std::uint64_t& made) const;

    const DuplicatePruning& pruning_;
    std::vector<View> views_;  // One or two.
    bool simd_;
    std::uint8_t blank_;
    /// By the blank's cell: bit m says whether it can make move m.
    std::array<std::uint8_t, compact_cells> moves_{};
    std::array<int, 4> steps_;
    /// If one view is the other transposed, each move is within a row in one of them: by move, that view.
    std::optional<std::array<std::uint8_t, 4>> sliding_view_;
};

constexpr std::size_t batch = 32;

/// By a set of moves: those moves, a byte each, the last first.
constexpr auto listed_moves = [] {
    std::array<std::array<std::uint8_t, 4>, 16> lists{};
    for (unsigned set = 0; set < lists.size(); ++set) {
        for (int move = 3, count = 0; move >= 0; --move) {
            if ((set >> move & 1) != 0) lists[set][count++] = static_cast<std::uint8_t>(move);
        }
    }
    return lists;
}();

PatternTree::PatternTree(const Heuristic& heuristic, const Board& board, const Board& goal, bool simd)
    : pruning_(heuristic.pruning()),
      simd_(simd),
      blank_(static_cast<std::uint8_t>(board.blank())),
      steps_{board.columns(), -1, 1, -board.columns()} {
    for (int cell = 0; cell < board.shape().cells(); ++cell) {
        for (std::size_t move = 0; move < all_moves.size(); ++move) {
            if (neighbour(board.shape(), cell, all_moves[move])) {
                moves_[cell] |= static_cast<std::uint8_t>(1U << move);
            }
        }
    }
    for (const Reduction& reduction : Reduction::all_between(goal, heuristic.head().goal)) {
        if (views_.size() < 2) views_.emplace_back(heuristic, reduction, board);
    }
    const auto slides = [&](std::size_t view, int step) {
        return std::abs(views_[view].cell[step] - views_[view].cell[0]) == 1;
    };
    if (views_.size() == 2 && slides(0, 1) != slides(1, 1)) {
        const std::uint8_t across = slides(0, 1) ? 0 : 1;
        const std::uint8_t down = 1 - across;
        sliding_view_ = {down, across, across, down};
    }
}

std::vector<PatternTree::Node> PatternTree::roots(int bound) const {
    Node node{.blank = blank_};
    for (std::size_t view = 0; view < views_.size(); ++view) {
        node.placings[view] = views_[view].placings;
        node.slack[view] = static_cast<std::int16_t>(bound - views_[view].estimate);
    }
    return {node};
}

/// What a move changes in one view.
struct PatternTree::Child {
    Placing placing;
    const char* byte;
    std::uint8_t shift;
    std::uint8_t pattern;
    std::uint8_t view;
    std::int16_t slack;

    /// Once the byte has come. Returns whether it can still make the bound.
    bool finish() {
        const int farther = EntryBit{byte, shift}.is_farther_than(distance_in(placing)) ? 1 : 0;
        placing += (2 * farther - 1) * one_move;
        slack = static_cast<std::int16_t>(slack - 2 * farther);
        return slack >= 0;
    }
    void apply(Node& node) const {
        node.placings[view][pattern] = placing;
        node.slack[view] = slack;
    }
};

template <bool Slides>
void PatternTree::begin_view(const Node& parent, unsigned move, unsigned view, Child& child) const {
    const unsigned from = views_[view].cell[parent.blank + steps_[move]];
    const unsigned to = views_[view].cell[parent.blank];
    const auto& placings = parent.placings[view];
    const auto number = static_cast<std::uint8_t>((placings[1] >> from & 1) + 2 * (placings[2] >> from & 1));
    const PatternTable& table = views_[view].tables[number];
    child.placing = Slides ? with_slide(placings[number], from, to)
                           : with_move(*table.pattern, placings[number], from, to);
    const EntryBit bit = bit_of(table, child.placing, from);
    __builtin_prefetch(bit.byte);
    child.byte = bit.byte;
    child.shift = static_cast<std::uint8_t>(bit.shift);
    child.pattern = number;
    child.view = static_cast<std::uint8_t>(view);
    child.slack = parent.slack[view];
}

/// Up to `batch` nodes, with room after them for all their children. Returns the number that are kept.
/// No branch depends on a node, since none could be predicted.
std::size_t PatternTree::expand(Node* nodes, std::size_t count, std::uint64_t& made) const {
    std::array<Node, batch> parents;  // NOLINT(*-member-init)
    std::memcpy(parents.data(), nodes, sizeof parents);
    std::array<std::uint8_t, 4 * batch + 4> jobs;  // A parent's place times 4, plus a move.
    std::size_t children = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Node& parent = nodes[i];
        const unsigned moves =
            moves_[parent.blank] & (pruning_.allowed(parent.history) | (parent.depth == 0 ? 15 : 0));
        const std::uint32_t four =
            std::bit_cast<std::uint32_t>(listed_moves[moves]) + static_cast<std::uint32_t>(i) * 0x04040404;
        std::memcpy(&jobs[children], &four, sizeof four);
        children += std::popcount(moves);
    }
    made += children;

    // The cheaper view comes first, and the other is asked only about the children that it leaves.
    std::array<Child, 4 * batch> firsts;   // NOLINT(*-member-init)
    std::array<Child, 4 * batch> seconds;  // NOLINT(*-member-init)
    for (std::size_t i = 0; sliding_view_ && i < children; ++i) {
        begin_view<true>(parents[jobs[i] / 4], jobs[i] % 4, (*sliding_view_)[jobs[i] % 4], firsts[i]);
    }
    for (std::size_t i = 0; !sliding_view_ && i < children; ++i) {
        begin_view<false>(parents[jobs[i] / 4], jobs[i] % 4, 0, firsts[i]);
    }
    std::array<std::uint8_t, 4 * batch> left;  // NOLINT(*-member-init)
    std::size_t survivors = 0;
    for (std::size_t i = 0; i < children; ++i) {
        left[survivors] = static_cast<std::uint8_t>(i);
        survivors += firsts[i].finish() ? 1 : 0;
    }
    const bool two = views_.size() == 2;
    for (std::size_t k = 0; two && k < survivors; ++k) {
        const std::size_t i = left[k];
        begin_view<false>(parents[jobs[i] / 4], jobs[i] % 4, 1 - firsts[i].view, seconds[k]);
    }

    std::size_t kept = 0;
    for (std::size_t k = 0; k < survivors; ++k) {
        const std::size_t i = left[k];
        const Node& parent = parents[jobs[i] / 4];
        const unsigned move = jobs[i] % 4;
        Node& child = nodes[kept];
        child.placings = parent.placings;
        firsts[i].apply(child);
        const bool survives = !two || seconds[k].finish();
        if (two) seconds[k].apply(child);
        child.first_moves = parent.first_moves |
                            static_cast<std::uint32_t>(std::uint64_t{move}
                                                       << 2 * std::min<int>(parent.depth, remembered_moves));
        child.history = parent.depth == 0 ? DuplicatePruning::only(move) : parent.history << 2 | move;
        child.blank = static_cast<std::uint8_t>(parent.blank + steps_[move]);
        child.depth = parent.depth + 1;
        kept += survives ? 1 : 0;
    }
    return kept;
}

std::uint64_t PatternTree::expand_all(std::vector<Node>& nodes) const {
    const std::size_t count = nodes.size();
    std::vector<Node> children(4 * count + batch);
    std::uint64_t made = 0;
    std::size_t kept = 0;
    for (std::size_t done = 0; done < count; done += batch) {
        const std::size_t size = std::min(batch, count - done);
        std::copy_n(&nodes[done], size, &children[kept]);
        kept += expand(&children[kept], size, made);
    }
    children.resize(kept);
    nodes = std::move(children);
    return made;
}

Explored<PatternTree::Node> PatternTree::explore(std::vector<Node>& stack, Aim aim, int lead_depth,
                                                 std::uint64_t most) const {
    return at_full_speed(simd_, [&] {
        Explored<Node> outcome;
        std::size_t size = stack.size();
        while (size > 0 && outcome.nodes < most) {
            if (stack.size() < size + 3 * batch + 1) stack.resize(size + 6 * batch);
            const std::size_t count = std::min(size, batch);
            Node* const nodes = &stack[size -= count];
            const std::size_t kept = expand(nodes, count, outcome.nodes);
            size += kept;
            // A node that has used all its moves and has none left to make is the goal.
            std::size_t goal = kept;
            for (std::size_t i = 0; i < kept; ++i) {
                goal = nodes[i].depth == aim.bound ? i : goal;
                if (nodes[i].depth == lead_depth) outcome.leads.push_back(nodes[i]);
            }
            if (goal == kept) continue;
            outcome.goal = nodes[goal];
            size = aim.first ? std::copy(nodes + goal + 1, nodes + kept, stack.data()) - stack.data() : 0;
        }
        stack.resize(size);
        return outcome;
    });
}

}  // namespace

std::unique_ptr<Expander> expand_by_patterns(const Board& board, const Board& goal,
                                             Earned<Heuristic>& heuristics, const Means& means) {
    return std::make_unique<BatchedExpander<PatternTree>>(board, goal, heuristics, means);
}

}  // namespace tilebase::detail
