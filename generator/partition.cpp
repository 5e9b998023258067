#include "core/symmetry.hpp"
#include "generator/generator.hpp"

namespace tilebase::detail {
namespace {

/// Each cell's pattern as a letter, for a goal that is no taller than it is wide and has its blank late.
std::string letters(const Board& goal, PatternSize size) {
    const Shape shape = goal.shape();
    if (shape == Shape{4, 4}) {
        // The best of those tried, for the blank in a corner, on an edge and in the centre.
        if (size == PatternSize::Large) return "aaaaaaaabbbbbbbb";
        if (goal.blank() == 15) return "abbbabbbaaccaacc";
        return goal.blank() == 14 ? "aaaabaacbbbcbbcc" : "aaaabaacbbccbbbc";
    }
    // Runs of columns, from the side that is far from the blank.
    const int tiles = shape.cells() - 1;
    const int most = size == PatternSize::Large || tiles <= 12 ? (tiles + 1) / 2 : 6;
    std::string found(shape.cells(), ' ');
    for (int i = 0, placed = 0; i < shape.cells(); ++i) {
        const int cell = i % shape.rows * shape.columns + i / shape.rows;
        if (cell != goal.blank()) found[cell] = static_cast<char>('a' + placed++ / most);
    }
    return found;
}

}  // namespace

Patterns partition(const Board& goal, PatternSize size) {
    const Board usual = equivalent_goals(goal).front();
    const Reduction reduction = *Reduction::between(goal, usual);
    const std::string pattern_of = letters(usual, size);
    std::vector<CellSet> homes(most_patterns);
    for (int cell = 0; cell < usual.shape().cells(); ++cell) {
        if (cell != usual.blank()) {
            homes[pattern_of[cell] - 'a'] |= static_cast<CellSet>(1U << reduction.source(cell));
        }
    }
    std::erase(homes, 0);
    return {goal, homes};
}

}  // namespace tilebase::detail
