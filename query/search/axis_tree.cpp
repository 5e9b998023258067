// The tree of a compact board in the multi-tile metric, bounded by axis tables.
//
// An optimal path takes the two axes in turn, so each has its share of the moves that are left. A move
// changes only its own axis's entries: that of the board, and that of its mirror image. A node is kept if
// neither needs more than the share.
#include <cstring>

#include "core/os/processor.hpp"
#include "query/search/deepening.hpp"
#include "query/search/passes.hpp"

namespace tilebase::detail {

namespace {

struct alignas(64) AxisNode {
    std::array<Sequence, 2> next;   ///< By view, for the axis that moves next,
    std::array<Sequence, 2> other;  ///< and for the other.
    std::uint64_t tiles;            ///< A nibble for each cell, since colours alone give false goals.
    std::uint64_t first_blanks;     ///< The blank's cell after each move: a nibble each, the first lowest.
    std::array<std::uint8_t, 2> next_needs;
    std::array<std::uint8_t, 2> other_needs;
    std::uint8_t turn;  ///< Twice the blank's cell, plus 1 if the next move is along a row.
    std::uint8_t depth;
};

class AxisTree {
public:
    using Node = AxisNode;

    static constexpr int lead_moves = 17;
    static constexpr int least_bound_with_leads = 21;
    static constexpr int deep_bound = 28;
    /// A pass here is only about twice the last, and its branches must be large enough to fill batches.
    static constexpr std::uint64_t nodes_per_share = 4;

    AxisTree(const Heuristic& heuristic, const Board& board, const Board& goal, const Means& means);

    [[nodiscard]] int estimate() const;
    /// The nodes after one move.
    [[nodiscard]] std::vector<Node> roots(int bound) const;
    static void renew(std::vector<Node>& /*leads*/) {}
    std::uint64_t expand_all(const std::vector<Node>& nodes, int bound, std::vector<Node>& children) const;
    Explored<Node> explore(std::vector<Node>& stack, Aim aim, int lead_depth, std::uint64_t most) const;
    [[nodiscard]] Path moves_of(const Node& node, int count) const;

private:
    /// A move from some turn.
    struct Step {
        std::array<AxisMove, 2> slides;  // By view.
        const AxisIndex* index;
        const char* residues;
        std::uint64_t sliding;  // The nibbles of the tiles that move,
        std::uint8_t shift;     // and how far they are rotated.
        std::uint32_t first;    // The first entry of the blank's new row.
        std::uint8_t turn;
    };
    struct Child;

    void add_axis(const Heuristic& heuristic, const Board& board, const Board& goal, bool along_rows);
    std::size_t expand(AxisNode* nodes, std::size_t count, int bound, std::uint64_t& made) const;

    std::array<AxisNode, 2> roots_{};  // By the axis of the first move.
    std::uint64_t goal_;
    /// By turn, with the last move first.
    std::array<std::array<Step, compact_side>, 2 * compact_cells> steps_;
    int columns_;
    std::array<int, 2> moves_;  // By axis, from any cell.
    bool simd_;
};

constexpr std::size_t multi_batch = 64;
constexpr std::size_t most_slides = compact_side - 1;

/// By a distance and a neighbour's residue: the neighbour's distance, or too much if there can be none.
constexpr auto neighbours_needs = [] {
    std::array<std::array<std::uint8_t, 4>, depth_limit> needs{};
    for (int distance = 0; distance < depth_limit; ++distance) {
        needs[distance].fill(255);
        for (int near = std::max(distance - 1, 0); near <= distance + 1; ++near) {
            needs[distance][near % 3] = static_cast<std::uint8_t>(near);
        }
    }
    return needs;
}();

std::uint64_t nibbles_of(const Board& board) {
    std::uint64_t nibbles = 0;
    for (int cell = 0; cell < compact_cells; ++cell) {
        nibbles |= std::uint64_t{board.by_cell()[cell]} << 4 * cell;
    }
    return nibbles;
}

/// How a table sees the cells of a board.
struct AxisView {
    Shape shape;  // The table's.
    bool transposed;
    bool flipped;
    bool mirrored;

    [[nodiscard]] int row(int cell) const {
        const int plain = transposed ? cell % shape.rows : cell / shape.columns;
        return flipped ? shape.rows - 1 - plain : plain;
    }
    [[nodiscard]] int column(int cell) const {
        const int plain = transposed ? cell / shape.rows : cell % shape.columns;
        return mirrored ? shape.columns - 1 - plain : plain;
    }
    /// In reading order, without the blank.
    [[nodiscard]] std::vector<Tile> tiles(const Board& board) const {
        std::vector<Tile> read(shape.cells());
        for (int cell = 0; cell < shape.cells(); ++cell) {
            read[row(cell) * shape.columns + column(cell)] = board.by_cell()[cell];
        }
        std::erase(read, 0);
        return read;
    }
    [[nodiscard]] Sequence sequence(const Board& board, const Board& goal, const Colouring& colouring) const {
        Tiles colours{};
        for (std::size_t place = 0; const Tile tile : tiles(goal)) colours[tile] = colouring.colours[place++];
        std::vector<Tile> read = tiles(board);
        for (Tile& tile : read) tile = colours[tile];
        return sequence_of(read);
    }
};

/// An entry's whole distance is the length of a walk down.
std::uint8_t walk_to_goal(const Heuristic& heuristic, const AxisTable& table, int row, Sequence sequence) {
    const std::uint32_t goal = table.index.goal();
    std::uint8_t distance = 0;
    for (std::uint32_t entry = table.index.entry(row, sequence); entry != goal;) {
        const std::vector<AxisMove>& slides = table.index.slides(row);
        const auto after = [&](const AxisMove& slide) {
            return table.index.entry(slide.row, slide(sequence));
        };
        for (const AxisMove& slide : slides) __builtin_prefetch(table.residues + after(slide) / 4);
        const unsigned closer = (residue_at(table.residues, entry) + 2) % 3;
        const auto down = std::ranges::find_if(slides, [&](const AxisMove& slide) {
            return residue_at(table.residues, after(slide)) == closer;
        });
        if (down == slides.end() || ++distance == depth_limit) {
            heuristic.fail("an entry has no way to the goal");
        }
        entry = after(*down);
        sequence = (*down)(sequence);
        row = down->row;
    }
    return distance;
}

// NOLINTNEXTLINE(*-member-init): only the steps that exist are read.
AxisTree::AxisTree(const Heuristic& heuristic, const Board& board, const Board& goal, const Means& means)
    : goal_(nibbles_of(goal)),
      columns_(board.columns()),
      moves_{board.rows() - 1, board.columns() - 1},
      simd_(means.simd) {
    add_axis(heuristic, board, goal, false);
    add_axis(heuristic, board, goal, true);
}

void AxisTree::add_axis(const Heuristic& heuristic, const Board& board, const Board& goal, bool along_rows) {
    const int number = along_rows ? 1 : 0;
    const Axis axis = Axis::of(goal, along_rows);
    const std::vector<AxisTable> tables = tables_in(*heuristic.head().axes(), heuristic.bytes());
    const AxisTable& table = tables[tables[0].index.axis() == axis ? 0 : 1];
    const bool flipped = AxisView{axis.shape, along_rows, false, false}.row(goal.blank()) != axis.home;
    const std::array views{AxisView{axis.shape, along_rows, flipped, false},
                           AxisView{axis.shape, along_rows, flipped, true}};

    AxisNode& root = roots_[number];
    root.tiles = nibbles_of(board);
    root.turn = static_cast<std::uint8_t>(2 * board.blank() + number);
    for (std::size_t view = 0; view < views.size(); ++view) {
        root.next[view] = views[view].sequence(board, goal, table.index.colouring());
        root.next_needs[view] =
            walk_to_goal(heuristic, table, views[view].row(board.blank()), root.next[view]);
    }
    roots_[1 - number].other = root.next;
    roots_[1 - number].other_needs = root.next_needs;

    for (int blank = 0; blank < axis.shape.cells(); ++blank) {
        int left = moves_[number];
        for (const Move move :
             along_rows ? std::array{Move::Left, Move::Right} : std::array{Move::Down, Move::Up}) {
            std::uint64_t sliding = 0;
            const auto next = neighbour(board.shape(), blank, move);
            for (auto to = next; to; to = neighbour(board.shape(), *to, move)) {
                const auto slide = [&](const AxisView& view) {
                    return AxisMove(axis.shape, view.column(blank), view.row(blank), view.row(*to));
                };
                sliding |= std::uint64_t{15} << 4 * *to;
                steps_[2 * blank + number][--left] = {
                    .slides = {slide(views[0]), slide(views[1])},
                    .index = &table.index,
                    .residues = table.residues,
                    .sliding = sliding,
                    .shift = static_cast<std::uint8_t>(4 * (blank - *next) & 63),
                    .first = views[0].row(*to) * table.index.sequences(),
                    .turn = static_cast<std::uint8_t>(2 * *to + 1 - number)};
            }
        }
    }
}

int AxisTree::estimate() const {
    const int one = std::ranges::max(roots_[0].next_needs);
    const int other = std::ranges::max(roots_[0].other_needs);
    return std::max({1, one + other, 2 * std::max(one, other) - 1});
}

std::vector<AxisNode> AxisTree::roots(int bound) const {
    std::vector<AxisNode> starts;
    for (const AxisNode& root : roots_) {
        if (std::ranges::max(root.other_needs) <= bound / 2) starts.push_back(root);
    }
    std::vector<AxisNode> children;
    expand_all(starts, bound, children);
    // The moves along the row come between those down and those up.
    const auto went_down = [&](const AxisNode& node) {
        return node.turn / 2 / columns_ > roots_[0].turn / 2 / columns_;
    };
    const auto down = std::ranges::find_if(children, went_down);
    std::rotate(down, std::find_if_not(down, children.end(), went_down), children.end());
    return children;
}

struct AxisTree::Child {
    const AxisNode* parent;
    const Step* step;
    std::array<Sequence, 2> sequences;
    std::uint32_t entry;
    std::array<std::uint8_t, 2> needs;
    std::uint8_t view;
    std::uint8_t share;

    /// Asks for the view's entry.
    void begin() {
        const Sequence sequence = sequences[view] = step->slides[view](parent->next[view]);
        entry = step->first + step->index->rank(sequence);
        __builtin_prefetch(step->residues + entry / 4);
    }
    /// Once that has come. Returns 1 if it can still make the bound.
    std::size_t finish() {
        const std::uint8_t need =
            neighbours_needs[parent->next_needs[view]][residue_at(step->residues, entry)];
        needs[view] = need;
        return need <= share ? 1 : 0;
    }
};

/// Up to a batch of nodes, with room after them for all their children. Returns the number that are kept.
std::size_t AxisTree::expand(AxisNode* nodes, std::size_t count, int bound, std::uint64_t& made) const {
    std::array<AxisNode, multi_batch> parents;  // NOLINT(*-member-init)
    std::copy_n(nodes, count, parents.begin());
    std::array<Child, most_slides * multi_batch> children;  // NOLINT(*-member-init)
    std::size_t size = 0;
    for (const AxisNode& parent : std::span(parents.data(), count)) {
        // The view that needs more comes first, and the other is asked only about the children that it
        // leaves.
        const std::uint8_t view = parent.next_needs[1] > parent.next_needs[0] ? 1 : 0;
        const auto share = static_cast<std::uint8_t>((bound - parent.depth - 1) >> 1);
        for (const Step& step : std::span(steps_[parent.turn].data(), moves_[parent.turn % 2])) {
            Child& child = children[size++];
            child.parent = &parent;
            child.step = &step;
            child.view = view;
            child.share = share;
            child.begin();
        }
    }
    made += size;

    std::array<Child*, most_slides * multi_batch> left;  // NOLINT(*-member-init)
    std::size_t survivors = 0;
    for (Child& child : std::span(children.data(), size)) {
        left[survivors] = &child;
        survivors += child.finish();
    }
    for (Child* child : std::span(left.data(), survivors)) {
        child->view ^= 1;
        child->begin();
    }
    std::size_t kept = 0;
    for (Child* child : std::span(left.data(), survivors)) {
        left[kept] = child;
        kept += child->finish();
    }

    for (std::size_t i = 0; i < kept; ++i) {
        const Child& child = *left[i];
        const AxisNode& parent = *child.parent;
        const Step& step = *child.step;
        const std::uint64_t blank = parent.depth < remembered_moves ? step.turn / 2 : 0;
        nodes[i] = {
            .next = parent.other,
            .other = child.sequences,
            .tiles = (parent.tiles & ~step.sliding) | std::rotl(parent.tiles & step.sliding, step.shift),
            .first_blanks = parent.first_blanks | blank << 4 * parent.depth % 64,
            .next_needs = parent.other_needs,
            .other_needs = child.needs,
            .turn = step.turn,
            .depth = static_cast<std::uint8_t>(parent.depth + 1)};
    }
    return kept;
}

std::uint64_t AxisTree::expand_all(const std::vector<Node>& nodes, int bound,
                                   std::vector<Node>& children) const {
    return at_full_speed(simd_, [&] {
        std::uint64_t made = 0;
        for (std::size_t done = 0, kept = 0; done < nodes.size(); done += multi_batch) {
            const std::size_t count = std::min(multi_batch, nodes.size() - done);
            children.resize(kept + count * std::ranges::max(moves_));
            std::copy_n(&nodes[done], count, &children[kept]);
            children.resize(kept += expand(&children[kept], count, bound, made));
        }
        return made;
    });
}

Explored<AxisNode> AxisTree::explore(std::vector<AxisNode>& stack, Aim aim, int lead_depth,
                                     std::uint64_t most) const {
    return at_full_speed(simd_, [&] {
        Explored<AxisNode> outcome;
        const std::size_t widest = std::ranges::max(moves_);
        std::size_t size = stack.size();
        for (std::size_t fresh = 0;;) {
            // The nodes that have used all their moves are dropped. If one is the goal, so are all under it.
            std::size_t kept = fresh;
            for (std::size_t i = fresh; i < size; ++i) {
                if (stack[i].depth != aim.bound) {
                    if (kept != i) stack[kept] = stack[i];
                    ++kept;
                } else if (stack[i].tiles == goal_) {
                    outcome.goal = stack[i];
                    kept = 0;
                }
            }
            size = outcome.goal && !aim.first ? 0 : kept;
            if (size == 0 || outcome.nodes >= most) break;

            const std::size_t count = std::min(size, multi_batch);
            fresh = size - count;
            if (stack.size() < fresh + count * widest) stack.resize(fresh + count * widest);
            const auto is_lead = [&](const AxisNode& node) { return node.depth == lead_depth; };
            std::copy_if(&stack[fresh], &stack[fresh] + count, std::back_inserter(outcome.leads), is_lead);
            size = fresh + expand(&stack[fresh], count, aim.bound, outcome.nodes);
        }
        stack.resize(size);
        return outcome;
    });
}

Path AxisTree::moves_of(const Node& node, int count) const {
    Path path;
    for (int i = 0, blank = roots_[0].turn / 2; i < count; ++i) {
        const auto to = static_cast<int>(node.first_blanks >> 4 * i & 15);
        const bool in_row = to / columns_ == blank / columns_;
        const Move forth = in_row ? Move::Right : Move::Down;
        path.insert(path.end(), std::abs(to - blank) / (in_row ? 1 : columns_),
                    to > blank ? forth : opposite(forth));
        blank = to;
    }
    return path;
}

}  // namespace

std::unique_ptr<Expander> expand_by_axes(const Heuristic& heuristic, const Board& board, const Board& goal,
                                         const Means& means) {
    return std::make_unique<BatchedExpander<AxisTree>>(AxisTree(heuristic, board, goal, means), means);
}

}  // namespace tilebase::detail
