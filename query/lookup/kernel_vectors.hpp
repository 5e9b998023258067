#pragma once

#include <cstddef>
#include <cstdint>

namespace tilebase::detail {

/// What the vector code knows of a layout and a look-up. It is plain data: see core/os/vectors.hpp.
struct VectorPlan {
    /// 16 bytes of a record that hold cells. For record i, `order[i % 8]` moves the table's cells 0 to 7 to
    /// those bytes, and cell 8 to byte 8 + i % 8.
    struct Window {
        std::size_t offset;
        std::int8_t order[8][16];
    };

    int cells;
    std::size_t record_size;
    const char* patterns;  ///< The layout's, 32 times over; null if any byte may be anywhere.
    char zero;
    char blank;
    std::size_t window_count;
    Window windows[9];
    std::int8_t names[16];  ///< By tile: its name in the table,
    std::int8_t bits[16];   ///< and its bit in a set of tiles.
    std::int8_t odd[16];    ///< By the blank's cell: Ranking::odd_at.
    const std::int8_t* distances;
};

/// Answers whole blocks of `VectorSize` records, up to the first with any fault in it,
/// and returns how many records.
template <std::size_t VectorSize>
std::size_t look_up_blocks(const VectorPlan& plan, const char* bytes, std::size_t size,
                           std::int16_t* answers);

/// `write_distances`, for one size of vector.
template <std::size_t VectorSize>
char* write_distance_blocks(char* out, const std::int16_t* distances, std::size_t count);

}  // namespace tilebase::detail
