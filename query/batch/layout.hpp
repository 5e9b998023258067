#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/table_format.hpp"
#include "query/input/record.hpp"

namespace tilebase::detail {

/// The bytes from one record's end to the next one's, with the places of the cells marked.
///
///     bytes   3 \n 1   0   3 \n 4   2   5 \n 7   8   6 \n
///     fixed   x  x   x   x    x   x   x    x   x   x    x
class Layout {
public:
    static constexpr std::size_t max_size = 1024;

    /// The layout of a repeatable record that was read from `bytes`.
    /// Nothing unless it has up to 9 cells, of one byte each.
    static std::optional<Layout> of(std::string_view bytes, const Record& record);

    [[nodiscard]] std::size_t size() const { return pattern_.size(); }
    [[nodiscard]] Shape shape() const { return shape_; }
    [[nodiscard]] std::size_t place(int cell) const { return places_[cell]; }
    [[nodiscard]] char blank() const { return blank_; }
    [[nodiscard]] std::uint64_t line_ends() const { return line_ends_; }

    /// The bytes, with 0 at the cells and nowhere else.
    [[nodiscard]] const std::string& pattern() const { return pattern_; }

    [[nodiscard]] bool repeated_by(const char* record) const {
        for (const char byte : pattern_) {
            if (byte != 0 && byte != *record) return false;
            ++record;
        }
        return true;
    }

    /// The board in a record. A byte that is neither the blank nor a tile makes it illegal.
    [[nodiscard]] Board board(const char* record) const {
        Board board{shape_};
        for (int cell = 0, cells = shape_.cells(); cell < cells; ++cell) {
            board.tiles[cell] = tiles_[static_cast<unsigned char>(record[places_[cell]])];
        }
        return board;
    }

    bool operator==(const Layout&) const = default;

private:
    std::string pattern_;
    Shape shape_;
    std::array<std::uint16_t, small_cells> places_{};
    char blank_ = '0';
    std::array<Tile, 256> tiles_{};  // By byte.
    std::uint64_t line_ends_ = 0;
};

}  // namespace tilebase::detail
