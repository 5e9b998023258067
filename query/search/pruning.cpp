#include "query/search/pruning.hpp"

#include <tuple>

namespace tilebase::detail {
namespace {

struct Route {
    /// What it does, on a board without edges: for each cell that holds another tile than at first, that
    /// cell and the tile, a byte each, in the order of the cells.
    std::array<std::uint64_t, 3> effect;
    int length;
    History moves;
    std::array<int, 4> reach;  // The farthest that the blank goes, in each direction.
};

/// Tries every sequence that never takes a move back.
class Walker {
public:
    Walker(Shape shape, int longest) : shape_(shape), longest_(longest) {
        for (std::size_t cell = 0; cell < tiles_.size(); ++cell) {
            tiles_[cell] = static_cast<std::uint8_t>(cell);
        }
    }

    std::vector<Route> walk() && {
        extend(0, 0, {{}, 0, 0, {}});
        return std::move(found_);
    }

private:
    /// The board wraps around, too far away for any sequence to notice.
    static std::size_t cell(int row, int column) { return (row & 15) * 16 + (column & 15); }

    void extend(int row, int column, Route sequence) {  // NOLINT(*-value-param): its reach is changed.
        auto& [down, left, right, up] = sequence.reach;
        std::tie(down, left, right, up) = std::tuple(std::max(down, row), std::max(left, -column),
                                                     std::max(right, column), std::max(up, -row));
        const auto [shorter, longer] = std::minmax({down + up + 1, left + right + 1});
        if (shorter > std::min(shape_.rows, shape_.columns) ||
            longer > std::max(shape_.rows, shape_.columns)) {
            return;
        }
        found_.push_back(sequence);
        for (int r = -up, changed = 0; r <= down; ++r) {
            for (int c = -left; c <= right; ++c) {
                if (tiles_[cell(r, c)] == cell(r, c)) continue;
                std::uint64_t& word = found_.back().effect.at(changed++ / 4);
                word = word << 16 | cell(r, c) << 8 | tiles_[cell(r, c)];
            }
        }
        for (unsigned move = 0; move < 4 && sequence.length < longest_; ++move) {
            if (sequence.length > 0 && move == 3 - (sequence.moves & 3)) continue;
            const int to_row = row + std::array{1, 0, 0, -1}[move];
            const int to_column = column + std::array{0, -1, 1, 0}[move];
            std::swap(tiles_[cell(row, column)], tiles_[cell(to_row, to_column)]);
            extend(to_row, to_column, {{}, sequence.length + 1, sequence.moves << 2 | move, sequence.reach});
            std::swap(tiles_[cell(row, column)], tiles_[cell(to_row, to_column)]);
        }
    }

    Shape shape_;
    int longest_;
    std::array<std::uint8_t, 256> tiles_{};
    std::vector<Route> found_;
};

}  // namespace

DuplicatePruning::DuplicatePruning(Shape shape) : allowed_(histories) {
    for (std::size_t history = 0; history < histories; ++history) {
        allowed_[history] = 15 & ~(8U >> (history & 3));
    }
    std::vector<Route> sequences = Walker(shape, longest).walk();
    std::ranges::sort(sequences, {}, [](const Route& s) {
        return std::tie(s.effect[0], s.effect[1], s.effect[2], s.length, s.moves);
    });
    for (auto first = sequences.begin(), later = first; later != sequences.end(); ++later) {
        if (later->effect != first->effect) first = later;
        const auto fits_inside = [&](const Route& earlier) {
            return std::ranges::equal(earlier.reach, later->reach, std::less_equal());
        };
        if (std::none_of(first, later, fits_inside)) continue;
        const std::size_t step = std::size_t{1} << 2 * (later->length - 1);
        for (std::size_t history = later->moves >> 2; history < histories; history += step) {
            allowed_[history] &= static_cast<std::uint8_t>(~(1U << (later->moves & 3)));
        }
    }
}

}  // namespace tilebase::detail
