// Reading one file on all cores.
//
// Each thread reads a slice, and guesses where its first puzzle starts by reading a little of the text before
// it. The slices are then linked in order: a guess stands if the slice before ended at the same byte in the
// same state, and otherwise the slice is read again from there. So the result is always that of one reader.
#pragma once

#include <functional>

#include "core/os/file.hpp"
#include "query/read/batch.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

/// Returns when all earlier batches are done with.
using AwaitTurn = std::function<void()>;

/// What a command does with each batch. It awaits its turn before it writes, or touches what others share.
using Worker = std::function<void(const Batch&, const AwaitTurn&)>;

/// How a command has its input read.
struct Job {
    const ReadOptions& options;
    const Tablebase& tables;
    int threads = 1;  ///< 0 for the cores available.
    bool needs_boards = true;
    /// Makes the worker of one thread.
    std::function<Worker()> hire;

    /// Those of one thread. A kernel keeps no boards.
    [[nodiscard]] Repeats repeats() const { return Repeats(needs_boards ? nullptr : &tables); }
};

/// Where a reader is in a file.
struct Position {
    std::uint64_t offset = 0;
    std::uint64_t line = 0;
    std::uint64_t puzzles = 0;  ///< Read so far.
    /// Where a puzzle ended a little earlier, and its size:
    /// records of one width start at multiples from there.
    std::uint64_t anchor = 0;
    std::size_t stride = 1;
    bool by_kernel = false;  ///< Then slices are larger, since their puzzles take no room.
};

/// Reads on from `position` and moves it, and the reader, to where one thread must take over: near the end of
/// the file, at a record that needs a new plan, or at a very long one.
void read_slices(const File& file, const Job& job, Reader& reader, Position& position);

}  // namespace tilebase::detail
