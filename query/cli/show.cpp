#include "query/cli/show.hpp"

#include <unistd.h>

#include <cstdlib>

#include "core/text.hpp"

namespace tilebase::detail {
namespace {

constexpr std::size_t screen_width = 80;
constexpr std::size_t gap = 3;

std::string padded(std::string text, std::size_t width) {
    return text.append(width - std::min(width, text.size()), ' ');
}

std::string draw_cell(Tile tile, bool marked, std::size_t digits, bool colour) {
    std::string number = tile == 0 ? "." : concat(tile);
    number.insert(0, digits - number.size(), ' ');
    if (!marked) return concat(" ", number, " ");
    return colour ? concat("\x1B[1;33m[", number, "]\x1B[0m") : concat("[", number, "]");
}

}  // namespace

bool wants_colour() {
    const char* no_color = std::getenv("NO_COLOR");
    return (no_color == nullptr || *no_color == '\0') && ::isatty(STDOUT_FILENO) != 0;
}

std::string draw_steps(const Board& board, const Path& path, MoveStyle style, bool colour) {
    const Shape shape = board.shape;
    const std::size_t digits = shape.cells() > 10 ? 2 : 1;
    const std::size_t board_width = (digits + 2) * shape.cols;
    const std::size_t width = board_width + gap;
    const std::size_t per_band = screen_width / width;

    std::string drawing;
    std::vector<std::string> band(1 + shape.rows);  // A line of captions, then the rows.
    Board now = board;
    for (std::size_t step = 0; step <= path.size(); ++step) {
        std::string caption = " start";
        const int moved_to = step == 0 ? -1 : now.blank();
        if (step > 0) {
            std::array<char, path_text_size> move{};
            char* end = write_path(move.data(), now, std::span(path).subspan(step - 1, 1), style);
            caption = concat(" ", step, ": ", std::string_view(move.data(), end));
            now = moved(now, path[step - 1]).value_or(now);
        }
        band[0] += padded(caption, width);
        for (int cell = 0; cell < shape.cells(); ++cell) {
            std::string& line = band[1 + cell / shape.cols];
            line += draw_cell(now.tiles[cell], cell == moved_to, digits, colour);
            if ((cell + 1) % shape.cols == 0) line.append(gap, ' ');
        }
        if ((step + 1) % per_band != 0 && step < path.size()) continue;
        for (std::string& line : band) {
            drawing += concat(std::string_view(line).substr(0, line.find_last_not_of(' ') + 1), "\n");
            line.clear();
        }
        drawing += '\n';
    }
    return drawing;
}

}  // namespace tilebase::detail
