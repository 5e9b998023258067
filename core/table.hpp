// What a table is, whether it has just been made or lies in a file.
#pragma once

#include <functional>
#include <variant>

#include "core/axis.hpp"
#include "core/os/pages.hpp"
#include "core/pattern.hpp"
#include "core/rank.hpp"

namespace tilebase::detail {

/// Exact tables up to this size are built in.
inline constexpr int small_cells = 9;

/// The most that a file of pattern databases has.
inline constexpr std::size_t most_patterns = 32;
inline constexpr std::size_t most_partitions = 96;

/// Every distance in a file is below this.
inline constexpr int depth_limit = 128;
/// The number of entries at each distance.
using Histogram = std::array<std::uint64_t, depth_limit>;

/// The greatest distance that any entry has.
inline int max_depth(const Histogram& histogram) {
    int depth = depth_limit - 1;
    while (depth > 0 && histogram[depth] == 0) --depth;
    return depth;
}

using Axes = std::vector<AxisIndex>;

/// All that is known of a table but its bytes.
struct TableHead {
    Board goal;
    Metric metric;
    /// Its kind, as the way in which its entries are numbered: an exact table has a byte for each board,
    /// pattern databases have a bit for each placing, and axis tables two bits for each sequence of colours.
    std::variant<Ranking, Patterns, Axes> index;
    std::vector<Histogram> histograms{};  ///< One for each pattern or axis, or else for the whole.

    /// Null unless it is of that kind.
    [[nodiscard]] const Ranking* ranking() const { return std::get_if<Ranking>(&index); }
    [[nodiscard]] const Patterns* patterns() const { return std::get_if<Patterns>(&index); }
    [[nodiscard]] const Axes* axes() const { return std::get_if<Axes>(&index); }

    [[nodiscard]] bool serves(const Board& other) const {
        if (patterns()) return !patterns()->partitions_for(other).empty();
        return Reduction::between(other, goal).has_value();
    }

    [[nodiscard]] std::uint64_t entries() const {
        return patterns() ? patterns()->entries() : axes() ? entries_of(*axes()) : state_count(goal.shape());
    }
    /// In bytes.
    [[nodiscard]] std::size_t size() const {
        return patterns() ? patterns()->size() : axes() ? size_of(*axes()) : state_count(goal.shape());
    }
};

/// As the generator makes it.
struct Table {
    explicit Table(TableHead of) : head(std::move(of)), bytes(head.size() + sizeof(std::uint64_t)) {
        bytes.will_fill();
    }

    TableHead head;
    Pages bytes;  ///< With a spare word after them.
};

/// Hears of a step of the work on a table, from any thread. It may throw, which ends the work.
using TableProgress = std::function<void(std::string_view label, std::uint64_t done, std::uint64_t total)>;

}  // namespace tilebase::detail
