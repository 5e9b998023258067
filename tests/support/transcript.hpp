// All that is read from a text, by any of the routes that must agree.
#pragma once

#include <functional>
#include <ostream>
#include <string>

#include "query/read/pipeline.hpp"

namespace tilebase::detail {

struct Transcript {
    std::vector<Puzzle> puzzles;  ///< But for those of which a kernel kept only the distance.
    std::string remarks;          ///< The faults of the file as a whole, and what was thrown.

    // Only from the pipeline.
    std::vector<Distance> distances;  ///< Of the legal boards of up to 9 cells.
    std::uint64_t repeated = 0;
    int workers = 0;

    /// The legal ones.
    [[nodiscard]] std::vector<Board> boards() const;
    /// For each puzzle: `BOARD to GOAL`, `bad tiles` or `invalid`.
    [[nodiscard]] std::vector<std::string> answers() const;
    /// Those, with their lines and messages, and the remarks.
    [[nodiscard]] std::string text() const;

    /// As their texts would compare.
    bool operator==(const Transcript& other) const;
    friend std::ostream& operator<<(std::ostream& out, const Transcript& read) { return out << read.text(); }
};

std::string answer_for(const Board& board, const Board& goal);

/// Gives the most bytes that each read may return.
using Cuts = std::function<std::size_t()>;

inline std::size_t no_cut() { return record_limit * 64; }

/// By one reader, with no buffer, so the text is UTF-8 without a mark. Each chunk has an allocation of just
/// its size, where a sanitizer sees any read past it. With `skeletons`, those take what they can.
Transcript read_directly(std::string_view text, const ReadOptions& options = {}, const Cuts& cuts = no_cut,
                         bool skeletons = false);

struct Route {
    Cuts cuts = no_cut;
    bool idle = false;  ///< Nothing more is ready after any read, as on a slow pipe.
    bool simd = true;
    bool needs_boards = true;
    int threads = 1;
};

/// By the pipeline, as the programs read.
Transcript transcribe(Source& source, const ReadOptions& options, const Route& route);
Transcript transcribe(std::string_view bytes, const ReadOptions& options = {}, const Route& route = {});

}  // namespace tilebase::detail
