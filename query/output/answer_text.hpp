// Distances as lines of text.
#pragma once

#include <span>

#include "core/board.hpp"

namespace tilebase::detail {

/// The room that each answer needs, which may be more than it keeps.
inline constexpr std::size_t answer_text_size = 4;

/// Writes a distance and a line end, and returns their end.
char* write_answer(char* out, Distance distance);

char* write_answers(char* out, std::span<const Distance> distances);

/// The same, with vectors if the processor has them.
char* write_answers_quickly(char* out, std::span<const Distance> distances);

}  // namespace tilebase::detail
