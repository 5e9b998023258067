// What a Tablebase says of its tables.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tilebase/board.hpp"

namespace tilebase {

/// How the distances to a goal are found. No result depends on it.
enum class Method {
    LookUp,
    SearchWithTable,
    SearchWithoutTable,  ///< `Tablebase::generate` writes one.
};

/// An exact table, or a file that bounds distances: by patterns, or in the multi-tile metric by axes.
struct TableInfo {
    /// Some of the tiles, whose moves alone are counted.
    struct Pattern {
        std::vector<int> tiles;
        std::vector<std::uint64_t> histogram;  ///< Its entries at each distance.
    };

    /// The moves along columns alone, of tiles that are told apart only by a colour.
    struct Axis {
        Shape shape;               ///< The goal's, transposed for the second axis.
        int blank_row;             ///< In the goal, which is flipped so that this is in the lower half.
        std::vector<int> colours;  ///< Of that goal's tiles, row by row.
        std::vector<std::uint64_t> histogram;  ///< Its entries at each distance.
    };

    std::string name;  ///< Its path, or `built-in 3x3.tb.zst`.
    Board goal;        ///< Its own. It serves others too.
    std::uint64_t bytes = 0;
    std::uint64_t entries = 0;      ///< Of an exact table, its states.
    std::vector<Pattern> patterns;  ///< None in an exact table,
    std::vector<Axis> axes;         ///< nor these. One may serve both axes.
};

}  // namespace tilebase
