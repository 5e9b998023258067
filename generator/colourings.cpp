#include "generator/colourings.hpp"
namespace tilebase::detail {
std::vector<Colouring> colourings(const Board& goal, AxisSize size) { return {}; }
}
