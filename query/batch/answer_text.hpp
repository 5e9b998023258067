// Distances as lines of text.
#pragma once

#include <span>

#include "core/board.hpp"

namespace tilebase::detail {

/// The room that each answer needs, which is more than it keeps.
inline constexpr std::size_t answer_text_size = 4;

/// Writes a distance and a line end, and returns their end.
char* write_answer(char* out, Distance distance);

char* write_answers(char* out, std::span<const Distance> distances);

/// The same, for a processor that has AVX2.
char* write_answers_avx2(char* out, std::span<const Distance> distances);

}  // namespace tilebase::detail
