#include "query/grade/play.hpp"

#include "core/moves.hpp"
#include "core/text.hpp"

namespace tilebase {
namespace detail {
namespace {

template <class AnyTiles>
class Player {
public:
    Player(AnyTiles start, const Board& board, Metric metric)
        : tiles(std::move(start)),
          shape_(board.shape()),
          reach_(reach_of(metric)),
          blank_(board.blank()),
          row_(blank_ / shape_.columns),
          column_(blank_ % shape_.columns) {}

    /// Makes the step, and returns its way and how many tiles slid: none, if it is illegal.
    std::pair<int, int> make(Slide step) {
        int way = step.way();
        if (way == Slide::any_way) {
            for (way = 0; way < 3 && count_to(step.tile(), way) == 0;) ++way;
        }
        const int count = count_to(step.tile(), way);
        for (int slid = 0; slid < count; ++slid) {
            const int cell = blank_ + down[way] * shape_.columns + right[way];
            last_tile = tiles[std::exchange(blank_, cell)] = std::exchange(tiles[cell], 0);
        }
        row_ += count * down[way];
        column_ += count * right[way];
        return {way, count};
    }

    std::int64_t make_all(std::span<const Slide> steps) {
        return std::ranges::find_if(steps, [&](Slide step) { return make(step).second == 0; }) -
               steps.begin();
    }

    AnyTiles tiles;
    int last_tile = 0;

private:
    // In the order of `all_moves`. Branches on moves would be mispredicted.
    static constexpr std::array down{1, 0, 0, -1};
    static constexpr std::array right{0, -1, 1, 0};

    [[nodiscard]] int count_to(int tile, int way) const {
        for (int count = 1; count <= reach_; ++count) {
            const int row = row_ + count * down[way];
            const int column = column_ + count * right[way];
            if (static_cast<unsigned>(row) >= static_cast<unsigned>(shape_.rows) ||
                static_cast<unsigned>(column) >= static_cast<unsigned>(shape_.columns)) {
                break;
            }
            if (tile == 0 || tiles[row * shape_.columns + column] == tile) return count;
        }
        return 0;
    }

    Shape shape_;
    int reach_;
    int blank_;
    int row_;
    int column_;
};

}  // namespace

std::int64_t play_steps(Board& board, std::span<const Slide> steps, Metric metric) {
    const auto play_on = [&](auto tiles) {
        Player player(std::move(tiles), board, metric);
        const std::int64_t played = player.make_all(steps);
        board = Board::unchecked(board.shape(), player.tiles);
        return played;
    };
    return board.is_compact() ? play_on(board.by_cell()) : play_on(wide_tiles(board));
}

std::optional<Path> path_of(const Board& board, std::span<const Slide> steps, Metric metric) {
    Player player(wide_tiles(board), board, metric);
    Path path;
    for (const Slide step : steps) {
        const auto [way, count] = player.make(step);
        if (count == 0) return std::nullopt;
        append(path, {all_moves[way], count});
    }
    return path;
}

std::int64_t count_pushes(std::span<const Slide> steps) {
    std::int64_t pushes = 0;
    for (int last = Slide::any_way; const Slide step : steps) {
        pushes += step.way() == Slide::any_way || step.way() != last ? 1 : 0;
        last = step.way();
    }
    return pushes;
}

Answer in_pushes(const Board& board, Answer answer) {
    if (answer.kind != Answer::Kind::Moves) return answer;
    Player player(wide_tiles(board), board, Metric::Multi);
    std::vector<Slide> pushes;
    std::span<const Slide> rest = answer.steps;
    for (; !rest.empty(); rest = rest.subspan(1)) {
        const auto [way, count] = player.make(rest[0]);
        if (!pushes.empty() && pushes.back().way() == (count == 0 ? rest[0].way() : way)) pushes.pop_back();
        if (count == 0) break;
        pushes.emplace_back(player.last_tile, way);
    }
    answer.length = std::ssize(pushes) + count_pushes(rest);
    answer.steps = std::move(pushes);
    return answer;
}

}  // namespace detail

std::vector<Move> read_moves(const Board& board, std::string_view moves, MoveStyle style, Metric metric) {
    using namespace detail;
    Answer answer = read_answer(moves, {style, std::max(board.rows(), board.columns()), metric});
    if (answer.kind != Answer::Kind::Moves) throw Error(in_quotes(moves) + " is no list of moves");
    if (metric == Metric::Multi) answer = in_pushes(board, std::move(answer));
    Board reached = board;
    const std::int64_t played = play_steps(reached, answer.steps, metric);
    if (played < answer.length) throw BoardError(formatted("move {} is illegal", played + 1));
    return *path_of(board, answer.steps, metric);
}

Board play(const Board& board, std::string_view moves, MoveStyle style, Metric metric) {
    return play(board, read_moves(board, moves, style, metric));
}

}  // namespace tilebase
