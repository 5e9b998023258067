#pragma once

#include "query/input/reader.hpp"

namespace tilebase::detail {

/// Joins records in twos: a start and its goal, in that order unless their labels say otherwise.
/// A bad record keeps its place in its pair. One that has a goal already stands alone.
std::unique_ptr<Reader> pair_up(std::unique_ptr<Reader> boards);

}  // namespace tilebase::detail
