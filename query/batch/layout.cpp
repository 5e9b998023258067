#include "query/batch/layout.hpp"

#include <functional>

#include "query/input/lines.hpp"

namespace tilebase::detail {

std::optional<Layout> Layout::of(std::string_view bytes, const Record& record) {
    const int cells = record.board.shape.cells();
    if (cells > small_cells || bytes.empty() || bytes.size() > max_size) return std::nullopt;
    Layout layout;
    layout.shape_ = record.board.shape;
    layout.pattern_ = bytes;
    layout.mask_.assign(bytes.size(), '\xFF');
    layout.tiles_.fill(max_cells);
    for (int cell = 0; cell < cells; ++cell) {
        const char* byte = record.places[cell];
        if (std::less()(byte, bytes.data()) || !std::less()(byte, bytes.data() + bytes.size()))
            return std::nullopt;
        const auto place = static_cast<std::uint16_t>(byte - bytes.data());
        layout.places_[cell] = place;
        layout.pattern_[place] = layout.mask_[place] = 0;
        layout.tiles_[static_cast<unsigned char>(*byte)] = record.board.tiles[cell];
        if (record.board.tiles[cell] == 0) layout.blank_ = *byte;
    }
    layout.line_ends_ = count_line_ends(bytes, bytes.back());
    return layout;
}

}  // namespace tilebase::detail
