// The bytes of an exact table, format version 1 or 3; docs/table-format.md is the reference.
//
//     | skippable frame: header, index, hash | zstd frame 0 | zstd frame 1 | ...
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/board.hpp"
#include "core/frame_store.hpp"
#include "core/rank.hpp"

namespace tilebase::detail {

/// Every distance in a table is below this. The deepest board that has one, the 2x6, needs about 80 moves.
inline constexpr int table_depth_limit = 100;

/// The number of states at each distance.
using Histogram = std::array<std::uint32_t, table_depth_limit>;

/// The greatest distance that any state has.
int max_depth(const Histogram& histogram);

/// Tables up to this size are built in, and are cut finer: for them, one frame is much of a query's time.
inline constexpr int small_cells = 9;

/// A frame holds 2 to the power of this many distances; the last may hold fewer.
constexpr int frame_bits(Shape shape) { return shape.cells() <= small_cells ? 12 : 16; }
constexpr std::size_t frame_count(Shape shape) { return ((state_count(shape) - 1) >> frame_bits(shape)) + 1; }

/// The part of a table's n!/2 distances that a frame holds.
template <class Byte>
std::span<Byte> frame_part(Byte* distances, Shape shape, std::size_t frame) {
    const std::size_t size = std::size_t{1} << frame_bits(shape);
    return {distances + frame * size, std::min(size, state_count(shape) - frame * size)};
}

/// The skippable frame.
class TableHead {
public:
    /// The head for these compressed frames.
    static std::string encode(const Board& goal, Metric metric, const Histogram& histogram,
                              std::span<const std::string> frames);

    /// Checks all of it. Throws TableError.
    explicit TableHead(const TableBytes& file);

    [[nodiscard]] const Board& goal() const { return goal_; }
    [[nodiscard]] Metric metric() const { return metric_; }
    [[nodiscard]] const Histogram& histogram() const { return histogram_; }
    [[nodiscard]] FrameIndex index() const;

private:
    std::string bytes_;
    Metric metric_;
    Board goal_;
    Histogram histogram_{};
};

}  // namespace tilebase::detail
