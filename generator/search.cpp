// The frontier is one bitset for each cell of the blank, indexed by L/2 as the table is.
//
// - A move along a row keeps L, so it is an OR of whole words.
// - A move between rows changes L as MoveTable says, one state at a time.
// - Every move changes the colour of the blank's cell, as on a chessboard. So a depth writes only the
//   cells of one colour and reads only the others: one task owns each cell, and nothing is atomic.
// - For the same reason, the neighbours of depth d - 1 are at d or d - 2. A cell's own last frontier is
//   all that must be ruled out, and there is no set of visited states.
#include "generator/search.hpp"

#include <atomic>
#include <bit>
#include <utility>
#include <vector>

#include "core/move_table.hpp"
#include "platform/parallel.hpp"

namespace tilebase::detail {
namespace {

using Word = std::uint64_t;
using Bits = std::vector<Word>;
constexpr std::uint32_t word_bits = 64;

void set(Bits& bits, std::uint32_t index) { bits[index / word_bits] |= Word{1} << (index % word_bits); }

/// Bit k says whether order 2k is odd, which is whether its Lehmer digits have an odd sum.
Bits odd_orders(Shape shape, std::size_t words) {
    Bits odd(words);
    std::uint32_t size = 1;
    for (std::uint32_t radix = 3; size < states_per_blank(shape); size *= radix++) {
        // One more leading digit repeats all so far, inverted where that digit is odd.
        for (std::uint32_t digit = 1; digit < radix; ++digit) {
            for (std::uint32_t k = 0; k < size; ++k) {
                const std::uint32_t to = digit * size + k;
                odd[to / word_bits] |= ((odd[k / word_bits] >> (k % word_bits) ^ digit) & 1)
                                       << (to % word_bits);
            }
        }
    }
    return odd;
}

class Search {
public:
    Search(const Board& goal, int threads)
        : shape_(goal.shape()),
          ranking_(goal),
          words_((states_per_blank(shape_) + word_bits - 1) / word_bits),
          odd_(odd_orders(shape_, words_)),
          cells_(shape_.cells()) {
        parallel_for(cells_.size(), threads, [this](std::size_t cell) { prepare(static_cast<int>(cell)); });
        const Order order = order_of(goal);
        set(cells_[order.blank].reached, order.index / 2);
    }

    /// Finds the states at `depth` with the blank on `cell`, writes their distances, and counts them.
    Rank advance(int cell, int depth, char* table) {
        Cell& own = cells_[cell];
        for (const auto& [from, move] : own.vertical) pull(from, move, own.reached);
        // At an edge, the cell stands in for the missing neighbour: its frontier is ruled out anyway.
        const Word* left = cells_[neighbour(shape_, cell, Move::Left).value_or(cell)].frontier.data();
        const Word* right = cells_[neighbour(shape_, cell, Move::Right).value_or(cell)].frontier.data();
        Word* frontier = own.frontier.data();
        Word* reached = own.reached.data();
        char* distances = table + std::size_t{states_per_blank(shape_)} * cell;
        Rank count = 0;
        for (std::size_t i = 0, words = words_; i < words; ++i) {
            frontier[i] = (std::exchange(reached[i], 0) | left[i] | right[i]) & ~frontier[i];
            for (Word found = frontier[i]; found != 0; found &= found - 1, ++count) {
                distances[i * word_bits + std::countr_zero(found)] = static_cast<char>(depth);
            }
        }
        return count;
    }

private:
    struct Cell {
        Bits frontier;
        Bits reached;  // By vertical moves, during one depth.
        std::vector<std::pair<int, MoveTable>> vertical;
    };

    void prepare(int cell) {
        Cell& own = cells_[cell];
        own.frontier.resize(words_);
        own.reached.resize(words_);
        for (const Move move : {Move::Up, Move::Down}) {
            if (const auto from = neighbour(shape_, cell, move)) {
                own.vertical.emplace_back(*from, MoveTable(shape_, *from, cell));
            }
        }
    }

    void pull(int from, const MoveTable& move, Bits& reached) const {
        const Bits& frontier = cells_[from].frontier;
        const Word wanted = ranking_.odd_at(from) ? ~Word{0} : 0;
        for (std::uint32_t i = 0; i < frontier.size(); ++i) {
            if (frontier[i] == 0) continue;
            const Word low_bits = odd_[i] ^ wanted;  // Whether the solvable order is 2k or 2k + 1.
            for (Word states = frontier[i]; states != 0; states &= states - 1) {
                const auto bit = static_cast<std::uint32_t>(std::countr_zero(states));
                const std::uint32_t order =
                    (i * word_bits + bit) * 2 + static_cast<std::uint32_t>(low_bits >> bit & 1);
                set(reached, move(order) / 2);
            }
        }
    }

    Shape shape_;
    Ranking ranking_;
    std::size_t words_;
    Bits odd_;
    std::vector<Cell> cells_;
};

}  // namespace

Distances search(const Board& goal, int threads, const std::function<void(int, Rank)>& progress) {
    const Shape shape = goal.shape();
    Distances result{goal, Pages(state_count(shape))};
    result.bytes.will_fill();
    Search search(goal, threads);

    const auto colour = [&](int cell) { return (cell / shape.columns + cell % shape.columns) % 2; };
    std::array<std::vector<int>, 2> cells_by_parity;
    for (int cell = 0; cell < shape.cells(); ++cell) {
        cells_by_parity[colour(cell) ^ colour(goal.blank())].push_back(cell);
    }

    Rank total = 0;
    for (int depth = 0; total < state_count(shape); ++depth) {
        const std::vector<int>& cells = cells_by_parity[depth % 2];
        std::atomic<Rank> found = 0;
        parallel_for(cells.size(), threads,
                     [&](std::size_t i) { found += search.advance(cells[i], depth, result.bytes.data()); });
        result.histogram.at(depth) = found;
        total += found;
        if (progress) progress(depth, total);
    }
    return result;
}

}  // namespace tilebase::detail
