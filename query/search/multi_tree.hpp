// One pass of IDA* in the multi-tile metric, in batches as in subtree.hpp.
//
// An optimal path takes the two axes in turn, so each has its share of the moves that are left. A move
// changes only its own axis's entries: that of the board, and that of its mirror image. A node is kept if
// neither needs more than the share.
#pragma once

#include "query/search/axis_guides.hpp"
#include "query/search/passes.hpp"

namespace tilebase::detail {

/// How many of a path's moves a node remembers.
inline constexpr int remembered_slides = 16;

struct alignas(64) MultiNode {
    std::array<Sequence, 2> next;   ///< By view, for the axis that moves next,
    std::array<Sequence, 2> other;  ///< and for the other.
    std::uint64_t tiles;            ///< A nibble for each cell, since colours alone give false goals.
    std::uint64_t first_blanks;     ///< The blank's cell after each move: a nibble each, the first lowest.
    std::array<std::uint8_t, 2> next_needs;
    std::array<std::uint8_t, 2> other_needs;
    std::uint8_t turn;  ///< Twice the blank's cell, plus 1 if the next move is along a row.
    std::uint8_t depth;
};

/// What all the nodes of one board's search share.
class MultiTree {
public:
    using Outcome = PassOutcome<MultiNode>;

    /// The guide must serve the goal, and outlive the tree.
    MultiTree(const AxisGuide& guide, const Board& board, const Board& goal, bool simd);

    /// A lower bound on the distance, of at least 1.
    [[nodiscard]] int estimate() const;

    /// Begins a pass. Returns the nodes after one move that can make this bound, the first on top.
    std::vector<MultiNode> begin(int bound);

    /// As in a Tree.
    std::uint64_t expand_all(std::vector<MultiNode>& nodes) const;
    Outcome explore(std::vector<MultiNode>& stack, Aim aim, std::uint64_t most) const;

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

    void add_axis(const AxisGuide& guide, const Board& board, const Board& goal, bool along_rows);
    std::size_t expand(MultiNode* nodes, std::size_t count, std::uint64_t& made) const;

    std::array<MultiNode, 2> roots_{};  // By the axis of the first move.
    std::uint64_t goal_;
    /// By turn, with the last move first.
    std::array<std::array<Step, max_side>, 2 * max_cells> steps_;
    int columns_;
    int bound_ = 0;
    std::array<int, 2> moves_;  // By axis, from any cell.
    bool simd_;
};

}  // namespace tilebase::detail
