#include "query/cli/show.hpp"

#include "core/board.hpp"
#include "core/moves.hpp"
#include "core/os/environment.hpp"
#include "core/os/file.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

constexpr std::size_t screen_width = 80;
constexpr std::size_t gap = 3;
constexpr std::size_t most_drawn_cells = 4'000'000;

std::string padded(std::string text, std::size_t width) {
    return text.append(width - std::min(width, text.size()), ' ');
}

std::string draw_cell(int tile, bool marked, std::size_t digits, bool colour) {
    std::string number = tile == 0 ? "." : std::to_string(tile);
    number.insert(0, digits - number.size(), ' ');
    if (!marked) return formatted(" {} ", number);
    return colour ? formatted("\x1B[1;33m[{}]\x1B[0m", number) : formatted("[{}]", number);
}

}  // namespace

bool wants_colour() { return environment("NO_COLOR").empty() && File::standard_output().is_terminal(); }

std::string_view legend(MoveStyle style) {
    constexpr std::array legends{
        "Letters say where the blank goes: at D it goes down, and the [tile] under it up.\n",
        "Letters say where the [tile] goes: at U it goes up, into the blank.\n",
        "Numbers are the [tiles] to push into the blank.\n",
    };
    return legends.at(static_cast<std::size_t>(style));
}

std::string explain_unsolvable(const Board& board, const Board& goal) {
    std::string text =
        why_unsolvable(board, goal).value_or("") + "\nSwapping any two tiles would mend that.\n";
    for (const std::string_view name : reachable_goals(board)) {
        const Board other = goal_board(parse_goal_name(name).value(), board.shape());
        text += formatted("As it is, it can reach {}: pass --goal {}\n",
                          board.shape().cells() > 100 ? "another goal" : to_string(other), name);
    }
    return text + "\n";
}

std::string draw_steps(const Board& board, const Path& steps, MoveStyle style, Metric metric, bool colour) {
    const std::vector<Push> path = pushes_of(steps, metric);
    const Shape shape = board.shape();
    if (path.size() * shape.cells() > most_drawn_cells) {
        return formatted("{} of this board are too many to draw\n\n", counted(path.size(), "step"));
    }
    const std::size_t digits = std::to_string(shape.cells() - 1).size();
    const std::size_t board_width = (digits + 2) * shape.columns;
    const std::size_t width = board_width + gap;
    const std::size_t per_band = std::max<std::size_t>(screen_width / width, 1);

    std::string drawing;
    std::vector<std::string> band(1 + shape.rows);  // A line of captions, then the rows.
    Board now = board;
    for (std::size_t step = 0; step <= path.size(); ++step) {
        std::string caption = " start";
        const Board before = now;
        if (step > 0) {
            caption =
                formatted(" {}: {}", step,
                          write_moves(now, Path(path[step - 1].count, path[step - 1].move), style, metric));
            now = pushed(now, path[step - 1]);
        }
        band[0] += padded(caption, width);
        for (int cell = 0; cell < shape.cells(); ++cell) {
            std::string& line = band[1 + cell / shape.columns];
            line += draw_cell(now[cell], now[cell] != 0 && now[cell] != before[cell], digits, colour);
            if ((cell + 1) % shape.columns == 0) line.append(gap, ' ');
        }
        if ((step + 1) % per_band != 0 && step < path.size()) continue;
        for (std::string& line : band) {
            drawing += formatted("{}\n", std::string_view(line).substr(0, line.find_last_not_of(' ') + 1));
            line.clear();
        }
        drawing += '\n';
    }
    return drawing;
}

}  // namespace tilebase::detail
