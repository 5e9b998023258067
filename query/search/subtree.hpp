// One pass of IDA* under some nodes, in batches.
//
// A round pops a batch of nodes, makes their children and asks for the children's bits, and only then tests
// and pushes them. That hides the cache misses, even for one board.
// The stack stays in alphabetical order, the first on top.
#pragma once

#include "query/search/estimator.hpp"
#include "query/search/passes.hpp"

namespace tilebase::detail {

/// How many of a path's moves a node remembers.
inline constexpr int remembered_moves = 16;

struct alignas(64) Node {
    std::array<std::array<Placing, most_patterns>, 2> placings;  ///< By view.
    std::uint32_t first_moves;                                   ///< Two bits each, the first lowest.
    History history;
    std::array<std::int16_t, 2> slack;  ///< By view: the bound, less the depth and the estimate.
    std::uint8_t blank;
    std::uint8_t depth;
};

/// What all the nodes of one search share.
class Tree {
public:
    /// With one view or two.
    Tree(const Guide& guide, const Board& board, std::span<const View> views, bool simd);

    /// The root, for this bound, which is no less than any view's estimate.
    [[nodiscard]] Node root(int bound) const;

    /// Replaces the nodes by those of their children that can still make the bound, and returns the
    /// number of children made.
    std::uint64_t expand_all(std::vector<Node>& nodes) const;

    using Outcome = PassOutcome<Node>;

    /// Takes nodes off the stack until it is empty, or `most` have been made. For a first solution, it goes
    /// on after a goal with the nodes before it; otherwise a goal empties the stack.
    Outcome explore(std::vector<Node>& stack, Aim aim, std::uint64_t most) const;

private:
    struct Child;

    template <bool Slides>
    void begin_view(const Node& parent, unsigned move, unsigned view, Child& child) const;
    std::size_t expand(Node* nodes, std::size_t count, std::uint64_t& made) const;

    const Guide& guide_;
    std::span<const View> views_;
    bool simd_;
    std::uint8_t blank_;
    /// By the blank's cell: bit m says whether it can make move m.
    std::array<std::uint8_t, max_cells> moves_{};
    std::array<int, 4> steps_;
    /// If one view is the other transposed, each move is within a row in one of them: by move, that view.
    std::optional<std::array<std::uint8_t, 4>> sliding_view_;
};

}  // namespace tilebase::detail
