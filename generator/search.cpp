// The frontier is one bitset for each cell of the blank, indexed by L/2 as the table is.
//
// - A move along a row keeps L, so it is an OR of whole words.
// - A move between rows changes L as MoveTable says, one state at a time.
//
// In the single-tile metric:
//
// - Every move changes the colour of the blank's cell, as on a chessboard. So a depth writes only the
//   cells of one colour and reads only the others: one task owns each cell, and nothing is atomic.
// - For the same reason, the neighbours of depth d - 1 are at d or d - 2. A cell's own last frontier is
//   all that must be ruled out, and there is no set of visited states.
//
// In the multi-tile metric neighbours may be equally far, so there is such a set. A depth first slides the
// frontier along each column, and then along the rows. The states of one column are all a move apart, so
// one that was reached along its column is not slid along it again.
#include <atomic>
#include <bit>
#include <utility>
#include <vector>

#include "core/rank.hpp"
#include "core/text.hpp"
#include "generator/generator.hpp"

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
    Search(const Board& goal, Metric metric, int threads)
        : goal_(goal),
          metric_(metric),
          threads_(threads),
          shape_(goal.shape()),
          ranking_(goal),
          words_((states_per_blank(shape_) + word_bits - 1) / word_bits),
          odd_(odd_orders(shape_, words_)),
          cells_(shape_.cells()) {
        parallel_for(cells_.size(), threads, [this](std::size_t cell) { prepare(static_cast<int>(cell)); });
        const Order order = order_of(goal);
        if (metric == Metric::Multi) rows_.resize(shape_.rows, Bits(words_));
        set(cells_[order.blank].reached, order.index / 2);
    }

    /// Finds the states at `depth`, writes their distances, and counts them.
    Rank advance(int depth, char* table) {
        std::atomic<Rank> found = 0;
        if (metric_ == Metric::Multi) {
            parallel_for(shape_.columns, threads_,
                         [&](std::size_t column) { slide_along(static_cast<int>(column)); });
            const std::size_t stretches = (words_ + stretch - 1) / stretch;
            parallel_for(stretches * shape_.rows, threads_, [&](std::size_t task) {
                found += settle(static_cast<int>(task / stretches), task % stretches * stretch, depth, table);
            });
            return found;
        }
        std::vector<int> cells;
        for (int cell = 0; cell < shape_.cells(); ++cell) {
            if (steps_between(shape_, cell, goal_.blank()) % 2 == depth % 2) cells.push_back(cell);
        }
        parallel_for(cells.size(), threads_,
                     [&](std::size_t i) { found += step_to(cells[i], depth, table); });
        return found;
    }

private:
    /// The words that one task settles.
    static constexpr std::size_t stretch = 16384;

    struct Cell {
        Bits frontier;
        Bits reached;  // By vertical moves, during one depth.
        Bits seen;
        std::vector<std::pair<int, MoveTable>> vertical;  // From each neighbour.
    };

    /// Writes the distance of each state in a word, and counts them.
    static Rank write(Word found, char* distances, int depth) {
        Rank count = 0;
        for (; found != 0; found &= found - 1, ++count) {
            distances[std::countr_zero(found)] = static_cast<char>(depth);
        }
        return count;
    }

    /// A depth of the single-tile metric, for the states with the blank on `cell`.
    Rank step_to(int cell, int depth, char* table) {
        Cell& own = cells_[cell];
        for (const auto& neighbour : own.vertical) {
            each_order(neighbour.first,
                       [&](std::uint32_t order) { set(own.reached, neighbour.second(order) / 2); });
        }
        // At an edge, the cell stands in for the missing neighbour: its frontier is ruled out anyway.
        const Word* left = cells_[neighbour(shape_, cell, Move::Left).value_or(cell)].frontier.data();
        const Word* right = cells_[neighbour(shape_, cell, Move::Right).value_or(cell)].frontier.data();
        Word* frontier = own.frontier.data();
        Word* reached = own.reached.data();
        char* distances = table + std::size_t{states_per_blank(shape_)} * cell;
        Rank count = 0;
        for (std::size_t i = 0, words = words_; i < words; ++i) {
            frontier[i] = (std::exchange(reached[i], 0) | left[i] | right[i]) & ~frontier[i];
            count += write(frontier[i], distances + i * word_bits, depth);
        }
        return count;
    }

    void slide_along(int column) {
        for (int from = column; from < shape_.cells(); from += shape_.columns) {
            for (const Move move : {Move::Up, Move::Down}) {
                std::vector<std::pair<const MoveTable*, Bits*>> hops;
                for (auto to = neighbour(shape_, from, move); to; to = neighbour(shape_, *to, move)) {
                    Cell& next = cells_[*to];
                    hops.emplace_back(
                        &(move == Move::Down ? next.vertical.front() : next.vertical.back()).second,
                        &next.reached);
                }
                if (hops.empty()) continue;
                each_order(from, [&](std::uint32_t order) {
                    for (const auto& [table, reached] : hops) set(*reached, (order = (*table)(order)) / 2);
                });
            }
        }
    }

    /// The rest of a depth of the multi-tile metric, for one stretch of the cells of one row.
    Rank settle(int row, std::size_t first, int depth, char* table) {
        const std::size_t end = std::min(first + stretch, words_);
        const Bits along(rows_[row].data() + first, rows_[row].data() + end);
        std::fill(rows_[row].data() + first, rows_[row].data() + end, 0);
        Rank count = 0;
        for (int cell = row * shape_.columns; cell < (row + 1) * shape_.columns; ++cell) {
            Cell& own = cells_[cell];
            char* distances = table + std::size_t{states_per_blank(shape_)} * cell;
            for (std::size_t i = first; i < end; ++i) {
                const Word reached = std::exchange(own.reached[i], 0);
                const Word found = (reached | along[i - first]) & ~own.seen[i];
                own.seen[i] |= found;
                own.frontier[i] = depth == 0 ? found : found & ~reached;
                rows_[row][i] |= found;
                count += write(found, distances + i * word_bits, depth);
            }
        }
        return count;
    }

    void prepare(int cell) {
        Cell& own = cells_[cell];
        own.frontier.resize(words_);
        own.reached.resize(words_);
        if (metric_ == Metric::Multi) own.seen.resize(words_);
        for (const Move move : {Move::Up, Move::Down}) {
            if (const auto from = neighbour(shape_, cell, move)) {
                own.vertical.emplace_back(*from, MoveTable(shape_, *from, cell));
            }
        }
    }

    /// Calls `use` with L for each state of a cell's frontier.
    template <class Use>
    void each_order(int from, const Use& use) const {
        const Bits& frontier = cells_[from].frontier;
        const Word wanted = ranking_.odd_at(from) ? ~Word{0} : 0;
        for (std::uint32_t i = 0; i < frontier.size(); ++i) {
            if (frontier[i] == 0) continue;
            const Word low_bits = odd_[i] ^ wanted;  // Whether the solvable order is 2k or 2k + 1.
            for (Word states = frontier[i]; states != 0; states &= states - 1) {
                const auto bit = static_cast<std::uint32_t>(std::countr_zero(states));
                use((i * word_bits + bit) * 2 + static_cast<std::uint32_t>(low_bits >> bit & 1));
            }
        }
    }

    Board goal_;
    Metric metric_;
    int threads_;
    Shape shape_;
    Ranking ranking_;
    std::size_t words_;
    Bits odd_;
    std::vector<Cell> cells_;
    std::vector<Bits> rows_;  // The whole frontier of all the cells of each.
};

}  // namespace

Table search_boards(const Board& goal, Metric metric, int threads, const TableProgress& progress) {
    Table table({goal, metric, Ranking(goal), {Histogram{}}});
    Search search(goal, metric, threads);
    const Rank states = state_count(goal.shape());
    for (Rank depth = 0, total = 0; total < states; ++depth) {
        const Rank found = search.advance(static_cast<int>(depth), table.bytes.data());
        table.head.histograms[0].at(depth) = found;
        total += found;
        if (progress) progress(formatted("of states, depth {}", depth), total, states);
    }
    return table;
}

}  // namespace tilebase::detail
