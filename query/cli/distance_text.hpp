// Distances as lines of text.
#pragma once

#include <span>

#include "core/board.hpp"
#include "core/os/processor.hpp"

namespace tilebase::detail {

/// The room that each answer needs, which may be more than it keeps.
inline constexpr std::size_t distance_text_size = 4;

/// Writes a distance and a line end, and returns their end.
char* write_distance(char* out, Distance distance);

/// The processor must have those vectors.
char* write_distances(char* out, std::span<const Distance> distances, Simd simd);

/// That, for one size of vector.
template <std::size_t VectorSize>
char* write_distance_blocks(char* out, const Distance* distances, std::size_t count);

}  // namespace tilebase::detail
