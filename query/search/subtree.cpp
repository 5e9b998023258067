#include "query/search/subtree.hpp"

#include <cstring>

#include "core/os/processor.hpp"

namespace tilebase::detail {
namespace {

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

}  // namespace

Tree::Tree(const Guide& guide, const Board& board, std::span<const View> views, bool simd)
    : guide_(guide),
      views_(views),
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
    const auto slides = [&](std::size_t view, int step) {
        return std::abs(views[view].cell[step] - views[view].cell[0]) == 1;
    };
    if (views.size() == 2 && slides(0, 1) != slides(1, 1)) {
        const std::uint8_t across = slides(0, 1) ? 0 : 1;
        const std::uint8_t down = 1 - across;
        sliding_view_ = {down, across, across, down};
    }
}

Node Tree::root(int bound) const {
    Node node{.blank = blank_};
    for (std::size_t view = 0; view < views_.size(); ++view) {
        node.placings[view] = views_[view].placings;
        node.slack[view] = static_cast<std::int16_t>(bound - views_[view].estimate);
    }
    return node;
}

/// What a move changes in one view.
struct Tree::Child {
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
void Tree::begin_view(const Node& parent, unsigned move, unsigned view, Child& child) const {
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
std::size_t Tree::expand(Node* nodes, std::size_t count, std::uint64_t& made) const {
    std::array<Node, batch> parents;  // NOLINT(*-member-init)
    std::memcpy(parents.data(), nodes, sizeof parents);
    std::array<std::uint8_t, 4 * batch + 4> jobs;  // A parent's place times 4, plus a move.
    std::size_t children = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Node& parent = nodes[i];
        const unsigned moves =
            moves_[parent.blank] & (guide_.detours.allowed(parent.history) | (parent.depth == 0 ? 15 : 0));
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
        child.history = parent.depth == 0 ? Detours::only(move) : parent.history << 2 | move;
        child.blank = static_cast<std::uint8_t>(parent.blank + steps_[move]);
        child.depth = parent.depth + 1;
        kept += survives ? 1 : 0;
    }
    return kept;
}

std::uint64_t Tree::expand_all(std::vector<Node>& nodes) const {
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

Tree::Outcome Tree::explore(std::vector<Node>& stack, Aim aim, std::uint64_t most) const {
    return at_full_speed(simd_, [&] {
        Outcome outcome;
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
                if (nodes[i].depth == aim.lead_depth) outcome.leads.push_back(nodes[i]);
            }
            if (goal == kept) continue;
            outcome.goal = nodes[goal];
            size = aim.first ? std::copy(nodes + goal + 1, nodes + kept, stack.data()) - stack.data() : 0;
        }
        stack.resize(size);
        return outcome;
    });
}

}  // namespace tilebase::detail
