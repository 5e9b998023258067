// The public interface: it checks its arguments, and shares the work among threads.
#include "tilebase/tilebase.hpp"

#include "core/text.hpp"
#include "platform/parallel.hpp"
#include "query/solve/grade.hpp"
#include "query/solve/sample.hpp"

namespace tilebase {

using namespace detail;

namespace {

[[noreturn]] void fail_on_shapes(const Board& board, const Board& goal) {
    throw BoardError(
        formatted("the board is {}, but its goal is {}", to_string(board.shape()), to_string(goal.shape())));
}

void require_same_shape(const Board& board, const Board& goal) {
    if (board.shape() != goal.shape()) fail_on_shapes(board, goal);
}

void require_same_count(std::size_t boards, std::size_t others, std::string_view noun) {
    if (boards != others)
        throw Error(formatted("there are {}, but {}", counted(boards, "board"), counted(others, noun)));
}

int threads_of(const Effort& effort) { return effort.threads > 0 ? effort.threads : available_cores(); }

/// Calls `answer(first, count)` for pieces of an array, each long enough to be worth a thread.
void in_pieces(std::size_t size, const Effort& effort,
               const std::function<void(std::size_t, std::size_t)>& answer) {
    constexpr std::size_t piece = std::size_t{1} << 16;
    if (size <= piece) return answer(0, size);
    parallel_for((size + piece - 1) / piece, threads_of(effort),
                 [&](std::size_t i) { answer(i * piece, std::min(piece, size - i * piece)); });
}

}  // namespace

std::optional<std::vector<Move>> Solutions::next() { return step_(); }

Tablebase::Tablebase() : catalog_(std::make_shared<Catalog>()) {}

Tablebase::Tablebase(const std::filesystem::path& file)
    : catalog_(std::make_shared<Catalog>(file.native())) {}

Tablebase Tablebase::with(Effort effort) const {
    Tablebase copy = *this;
    copy.effort_ = effort;
    return copy;
}

Board Tablebase::default_goal(Shape shape) const {
    if (!shape.supported()) throw BoardError(shape_limit(shape));
    return catalog_->default_goal(shape);
}

Solver Tablebase::solver(const Board& board, const std::optional<Board>& goal) const {
    if (goal) require_same_shape(board, *goal);
    return goal ? Solver(*catalog_, *goal) : Solver(*catalog_, catalog_->default_goal(board.shape()));
}

std::optional<int> Tablebase::distance(const Board& board, const std::optional<Board>& goal) const {
    const Distance found = solver(board, goal).distance(board);
    return found == unsolvable ? std::nullopt : std::optional<int>(found);
}

void Tablebase::distances(std::span<const Board> boards, std::span<Distance> out,
                          const std::optional<Board>& goal) const {
    require_same_count(boards.size(), out.size(), "place");
    in_pieces(boards.size(), effort_, [&](std::size_t first, std::size_t count) {
        for (std::size_t end = first, last = first + count; first < last; first = end) {
            while (end < last && boards[end].shape() == boards[first].shape()) ++end;
            solver(boards[first], goal).distances(boards.subspan(first, end - first), &out[first]);
        }
    });
}

void Tablebase::distances(std::span<const Board> boards, std::span<const Board> goals,
                          std::span<Distance> out) const {
    require_same_count(boards.size(), goals.size(), "goal");
    require_same_count(boards.size(), out.size(), "place");
    in_pieces(boards.size(), effort_, [&](std::size_t first, std::size_t count) {
        for (std::size_t end = first, last = first + count; first < last; first = end) {
            for (; end < last && goals[end] == goals[first]; ++end)
                require_same_shape(boards[end], goals[end]);
            const Solver for_goal(*catalog_, goals[first]);
            if (end - first == 1) out[first] = for_goal.distance(boards[first]);
            if (end - first > 1) for_goal.distances(boards.subspan(first, end - first), &out[first]);
        }
    });
}

void Tablebase::distances(std::span<const Tile> tiles, std::span<Distance> out, const Board& goal) const {
    const std::size_t cells = goal.shape().cells();
    if (tiles.size() != out.size() * cells) {
        throw Error(formatted("{} of {} need {}, not {}", counted(out.size(), "board"),
                              to_string(goal.shape()), counted(out.size() * cells, "tile"),
                              with_commas(tiles.size())));
    }
    const Solver for_goal = solver(goal, goal);
    in_pieces(out.size(), effort_, [&](std::size_t first, std::size_t count) {
        const std::size_t done =
            for_goal.distances(tiles.subspan(first * cells, count * cells), out.data() + first);
        if (done == count) return;
        throw BoardError(formatted("board {}: a {} board holds each of 0 to {} once", first + done,
                                   to_string(goal.shape()), cells - 1));
    });
}

std::optional<std::vector<Move>> Tablebase::solve(const Board& board,
                                                  const std::optional<Board>& goal) const {
    return solver(board, goal).first_path(board);
}

Solutions Tablebase::solutions(const Board& board, const std::optional<Board>& goal) const {
    // It holds on to the tables, so it may outlive this object.
    return Solutions([tables = *this, board, target = solver(board, goal).goal(), started = false,
                      path = std::optional<Path>()]() mutable {
        const Solver for_goal = tables.solver(board, target);
        if (!started) {
            path = for_goal.first_path(board);
        } else if (path) {
            path = next_path(for_goal, board, *path);
        }
        started = true;
        return path;
    });
}

std::vector<Move> Tablebase::best_moves(const Board& board, const std::optional<Board>& goal) const {
    return detail::best_moves(solver(board, goal), board);
}

Grade Tablebase::grade(const Board& board, std::string_view answer, const std::optional<Board>& goal,
                       const Rubric& rubric) const {
    return detail::grade(solver(board, goal), board, answer, rubric);
}

std::vector<Board> Tablebase::sample(const Board& goal, const Selection& selection) const {
    std::vector<Board> boards;
    sample(goal, selection, [&](const Board& board) { boards.push_back(board); });
    return boards;
}

void Tablebase::sample(const Board& goal, const Selection& selection,
                       const std::function<void(const Board&)>& visit) const {
    if (selection.least_depth < 0 || selection.least_depth > selection.most_depth) {
        throw Error(formatted("no depth is from {} to {}", selection.least_depth, selection.most_depth));
    }
    if (selection.unsolvable &&
        (selection.least_depth != 0 || selection.most_depth != Selection().most_depth)) {
        throw Error("an unsolvable puzzle has no depth");
    }
    sample_table(catalog_->lookup(goal), selection, threads_of(effort_), visit);
}

std::vector<std::uint64_t> Tablebase::histogram(const Board& goal) const {
    const Histogram& states = catalog_->lookup(goal).table().histogram();
    return {states.begin(), states.begin() + max_depth(states) + 1};
}

}  // namespace tilebase
