#include "bindings/python/distances.hpp"

#include "bindings/python/rows.hpp"

namespace tilebase::python {
namespace {

/// Row by row, for rows of any shapes and goals. All are read before any is searched for.
void answer_listed(const Tables::Call& call, const Rows& rows,
                   const std::function<std::optional<Given>(std::size_t)>& goal_of, std::optional<Shape> size,
                   std::span<Distance> out) {
    std::vector<Board> boards(rows.size());
    std::vector<Board> goals(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        call.check();
        const std::optional<Given> goal = goal_of(row);
        Question q =
            rows.with(row, [&](const Given& board) { return call.tables.question(board, goal, size); });
        boards[row] = std::move(q.board);
        goals[row] = std::move(q.goal);
    }
    call.tables.distances(boards, goals, out);
}

/// In pieces that stay in the cache, so that no copy of the whole is made.
void answer_array(const Tables::Call& call, const Rows& rows, const Board& goal, std::span<Distance> out) {
    constexpr std::size_t piece = 16384;
    const auto read = [&](std::size_t first, std::size_t count) {
        for (std::size_t row = first; row < first + count; ++row) {
            call.check();
            rows.with(row, [&](const Given& board) { return board.board(goal.shape()); });
        }
    };
    if (goal.shape().cells() > 9) read(0, rows.size());  // So that no search is in vain.
    call.tables.for_each((rows.size() + piece - 1) / piece, [&](std::size_t i, const Tablebase& tables) {
        call.check();
        const std::size_t count = std::min(piece, rows.size() - i * piece);
        std::vector<Tile> room;
        try {
            tables.distances(rows.tiles(i * piece, count, goal.shape(), room), out.subspan(i * piece, count),
                             goal);
        } catch (const BoardError&) {
            read(i * piece, count);  // Finds the row and the cause.
            throw;
        }
    });
}

}  // namespace

void distances(const Asked& asked, nb::handle goals, std::optional<Distance> unknown,
               const nb::ndarray<Distance, nb::ndim<1>, nb::c_contig>& into) {
    const Rows rows(asked.board, "row", asked.blank);
    const std::optional<Given> shared = asked.given_goal();
    std::optional<Rows> each;
    if (!goals.is_none()) each.emplace(goals, "the goal of row", asked.blank);
    if (each && each->size() != rows.size()) {
        throw BoardError("the goal is neither one legal board, nor one for each of the boards");
    }
    if (into.size() != rows.size()) throw Error("each board needs a place for its distance");
    if (rows.size() == 0) return;

    const std::span out(into.data(), into.size());
    Limits limits = asked.limits;
    limits.unknown = unknown;
    const Tables::Call call = asked.self.call(limits);
    asked.self.run(call, [&] {
        if (rows.is_array() && !each) {
            const auto ask = [&](const Given& board) {
                return call.tables.question(board, shared, asked.size);
            };
            const Board goal = rows.with(0, ask).goal;
            if (goal.is_compact()) return answer_array(call, rows, goal, out);
        }
        const auto goal_of = [&](std::size_t row) {
            return each ? each->with(row, [](const Given& given) { return given; }) : shared;
        };
        answer_listed(call, rows, goal_of, asked.size, out);
    });
}

}  // namespace tilebase::python
