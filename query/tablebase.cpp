// The public interface: it checks its arguments, and shares the work among threads.
#include "core/os/parallel.hpp"
#include "core/text.hpp"
#include "generator/write_table.hpp"
#include "query/grade/grade.hpp"
#include "query/grade/play.hpp"
#include "query/grade/trace.hpp"
#include "query/sample/sample.hpp"
#include "query/sample/walks.hpp"
#include "query/solver_paths.hpp"
#include "query/verify.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase {

using namespace detail;

namespace {

void require_same_count(std::size_t boards, std::size_t others, std::string_view noun) {
    if (boards != others) {
        throw Error(formatted("there are {}, but {}", counted(boards, "board"), counted(others, noun)));
    }
}

}  // namespace

std::optional<std::vector<Move>> Solutions::next() { return step_(); }

Tablebase::Tablebase() : catalog_(std::make_shared<Catalog>()) {}

Tablebase::Tablebase(const std::filesystem::path& file)
    : catalog_(std::make_shared<Catalog>(file.native())) {}

Tablebase::Tablebase(Metric metric) : catalog_(std::make_shared<Catalog>(std::nullopt, metric)) {}

Tablebase::Tablebase(const std::filesystem::path& file, Metric metric)
    : catalog_(std::make_shared<Catalog>(file.native(), metric)) {}

Metric Tablebase::metric() const { return catalog_->metric(); }

Tablebase Tablebase::with(Effort effort) const {
    if (effort.threads < 0) throw Error("the number of threads cannot be negative");
    if (effort.timeout && !(effort.timeout->count() > 0)) {
        throw Error("a timeout is a number of seconds above 0");
    }
    Tablebase copy = *this;
    if (effort.threads != effort_.threads) copy.crew_.reset();
    copy.effort_ = std::move(effort);
    return copy;
}

std::optional<Board> Tablebase::opened_goal() const { return catalog_->chosen_goal(); }

Board Tablebase::default_goal(Shape shape) const {
    if (!shape.supported()) throw BoardError(shape_limit(shape));
    return catalog_->default_goal(shape);
}

std::optional<Shape> Tablebase::shape_for(const std::optional<Given>& goal, std::optional<Shape> size) const {
    if (!size && goal) size = goal->shape();
    if (const auto chosen = catalog_->chosen_goal(); !size && chosen) size = chosen->shape();
    return size;
}

Board Tablebase::goal(const std::optional<Given>& goal, std::optional<Shape> size) const {
    size = shape_for(goal, size);
    return goal ? goal->goal(size) : default_goal(size.value_or(Shape{}));
}

Question Tablebase::question(const Given& board, const std::optional<Given>& goal,
                             std::optional<Shape> size) const {
    const Board start = board.board(shape_for(goal, size));
    return {start, this->goal(goal, start.shape())};
}

void Tablebase::for_each(std::size_t count,
                         const std::function<void(std::size_t, const Tablebase&)>& task) const {
    Tablebase shared = *this;
    if (!crew_) shared.crew_ = std::make_shared<Crew>(threads_of(effort_));
    shared.crew_->share(count, [&](std::size_t i) { task(i, shared); });
}

Solver Tablebase::solver(const Board& board, const std::optional<Board>& goal) const {
    if (!goal) return {*catalog_, catalog_->default_goal(board.shape()), effort_, crew_.get()};
    require_same_shape(board, *goal);
    return {*catalog_, *goal, effort_, crew_.get()};
}

/// Calls `answer` for pieces of an array: single boards if any must be searched for, and otherwise pieces
/// that are long enough to be worth a thread.
void Tablebase::in_pieces(
    std::span<Distance> out, bool searches,
    const std::function<void(const Tablebase&, std::size_t, std::size_t)>& answer) const {
    const std::size_t piece = searches ? 1 : std::size_t{1} << 16;
    const auto answer_piece = [&](std::size_t i, const Tablebase& tables) {
        try {
            answer(tables, i * piece, std::min(piece, out.size() - i * piece));
        } catch (const TimedOut&) {
            if (!effort_.unknown) throw;
            out[i] = *effort_.unknown;
        } catch (const Unserved&) {
            if (!effort_.unknown) throw;
            out[i] = *effort_.unknown;
        }
    };
    if (out.size() <= piece) return answer_piece(0, *this);
    for_each((out.size() + piece - 1) / piece, answer_piece);
}

std::optional<int> Tablebase::distance(const Board& board, const std::optional<Board>& goal) const {
    const Distance found = solver(board, goal).distance(board);
    return found == unsolvable ? std::nullopt : std::optional<int>(found);
}

void Tablebase::distances(std::span<const Board> boards, std::span<Distance> out,
                          const std::optional<Board>& goal) const {
    require_same_count(boards.size(), out.size(), "place");
    const bool searches = std::ranges::any_of(boards, [&](const Board& board) {
        return board.shape().cells() > small_cells && solver(board, goal).searches();
    });
    in_pieces(out, searches, [&](const Tablebase& tables, std::size_t first, std::size_t count) {
        for (std::size_t end = first, last = first + count; first < last; first = end) {
            while (end < last && boards[end].shape() == boards[first].shape()) ++end;
            tables.solver(boards[first], goal).distances(boards.subspan(first, end - first), &out[first]);
        }
    });
}

void Tablebase::distances(std::span<const Board> boards, std::span<const Board> goals,
                          std::span<Distance> out) const {
    require_same_count(boards.size(), goals.size(), "goal");
    require_same_count(boards.size(), out.size(), "place");
    in_pieces(out, catalog_->must_search(goals),
              [&](const Tablebase& tables, std::size_t first, std::size_t count) {
                  for (std::size_t end = first, last = first + count; first < last; first = end) {
                      for (; end < last && goals[end] == goals[first]; ++end) {
                          require_same_shape(boards[end], goals[end]);
                      }
                      // Where each board has another goal, even making a Solver would show.
                      if (const Lookup* exact = end - first == 1 ? catalog_->exact(goals[first]) : nullptr) {
                          out[first] = exact->distance(boards[first], goals[first]);
                          continue;
                      }
                      Solver(*catalog_, goals[first], effort_, tables.crew_.get())
                          .distances(boards.subspan(first, end - first), &out[first]);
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
    in_pieces(out, solver(goal, goal).searches(),
              [&](const Tablebase& tables, std::size_t first, std::size_t count) {
                  const std::size_t done =
                      tables.solver(goal, goal)
                          .distances(tiles.subspan(first * cells, count * cells), out.data() + first);
                  if (done == count) return;
                  throw BoardError(formatted("board {}: a {} board holds each of 0 to {} once", first + done,
                                             to_string(goal.shape()), cells - 1));
              });
}

void Tablebase::distances(std::span<const LargeQuestion> questions, std::span<Distance> out) const {
    require_same_count(questions.size(), out.size(), "place");
    const bool searches = std::ranges::any_of(questions, [](const LargeQuestion& question) {
        return question.board.shape().cells() > small_cells;
    });
    in_pieces(out, searches, [&](const Tablebase& tables, std::size_t first, std::size_t count) {
        for (std::size_t i = first; i < first + count; ++i) {
            out[i] = static_cast<Distance>(
                tables.distance(questions[i].board, questions[i].goal).value_or(unsolvable));
        }
    });
}

std::optional<std::vector<Move>> Tablebase::solve(const Board& board,
                                                  const std::optional<Board>& goal) const {
    return solver(board, goal).first_path(board);
}

template <class AnyBoard>
Solutions Tablebase::solutions_of(const AnyBoard& board, const std::optional<AnyBoard>& goal) const {
    struct Walk {
        Walk(const Tablebase& from, const AnyBoard& start, const std::optional<AnyBoard>& end)
            : tables(from), solver(tables.solver(start, end)) {}

        Tablebase tables;  // So that it may outlive the original.
        std::conditional_t<std::is_same_v<AnyBoard, Board>, Solver, LargeSolver> solver;
        bool started = false;
        std::optional<Path> path;
    };
    return Solutions([walk = std::make_shared<Walk>(*this, board, goal), board] {
        if (!walk->started) {
            walk->path = walk->solver.first_path(board);
        } else if (walk->path) {
            walk->path = next_path(walk->solver, board, *walk->path);
        }
        walk->started = true;
        return walk->path;
    });
}

Solutions Tablebase::solutions(const Board& board, const std::optional<Board>& goal) const {
    return solutions_of(board, goal);
}

Solutions Tablebase::solutions(const LargeBoard& board, const std::optional<LargeBoard>& goal) const {
    if (const auto small = board.small()) return solutions(*small, goal_for(board, goal).small());
    return solutions_of(board, goal);
}

std::vector<Move> Tablebase::best_moves(const Board& board, const std::optional<Board>& goal) const {
    Solver for_goal = solver(board, goal);
    return directions_of(detail::best_pushes(for_goal, board));
}

Grade Tablebase::grade_read(const Board& board, const Answer& read, const Board& goal,
                            const Rubric& rubric) const {
    const Answer merged = metric() == Metric::Multi ? in_pushes(LargeBoard(board), read) : Answer{};
    const Answer& answer = metric() == Metric::Multi ? merged : read;
    const bool by_parity = takes_any(rubric) && board.shape().cells() > small_cells;
    if (by_parity && !rubric.review) return grade_by_parity(board, goal, answer, rubric, metric());
    Solver for_goal = solver(board, goal);
    Grade grade = by_parity ? grade_by_parity(board, goal, answer, rubric, metric())
                            : detail::grade(for_goal, board, answer, rubric);
    if (rubric.review) review(for_goal, board, answer, grade);
    return grade;
}

Grade Tablebase::grade(const Board& board, std::string_view answer, const std::optional<Board>& goal,
                       const Rubric& rubric) const {
    const Board end = goal ? *goal : default_goal(board.shape());
    if (!rubric.extract && !rubric.trace) {
        return grade_read(board, read_answer(answer, {rubric.moves, max_side, metric()}), end, rubric);
    }
    const std::array boards{LargeBoard(board), LargeBoard(end)};
    Extracted reply = read_reply(answer, boards.data(), &boards[1], rubric, metric());
    Grade grade = grade_read(board, reply.answer, end, rubric);
    grade.answer = std::move(reply.text);
    return grade;
}

Grade Tablebase::grade(std::span<const Board> trace, const std::optional<Board>& goal) const {
    const Answer answer = answer_of_boards(std::vector<LargeBoard>(trace.begin(), trace.end()), metric());
    return grade_read(trace[0], answer, goal ? *goal : default_goal(trace[0].shape()), {});
}

std::vector<Board> Tablebase::sample(const Board& goal, const Selection& selection) const {
    std::vector<Board> boards;
    sample(goal, selection, [&](const Board& board) { boards.push_back(board); });
    return boards;
}

void Tablebase::sample(const Board& goal, const Selection& selection,
                       const std::function<void(const Board&)>& visit) const {
    require_sound(selection);
    if (goal.shape().cells() > (selection.without_table ? small_cells : max_table_cells)) {
        return sample_without_table(*this, goal, selection, visit);
    }
    sample_table(catalog_->numbering(goal), selection, threads_of(effort_), visit);
}

std::vector<std::uint64_t> Tablebase::histogram(const Board& goal) const {
    if (goal.shape().cells() > max_table_cells) {
        throw TableError(formatted("only boards of up to {} cells have a histogram", max_table_cells));
    }
    const Histogram& states = catalog_->lookup(goal).table().histogram();
    return {states.begin(), states.begin() + max_depth(states) + 1};
}

Method Tablebase::method(const Board& goal) const {
    if (catalog_->exact(goal) != nullptr) return Method::LookUp;
    const bool has_file = catalog_->pattern_file(goal) != nullptr || catalog_->axis_file(goal) != nullptr;
    return has_file ? Method::SearchWithTable : Method::SearchWithoutTable;
}

bool Tablebase::may_search(std::span<const Board> goals) const { return catalog_->must_search(goals); }

TableInfo Tablebase::table(const Board& goal) const { return catalog_->describe_table(goal); }

void Tablebase::verify(const Board& goal, const std::function<void(std::uint64_t)>& progress) const {
    if (const AxisFile* file = catalog_->axis_file(goal)) {
        return detail::verify(*file, threads_of(effort_), progress);
    }
    if (const PatternFile* file = catalog_->pattern_file(goal)) {
        return detail::verify(*file, threads_of(effort_), progress);
    }
    detail::verify(catalog_->lookup(goal).table(), threads_of(effort_), progress);
}

std::filesystem::path Tablebase::generate(const Board& goal,
                                          const std::optional<std::filesystem::path>& path) const {
    const Written written = write_table(goal, metric(), path, threads_of(effort_),
                                        [&](std::string_view, std::uint64_t, std::uint64_t) {
                                            if (effort_.keep_going && !effort_.keep_going({goal, 0, 0})) {
                                                throw Stopped("the table was not finished", 0);
                                            }
                                        });
    catalog_->look_again(goal);
    return written.path;
}

}  // namespace tilebase
