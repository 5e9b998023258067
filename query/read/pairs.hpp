// Under --pairs, two records that lack goals make one puzzle. A bad record keeps its place in its pair.
#pragma once

#include "query/read/puzzle.hpp"

namespace tilebase::detail {

class Pairing {
public:
    enum class Outcome {
        Wait,   ///< The puzzle is the first of a pair, and has been kept.
        Whole,  ///< The puzzle is ready.
        Alone,  ///< It is now the one that was kept, which has failed. The one that was given must come
                ///< again.
    };

    /// `alone` says that the record can have no other half: boards were lost before it, or the file has each
    /// of its pairs on one line.
    Outcome add(Puzzle& puzzle, bool after_gap, bool alone);

    /// At the end: false unless one was kept.
    bool finish(Puzzle& puzzle);

    /// For one that was kept before the number of its line was known.
    void shift_lines(std::uint64_t by) { first_.shift_lines(by); }

    bool operator==(const Pairing& other) const {
        return waits_ == other.waits_ && (!waits_ || first_ == other.first_) &&
               goals_are_labelled_ == other.goals_are_labelled_;
    }

private:
    [[nodiscard]] bool belongs_with_first(const Puzzle& second) const;

    Puzzle first_;
    bool waits_ = false;
    bool goals_are_labelled_ = false;  // Then two boards without labels are two starts.
};

}  // namespace tilebase::detail
