#include "query/solve/subtree.hpp"

#include <cstring>

#include "platform/processor.hpp"

namespace tilebase::detail {
namespace {

#ifndef BATCH
#define BATCH 16
#endif
constexpr std::size_t batch = BATCH;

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
    : guide_(guide), views_(views), simd_(simd), blank_(static_cast<std::uint8_t>(board.blank())), steps_{board.columns(), -1, 1, -board.columns()} {
    for (int cell = 0; cell < board.shape().cells(); ++cell) {
        for (std::size_t move = 0; move < all_moves.size(); ++move) {
            if (neighbour(board.shape(), cell, all_moves[move])) moves_[cell] |= static_cast<std::uint8_t>(1U << move);
        }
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

/// Up to `batch` nodes, with room after them for all their children. Returns the number that are kept.
/// No branch depends on a node, since none could be predicted.
template <int Views>
std::size_t Tree::expand(Node* nodes, std::size_t count, std::uint64_t& made) const {
    std::array<Node, batch> parents;  // NOLINT(*-member-init)
    std::array<std::uint8_t, 4 * batch + 4> jobs;  // NOLINT(*-member-init): a parent's place times 4, plus a move.
    std::size_t children = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Node& parent = parents[i] = nodes[i];
        const unsigned moves = moves_[parent.blank] & (guide_.detours.allowed(parent.history) | (parent.depth == 0 ? 15 : 0));
        const std::uint32_t four = std::bit_cast<std::uint32_t>(listed_moves[moves]) + static_cast<std::uint32_t>(i) * 0x04040404;
        std::memcpy(&jobs[children], &four, sizeof four);
        children += std::popcount(moves);
    }
    made += children;

    struct Change {
        Placing placing;
        const char* byte;
        std::uint32_t shift;
        std::uint32_t pattern;
    };
    std::array<std::array<Change, Views>, 4 * batch> changes;  // NOLINT(*-member-init)
    const Pattern* const patterns = guide_.patterns.all().data();
    for (std::size_t i = 0; i < children; ++i) {
        const Node& parent = parents[jobs[i] / 4];
        const int tile = parent.blank + steps_[jobs[i] % 4];
        for (int view = 0; view < Views; ++view) {
            const unsigned from = views_[view].cell[tile];
            const auto& placings = parent.placings[view];
            const auto pattern = static_cast<std::uint32_t>((placings[1] >> from & 1) + 2 * (placings[2] >> from & 1));
            const Placing placing = with_move(placings[pattern], from, views_[view].cell[parent.blank]);
            const EntryBit bit = bit_of(guide_, patterns[pattern], placing, from);
            __builtin_prefetch(bit.byte);
            changes[i][view] = {placing, bit.byte, bit.shift, pattern};
        }
    }

    std::size_t kept = 0;
    for (std::size_t i = 0; i < children; ++i) {
        const Node& parent = parents[jobs[i] / 4];
        const unsigned move = jobs[i] % 4;
        Node& child = nodes[kept];
        child.placings = parent.placings;
        int all_slack = 0;
        for (int view = 0; view < Views; ++view) {
            const Change& change = changes[i][view];
            const int farther = EntryBit{change.byte, change.shift}.is_farther_than(distance_in(change.placing)) ? 1 : 0;
            const int slack = parent.slack[view] - 2 * farther;
            child.placings[view][change.pattern] = change.placing + (2 * farther - 1) * one_move;
            child.slack[view] = static_cast<std::int16_t>(slack);
            all_slack |= slack;
        }
        child.first_moves = parent.first_moves | static_cast<std::uint32_t>(std::uint64_t{move} << 2 * std::min<int>(parent.depth, remembered_moves));
        child.history = parent.depth == 0 ? Detours::only(move) : parent.history << 2 | move;
        child.blank = static_cast<std::uint8_t>(parent.blank + steps_[move]);
        child.depth = parent.depth + 1;
        kept += all_slack >= 0 ? 1 : 0;
    }
    return kept;
}

std::size_t Tree::expand_all(std::vector<Node>& nodes) const {
    const std::size_t count = nodes.size();
    std::vector<Node> children(4 * count + 1);
    std::uint64_t made = 0;
    std::size_t kept = 0;
    for (std::size_t done = 0; done < count; done += batch) {
        const std::size_t size = std::min(batch, count - done);
        std::copy_n(&nodes[done], size, &children[kept]);
        kept += views_.size() == 2 ? expand<2>(&children[kept], size, made) : expand<1>(&children[kept], size, made);
    }
    children.resize(kept);
    nodes = std::move(children);
    return made;
}

Tree::Outcome Tree::explore(std::vector<Node>& stack, int bound, bool first, std::uint64_t most) const {
    return at_full_speed(simd_, [&] {
        Outcome outcome;
        std::size_t size = stack.size();
        while (size > 0 && outcome.nodes < most) {
            if (stack.size() < size + 3 * batch + 1) stack.resize(size + 6 * batch);
            const std::size_t count = std::min(size, batch);
            Node* const nodes = &stack[size -= count];
            const std::size_t kept = views_.size() == 2 ? expand<2>(nodes, count, outcome.nodes) : expand<1>(nodes, count, outcome.nodes);
            size += kept;
            // A node that has used all its moves and has none left to make is the goal.
            std::size_t goal = kept;
            for (std::size_t i = 0; i < kept; ++i) goal = nodes[i].depth == bound ? i : goal;
            if (goal == kept) continue;
            outcome.goal = nodes[goal];
            size = first ? std::copy(nodes + goal + 1, nodes + kept, stack.data()) - stack.data() : 0;
        }
        stack.resize(size);
        return outcome;
    });
}

}  // namespace tilebase::detail
