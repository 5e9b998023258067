// Making tables. Each kind takes a breadth-first search back from the goal, over bitsets.
#pragma once

#include <filesystem>

#include "core/os/threads.hpp"
#include "core/table.hpp"

namespace tilebase::detail {

/// The distance of every board that can reach the goal: a byte each, by rank.
Table search_boards(const Board& goal, Metric metric, int threads, const TableProgress& progress = {});

struct PatternSize {
    int tiles;                 ///< In one pattern, at most.
    std::size_t patterns = 0;  ///< Further partitions are taken while they need no more than so many in all.
    bool for_every_goal = false;
};

/// Ever larger, for a shape of 8 to 64 cells. The last is the one for a file.
std::vector<PatternSize> pattern_sizes(Shape shape);
Patterns choose_patterns(const Board& goal, PatternSize size);
/// Those that the `known` table has are copied from it.
Table search_patterns(const Board& goal, Patterns patterns, Crew& crew, const TableProgress& progress = {},
                      const Table* known = nullptr);

enum class AxisSize {
    Tiny,    ///< Made in a moment.
    Small,   ///< A few megabytes at most.
    Medium,  ///< The largest that is made in memory.
    Large,   ///< For a file.
};

/// One for each of `Axis::all_of(goal)`. The goal has at least 10 cells.
std::vector<Colouring> colourings(const Board& goal, AxisSize size);
Table search_axes(const Board& goal, const std::vector<Colouring>& colourings, Crew& crew,
                  const TableProgress& progress = {});

struct Written {
    std::filesystem::path path;
    std::uint64_t bytes = 0;
    TableHead head;
};

/// Writes the exact table for up to 12 cells, and for more the large pattern databases or axis tables.
/// Without a path, it goes into the tables folder. The output is tried before the search.
Written write_table(const Board& goal, Metric metric, const std::optional<std::filesystem::path>& path,
                    int threads, const TableProgress& progress);

}  // namespace tilebase::detail
