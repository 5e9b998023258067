// A placing of the tiles needs at most n extra pairs of moves if a step toward a tile's home leads to one
// that does, or a step away leads to one that needs n - 1. So take each tile's cells from its home outward:
// then the first kind has just been settled, the second still has its last value, and one sweep in place
// finds all the placings for the next n. A word holds those that differ only in the first tile, a bit for
// each cell.
#include "query/solve/search/large_sweep.hpp"

#include <bit>
#include <numeric>

namespace tilebase::detail {
namespace {

class PairSweep {
public:
    PairSweep(const SearchGrid& grid, std::span<const int> tiles, std::uint64_t* table,
              const std::function<void()>& pulse)
        : grid_(grid), cells_(grid.cells.size()), table_(table), pulse_(pulse) {
        std::size_t words = 1;
        std::size_t goal = 0;
        for (const int tile : tiles.subspan(1)) {
            Digit& digit = digits_.emplace_back(Digit{words, std::vector<int>(cells_)});
            std::iota(digit.outward.begin(), digit.outward.end(), 0);
            std::ranges::sort(digit.outward, {}, [&](int cell) { return grid.apart(cell, tile); });
            goal += tile * std::exchange(words, words * cells_);
        }
        for (reached_.reserve(words); reached_.size() < words; pulse()) {
            reached_.resize(std::min(words, reached_.size() + 32768));
        }
        for (int cell = 0; cell < grid.shape.cells(); ++cell) {
            for (int move = 0; move < 4; ++move) {
                if ((grid.cells[cell].exits >> move & 1) == 0) continue;
                const int to = cell + grid.steps[move];
                anywhere_[move] |= Cells{1} << to;
                if (grid.apart(to, tiles[0]) > grid.apart(cell, tiles[0])) outward_[move] |= Cells{1} << to;
            }
        }
        seeds_.emplace_back(goal, Cells{1} << tiles[0]);
    }

    void run() {
        for (int pairs = 0; pairs < 3; ++pairs) sweep(digits_.size() - 1, 0, ~Cells{0} >> (64 - cells_));
    }

private:
    using Cells = std::uint64_t;

    struct Digit {
        std::size_t weight;
        std::vector<int> outward;
    };

    /// `onto` has the cells that each move may reach.
    [[nodiscard]] Cells spread(Cells from, const std::array<Cells, 4>& onto) const {
        const int columns = grid_.shape.columns;
        return from | (from << columns & onto[0]) | (from >> 1 & onto[1]) | (from << 1 & onto[2]) |
               (from >> columns & onto[3]);
    }

    /// The higher digits add up to `first`, and leave these cells vacant.
    void sweep(std::size_t digit, std::size_t first, Cells vacant) {
        if (digit == 0) return sweep_row(first, vacant);
        const auto weight = static_cast<std::ptrdiff_t>(digits_[digit].weight);
        const std::size_t before = slides_.size();
        for (const int cell : digits_[digit].outward) {
            if ((vacant >> cell & 1) == 0) continue;
            for (unsigned exits = grid_.cells[cell].exits; exits != 0; exits &= exits - 1) {
                slides_.push_back(grid_.steps[std::countr_zero(exits)] * weight);
            }
            sweep(digit - 1, first + cell * weight, vacant ^ Cells{1} << cell);
            slides_.resize(before);
        }
    }

    /// The first two tiles. A placing with two tiles on a cell is never reached, so it adds nothing.
    void sweep_row(std::size_t first, Cells vacant) {
        if (++rows_ % 128 == 0) pulse_();
        Cells* const row = &reached_[first];
        std::array<Cells, 64> by_others{};
        for (const auto& [word, cell] : seeds_) {
            if (word - first < cells_) by_others[word - first] |= cell;
        }
        for (const std::ptrdiff_t slide : slides_) {
            for (std::size_t cell = 0; cell < cells_; ++cell) by_others[cell] |= (row + slide)[cell];
        }
        for (const int cell : digits_[0].outward) {
            const Cells room = vacant & ~(Cells{1} << cell);
            if (room == vacant || row[cell] == room) continue;
            Cells now = by_others[cell] | spread(row[cell], anywhere_);
            for (unsigned exits = grid_.cells[cell].exits; exits != 0; exits &= exits - 1) {
                now |= row[cell + grid_.steps[std::countr_zero(exits)]];
            }
            now &= room;
            for (Cells last = 0; now != last;) now = spread(last = now, outward_) & room;
            row[cell] = now;
            std::size_t entry = (first + cell) * cells_;
            for (Cells missed = room ^ now; missed != 0; missed >>= 32, entry += 32) add_pair(entry, missed);
        }
    }

    /// Adds 1 to those of the 32 entries from `entry` on that have a bit in `which`.
    void add_pair(std::size_t entry, Cells which) {
        std::uint64_t ones = which & 0xFFFFFFFF;
        ones = (ones | ones << 16) & 0x0000FFFF0000FFFF;
        ones = (ones | ones << 8) & 0x00FF00FF00FF00FF;
        ones = (ones | ones << 4) & 0x0F0F0F0F0F0F0F0F;
        ones = (ones | ones << 2) & 0x3333333333333333;
        ones = (ones | ones << 1) & 0x5555555555555555;
        table_[entry / 32] += ones << entry % 32 * 2;
        table_[entry / 32 + 1] += ones >> 1 >> (63 - entry % 32 * 2);
    }

    const SearchGrid& grid_;
    std::size_t cells_;
    std::uint64_t* table_;
    const std::function<void()>& pulse_;

    std::vector<Digit> digits_;  // Of a word's index: one for each tile but the first.
    std::vector<Cells> reached_;
    std::vector<std::pair<std::size_t, Cells>> seeds_;
    std::array<Cells, 4> anywhere_{};
    std::array<Cells, 4> outward_{};      // Farther from the first tile's home.
    std::vector<std::ptrdiff_t> slides_;  // What each move of a higher digit's tile adds to the index.
    std::size_t rows_ = 0;
};

}  // namespace

void count_pairs(const SearchGrid& grid, std::span<const int> tiles, std::uint64_t* table,
                 const std::function<void()>& pulse) {
    PairSweep(grid, tiles, table, pulse).run();
}

}  // namespace tilebase::detail
