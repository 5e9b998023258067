// A state needs at most n extra moves if a tile's step toward its home leads to one that does, or a step away
// leads to one that needs n - 2. So take each tile's cells from its home outward: then the first sort has
// just been settled, the second has not been touched, and one sweep in place finds all the states for the
// next n.
#include "query/search/large_sweep.hpp"

#include <bit>
#include <numeric>
#include <unordered_map>

namespace tilebase::detail {
namespace {

/// `Cells` has a bit for each cell.
template <class Cells>
class ExtraSweep {
public:
    ExtraSweep(const SearchGrid& grid, std::span<const int> tiles, const std::function<void()>& pulse)
        : grid_(grid), cells_(grid.shape.cells()), pulse_(pulse) {
        std::size_t placings = 1;
        for (const int tile : tiles) {
            Digit& digit = digits_.emplace_back(Digit{placings, std::vector<int>(cells_)});
            std::iota(digit.outward.begin(), digit.outward.end(), 0);
            std::ranges::sort(digit.outward, {}, [&](int cell) { return grid.apart(cell, tile); });
            goal_ += tile * std::exchange(placings, placings * cells_);
        }
        // Fresh memory takes long to touch.
        table_.kinds.reserve(placings);
        for (reached_.reserve(placings); reached_.size() < placings; pulse()) {
            reached_.resize(std::min(placings, reached_.size() + 32768));
            table_.kinds.resize(reached_.size());
        }
        settled_.resize(placings / cells_);
        for (int cell = 0; cell < cells_; ++cell) {
            all_ |= bit(cell);
            inner_ |= grid.cells[cell].column > 0 ? bit(cell) : 0;
            for (int move = 0; move < 4; ++move) {
                beside_[cell][move] =
                    cell + ((grid.cells[cell].exits >> move & 1) != 0 ? grid.steps[move] : 0);
            }
        }
        for (int pairs = 0; pairs <= most_pairs; ++pairs) {
            table_.extras.emplace_back().fill(static_cast<std::uint8_t>(2 * pairs));
        }
    }

    ExtraMoves run() && {
        for (int pairs = 0; pairs < most_pairs && std::exchange(grew_, false); ++pairs) {
            sweep(digits_.size() - 1, 0, all_);
        }
        return std::move(table_);
    }

private:
    /// Kind n, up to this, needs n pairs wherever the blank is.
    static constexpr int most_pairs = 8;

    struct Digit {
        std::size_t weight;
        std::vector<int> outward;
    };

    struct Slide {
        int from;
        int to;
        std::ptrdiff_t offset;  // What it adds to the placing.
    };

    static Cells bit(int cell) { return Cells{1} << cell; }

    /// Where the blank can go from these cells, within `room`.
    [[nodiscard]] Cells flood(Cells from, Cells room) const {
        const int columns = grid_.shape.columns;
        for (Cells last = 0; from != last;) {
            last = from;
            from = (from | from << columns | from >> columns | (from << 1 & inner_) | (from & inner_) >> 1) &
                   room;
        }
        return from;
    }

    /// The cells on which one more tile leaves the rest of the vacant ones in pieces.
    Cells walls(Cells vacant) {
        const auto [found, is_new] = walls_.try_emplace(vacant);
        for (int cell = 0; is_new && cell < cells_; ++cell) {
            const Cells room = vacant & ~bit(cell);
            if (flood(room & -room, room) != room) found->second |= bit(cell);
        }
        return found->second;
    }

    /// The higher digits add up to `first`, and leave these cells vacant.
    void sweep(std::size_t digit, std::size_t first, Cells vacant) {
        const auto weight = static_cast<std::ptrdiff_t>(digits_[digit].weight);
        const std::size_t before = slides_.size();
        for (const int cell : digits_[digit].outward) {
            const std::size_t next = first + cell * weight;
            if ((vacant & bit(cell)) == 0 || (digit == 1 && settled_[next / cells_])) continue;
            for (const int to : beside_[cell]) {
                if (to != cell && (vacant & bit(to)) != 0) {
                    slides_.push_back({cell, to, (to - cell) * weight});
                }
            }
            digit == 1 ? sweep_row(next, vacant ^ bit(cell)) : sweep(digit - 1, next, vacant ^ bit(cell));
            slides_.resize(before);
        }
    }

    /// The placings that differ only in the first tile. One with two tiles on a cell is never reached.
    void sweep_row(std::size_t first, Cells vacant) {
        if (++rows_ % 64 == 0) pulse_();
        Cells* const row = &reached_[first];
        const int cells = cells_;
        std::array<Cells, 8 * sizeof(Cells)> by_others{};
        if (goal_ - first < std::size_t(cells)) by_others[goal_ - first] = bit(grid_.home);
        for (const auto [from, to, offset] : slides_) {
            for (int cell = 0; cell < cells; ++cell) {
                by_others[cell] |= (row[offset + cell] >> from & 1) << to;
            }
        }
        const Cells walling = walls(vacant);
        Cells any_missed = 0;
        Cells any_new = 0;
        for (const int cell : digits_[0].outward) {
            if ((vacant & bit(cell)) == 0) continue;
            const Cells room = vacant ^ bit(cell);
            Cells now = row[cell] | by_others[cell];
            for (const int to : beside_[cell]) now |= (row[to] >> cell & 1) << to;
            std::uint16_t& kind = table_.kinds[first + cell];
            if ((walling & bit(cell)) == 0) {
                kind = static_cast<std::uint16_t>(kind + (now == 0));
                now = room & -Cells{now != 0};
            } else if (now != room) {
                now = flood(now, room);
                if (now != room) kind = raised(kind, room ^ now, now);
            }
            any_missed |= room ^ now;
            any_new |= now ^ std::exchange(row[cell], now);
        }
        settled_[first / cells] = any_missed == 0;
        grew_ |= any_new != 0;
    }

    /// The kind that needs one more pair where the blank is on a `missed` cell, and no more on a `met` one.
    std::uint16_t raised(std::uint16_t kind, Cells missed, Cells met) {
        if (met == 0) return kind + 1;
        // The tiles' own cells go with the larger side, so that many placings share the kind.
        if (std::popcount(missed) > std::popcount(met)) missed = ~met;
        const auto [found, is_new] = raised_.try_emplace({kind, missed}, kind);
        if (is_new && table_.extras.size() <= UINT16_MAX) {  // Beyond that, bounds are only lower.
            found->second = static_cast<std::uint16_t>(table_.extras.size());
            auto extras = table_.extras[kind];
            for (; missed != 0; missed &= missed - 1) extras[std::countr_zero(missed)] += 2;
            table_.extras.push_back(extras);
        }
        return found->second;
    }

    struct Hash {
        std::size_t operator()(std::pair<std::uint16_t, Cells> key) const {
            return static_cast<std::size_t>(std::uint64_t{key.second} * 65599 + key.first);
        }
    };

    const SearchGrid& grid_;
    int cells_;
    const std::function<void()>& pulse_;
    Cells all_ = 0;
    Cells inner_ = 0;                              // All but the first column.
    std::array<std::array<int, 4>, 64> beside_{};  // At an edge, the cell itself.
    std::vector<Digit> digits_;
    std::size_t goal_ = 0;

    ExtraMoves table_;
    std::vector<Cells> reached_;  // By placing, the blank's cells.
    std::vector<bool> settled_;   // By row: is all of it reached?
    std::vector<Slide> slides_;   // Those of the higher digits' tiles.
    std::unordered_map<Cells, Cells> walls_;
    std::unordered_map<std::pair<std::uint16_t, Cells>, std::uint16_t, Hash> raised_;
    std::size_t rows_ = 0;
    bool grew_ = true;
};

}  // namespace

ExtraMoves extra_moves(const SearchGrid& grid, std::span<const int> tiles,
                       const std::function<void()>& pulse) {
    return grid.shape.cells() <= 32 ? ExtraSweep<std::uint32_t>(grid, tiles, pulse).run()
                                    : ExtraSweep<std::uint64_t>(grid, tiles, pulse).run();
}

}  // namespace tilebase::detail
