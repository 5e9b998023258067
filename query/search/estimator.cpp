#include "query/search/estimator.hpp"

namespace tilebase::detail {
namespace {

/// The bits only tell up from down, so an entry's distance is the number of steps down to the goal.
int steps_down(const Guide& guide, const PatternTable& table, Placing placing, int blank) {
    const Patterns& patterns = *table.patterns;
    const Pattern& pattern = *table.pattern;
    const Shape shape = patterns.goal().shape();
    const auto around = neighbours(shape);
    const EntryBit goal =
        bit_of(table, placing_of(pattern, pattern.home, 076543210 & ((1U << 3 * pattern.tiles) - 1)),
               patterns.goal().blank());

    EntryBit here = bit_of(table, placing, blank);
    // The distance modulo 4. Its first bit is the parity of the tiles' steps from home.
    int distance = 2 * (*here.byte >> here.shift & 1) +
                   std::popcount(static_cast<CellSet>((placing ^ pattern.home) & dark_cells(shape))) % 2;
    for (int steps = 0; steps < pattern_depth_limit; ++steps, distance += 3) {
        if (here.byte == goal.byte && here.shift == goal.shift) return steps;
        struct Step {
            Placing placing;
            int blank;
            EntryBit bit;
        };
        std::array<Step, 2 * max_cells> next;  // NOLINT(*-member-init): a board has fewer edges.
        std::size_t count = 0;
        const auto cells = static_cast<CellSet>(placing);
        for (unsigned blanks = patterns.region(cells, blank); blanks != 0; blanks &= blanks - 1) {
            for (unsigned tiles = cells & around[std::countr_zero(blanks)]; tiles != 0; tiles &= tiles - 1) {
                const int from = std::countr_zero(tiles);
                const Placing after = with_move(pattern, placing, from, std::countr_zero(blanks));
                next[count] = {after, from, bit_of(table, after, from)};
                __builtin_prefetch(next[count++].bit.byte);
            }
        }
        const auto down = std::find_if(next.begin(), next.begin() + count,
                                       [&](const Step& step) { return !step.bit.is_farther_than(distance); });
        if (down == next.begin() + count) break;
        placing = down->placing;
        blank = down->blank;
        here = down->bit;
    }
    guide.fail("a pattern's entries do not lead to the goal");
    return 0;
}

}  // namespace

Partition::Partition(const Patterns& patterns, const char* bits) : goal(patterns.goal()) {
    for (const Pattern& pattern : patterns.all()) {
        tables.push_back({&patterns, &pattern, bits + pattern.offset});
    }
}

View::View(const Guide& guide, const Partition& partition, const Reduction& reduction, const Board& board) {
    const Board& goal = partition.goal;
    const int cells = goal.shape().cells();
    std::array<int, max_cells> home_of{};
    for (int at = 0; at < cells; ++at) {
        cell[reduction.source(at)] = static_cast<std::uint8_t>(at);
        home_of[goal[at]] = at;
    }
    for (std::size_t i = 0; const PatternTable& table : partition.tables) {
        const Pattern& pattern = *table.pattern;
        tables[i] = table;
        unsigned held = 0;
        Order3 order = 0;
        for (int at = 0, place = 0; at < cells; ++at) {
            const int home = home_of[reduction.name(board[reduction.source(at)])];
            if ((pattern.home >> home & 1) == 0) continue;
            order |= std::popcount(pattern.home & ((1U << home) - 1)) << 3 * place++;
            held |= 1U << at;
        }
        const Placing placing = placing_of(pattern, held, order);
        const int distance = steps_down(guide, table, placing, cell[board.blank()]);
        placings[i++] = placing + distance * one_move;
        estimate += distance;
    }
}

}  // namespace tilebase::detail
