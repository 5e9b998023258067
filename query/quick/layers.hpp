// The beam search itself: from the best boards at one depth, those at the next.
#pragma once

#include <memory>

#include "query/quick/beam.hpp"
#include "query/quick/compass.hpp"
#include "query/quick/grids.hpp"
#include "query/quick/trail.hpp"

namespace tilebase::detail::quick {

class Beam {
public:
    enum class State { Going, Solved, Stalled, Stopped };

    /// It keeps at most `width` boards at each depth. The board must not be solved, nor a 2x2.
    Beam(const Jumble& start, const Weights& weights, std::uint32_t width);

    Beam(const Beam&) = delete;
    Beam& operator=(const Beam&) = delete;

    /// The memory for each unit of width.
    static std::size_t bytes_per_board(Shape shape);

    /// Goes one move deeper.
    State advance(const GoOn& go_on);
    /// The moves to the goal, or else to the best board so far.
    [[nodiscard]] Path path() const { return trail_.path_to(best_.depth, best_.index); }

    // The boards of the last layer, for the tuning tool.
    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] Points score(std::uint32_t index) const {
        return nodes_[index].score + compass_[nodes_[index].blank];
    }
    [[nodiscard]] Path path_to(std::uint32_t index) const { return trail_.path_to(trail_.depth(), index); }

private:
    struct Node {
        std::uint64_t hash;
        /// Without the compass, and the part of that which is not the field's.
        Points score, local;
        /// Where its field and its grid are.
        std::uint32_t slot;
        std::int32_t distance;
        std::uint16_t blank;
        /// The directions that stay on the board, and do not take back the last move.
        std::uint16_t exits;
    };
    /// A move that is scored but not made. `link` is as in a Trail.
    struct Candidate {
        /// With the compass.
        Points score;
        Points local;
        std::uint32_t link;
    };
    struct Best {
        Points score = 0;
        std::size_t depth = 0;
        std::uint32_t index = 0;
        std::uint32_t layer_size = 1;
    };

    [[nodiscard]] std::uint64_t hash_after(std::uint32_t link) const;
    void choose();
    void drop_repeats();
    void steer();
    void make(std::uint32_t first, std::uint32_t end);
    void expand(std::uint32_t first, std::uint32_t end);

    Score score_;
    Compass compass_;
    bool is_steered_;
    std::uint32_t width_;
    std::size_t patience_;
    Trail trail_;
    Best best_;
    /// The least Manhattan distance so far, and the last depth that improved on that or on `best_`.
    int nearest_;
    std::size_t progress_ = 0;
    /// The best board of the last layer.
    std::uint32_t leader_ = 0;
    std::uint64_t unreported_ = 0;

    std::uint32_t size_ = 1;
    std::uint32_t candidate_count_ = 0;
    std::vector<Node> nodes_, parents_;
    std::vector<Candidate> candidates_, chosen_;
    std::vector<std::uint32_t> histogram_;
    /// Parts of the hashes of recent boards, of any depth. A newer one takes an older one's place.
    std::vector<std::uint32_t> seen_;

    /// A board's last child takes over its slot, so only the others are copied.
    Grids grids_;
    std::unique_ptr<Field[]> fields_;
    std::vector<std::uint32_t> free_slots_;
    std::uint32_t free_count_ = 0;
};

}  // namespace tilebase::detail::quick
