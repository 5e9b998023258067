#include "query/batch/layout.hpp"

#include "query/input/lines.hpp"

namespace tilebase::detail {

std::optional<Layout> Layout::of(std::string_view bytes, const Record& record) {
    const int cells = record.board.shape.cells();
    if (!record.places.known || cells > small_cells || bytes.empty() || bytes.size() > max_size) {
        return std::nullopt;
    }
    if (bytes.find('\0') != std::string_view::npos) return std::nullopt;
    Layout layout;
    layout.shape_ = record.board.shape;
    layout.pattern_ = bytes;
    layout.tiles_.fill(max_cells);
    for (int cell = 0; cell < cells; ++cell) {
        const std::uint16_t place = record.places.offset(cell, bytes);
        const char byte = bytes.at(place);
        layout.places_[cell] = place;
        layout.pattern_[place] = 0;
        layout.tiles_[static_cast<unsigned char>(byte)] = record.board.tiles[cell];
        if (record.board.tiles[cell] == 0) layout.blank_ = byte;
    }
    layout.line_ends_ = count_line_ends(bytes, bytes.back());
    return layout;
}

}  // namespace tilebase::detail
