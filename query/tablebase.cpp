// The public interface: it checks its arguments, and shares the work among threads.
#include "core/os/threads.hpp"
#include "core/text.hpp"
#include "generator/generator.hpp"
#include "query/grade/grade.hpp"
#include "query/quick/quick.hpp"
#include "query/sample/sample.hpp"
#include "query/solver.hpp"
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

Board goal_for(const Tablebase& tables, const Board& board, const std::optional<Board>& goal) {
    if (goal) require_same_shape(board, *goal);
    return goal ? *goal : tables.default_goal(board.shape());
}

/// Calls `answer(tables, first, count)` for pieces of an array: single boards if any must be searched for,
/// and otherwise pieces that are long enough to be worth a thread. `out` has so many places for `each` board.
void in_pieces(const Tablebase& tables, std::span<Distance> out, std::size_t each, bool searches,
               std::optional<Distance> unknown,
               const std::function<void(const Tablebase&, std::size_t, std::size_t)>& answer) {
    const std::size_t boards = out.size() / each;
    const std::size_t piece = searches ? 1 : std::size_t{1} << 16;
    const auto answer_piece = [&](std::size_t i, const Tablebase& shared) {
        const auto give_up = [&] { std::fill_n(&out[i * each], each, unknown ? *unknown : throw); };
        try {
            answer(shared, i * piece, std::min(piece, boards - i * piece));
        } catch (const TimedOut&) {
            give_up();
        } catch (const Unserved&) {
            give_up();
        }
    };
    if (boards <= piece) return answer_piece(0, tables);
    tables.for_each((boards + piece - 1) / piece, answer_piece);
}

/// The same for tiles that lie end to end, and a solver's call that stops at a board that is not legal.
void tiles_in_pieces(const Tablebase& tables, std::span<const Tile> tiles, std::span<Distance> out,
                     std::size_t each, const Board& goal, std::optional<Distance> unknown,
                     std::size_t (Solver::*answer)(std::span<const Tile>, Distance*)) {
    const std::size_t cells = goal.shape().cells();
    if (tiles.size() * each != out.size() * cells || out.size() % each != 0) {
        throw Error(formatted("{} of {} need {}, not {}", counted(out.size() / each, "board"),
                              to_string(goal.shape()), counted(out.size() / each * cells, "tile"),
                              with_commas(tiles.size())));
    }
    if (!goal.is_compact()) {
        throw Error(formatted("only boards of up to {} cells may be given as bytes", compact_cells));
    }
    in_pieces(tables, out, each, Solver(tables, goal).searches(), unknown,
              [&](const Tablebase& shared, std::size_t first, std::size_t count) {
                  const std::size_t done = (Solver(shared, goal).*answer)(
                      tiles.subspan(first * cells, count * cells), out.data() + first * each);
                  if (done == count) return;
                  throw BoardError(formatted("board {}: a {} board holds each of 0 to {} once", first + done,
                                             to_string(goal.shape()), cells - 1));
              });
}

std::optional<Shape> shape_for(const Tablebase& tables, const std::optional<Given>& goal,
                               std::optional<Shape> size) {
    if (!size && goal) size = goal->shape();
    if (const auto opened = tables.opened_goal(); !size && opened) size = opened->shape();
    return size;
}

/// Up to its greatest distance.
std::vector<std::uint64_t> trimmed(const Histogram& histogram) {
    return {histogram.begin(), histogram.begin() + max_depth(histogram) + 1};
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

Board Tablebase::default_goal(Shape shape) const { return catalog_->default_goal(supported_or_fail(shape)); }

Board Tablebase::goal(const std::optional<Given>& goal, std::optional<Shape> size) const {
    size = shape_for(*this, goal, size);
    return goal ? goal->goal(size) : default_goal(size.value_or(Shape{}));
}

Question Tablebase::question(const Given& board, const std::optional<Given>& goal,
                             std::optional<Shape> size) const {
    Board start = board.board(shape_for(*this, goal, size));
    Board end = goal ? goal->goal(start.shape()) : default_goal(start.shape());
    return {std::move(start), std::move(end)};
}

std::shared_ptr<Crew> Tablebase::crew() const {
    return crew_ ? crew_ : std::make_shared<Crew>(thread_count(effort_.threads));
}

void Tablebase::for_each(std::size_t count,
                         const std::function<void(std::size_t, const Tablebase&)>& task) const {
    Tablebase shared = *this;
    shared.crew_ = crew();
    shared.crew_->share(count, [&](std::size_t i) { task(i, shared); });
}

std::optional<int> Tablebase::distance(const Board& board, const std::optional<Board>& goal) const {
    const Distance found = Solver(*this, goal_for(*this, board, goal)).distance(board);
    return found == unsolvable ? std::nullopt : std::optional<int>(found);
}

void Tablebase::distances(std::span<const Board> boards, std::span<Distance> out,
                          const std::optional<Board>& goal) const {
    require_same_count(boards.size(), out.size(), "place");
    const bool searches = std::ranges::any_of(boards, [&](const Board& board) {
        return board.shape().cells() > small_cells &&
               catalog_->exact(goal_for(*this, board, goal)) == nullptr;
    });
    in_pieces(*this, out, 1, searches, effort_.unknown,
              [&](const Tablebase& tables, std::size_t first, std::size_t count) {
                  for (std::size_t end = first, last = first + count; first < last; first = end) {
                      while (end < last && boards[end].shape() == boards[first].shape()) ++end;
                      Solver(tables, goal_for(*this, boards[first], goal))
                          .distances(boards.subspan(first, end - first), &out[first]);
                  }
              });
}

void Tablebase::distances(std::span<const Board> boards, std::span<const Board> goals,
                          std::span<Distance> out) const {
    require_same_count(boards.size(), goals.size(), "goal");
    require_same_count(boards.size(), out.size(), "place");
    in_pieces(*this, out, 1, may_search(goals), effort_.unknown,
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
                      Solver(tables, goals[first]).distances(boards.subspan(first, end - first), &out[first]);
                  }
              });
}

void Tablebase::distances(std::span<const Tile> tiles, std::span<Distance> out, const Board& goal) const {
    tiles_in_pieces(*this, tiles, out, 1, goal, effort_.unknown, &Solver::distances);
}

void Tablebase::move_distances(std::span<const Board> boards, std::span<const Board> goals,
                               std::span<Distance> out) const {
    require_same_count(boards.size(), goals.size(), "goal");
    if (out.size() != 4 * boards.size()) throw Error("each board needs four places for its distances");
    in_pieces(
        *this, out, 4, may_search(goals), effort_.unknown,
        [&](const Tablebase& tables, std::size_t first, std::size_t count) {
            for (std::size_t i = first; i < first + count; ++i) {
                Solver(tables, goal_for(tables, boards[i], goals[i])).move_distances(boards[i], &out[4 * i]);
            }
        });
}

void Tablebase::move_distances(std::span<const Tile> tiles, std::span<Distance> out,
                               const Board& goal) const {
    tiles_in_pieces(*this, tiles, out, 4, goal, effort_.unknown, &Solver::move_distances);
}

std::optional<std::vector<Move>> Tablebase::solve(const Board& board,
                                                  const std::optional<Board>& goal) const {
    return Solver(*this, goal_for(*this, board, goal)).first_path(board, Solver::Fallback::AnyOptimal);
}

Solutions Tablebase::solutions(const Board& board, const std::optional<Board>& goal) const {
    struct Walk {
        Walk(const Tablebase& from, const Board& end) : tables(from), solver(tables, end) {}

        Tablebase tables;  // So that it may outlive the original.
        Solver solver;
        bool started = false;
        std::optional<Path> path;
    };
    return Solutions([walk = std::make_shared<Walk>(*this, goal_for(*this, board, goal)), board] {
        if (!walk->started) {
            walk->path = walk->solver.first_path(board);
        } else if (walk->path) {
            walk->path = walk->solver.next_path(board, *walk->path);
        }
        walk->started = true;
        return walk->path;
    });
}

std::vector<Move> Tablebase::best_moves(const Board& board, const std::optional<Board>& goal) const {
    std::vector<Move> moves;
    for (const Push push : best_pushes(board, goal)) {
        if (moves.empty() || moves.back() != push.move) moves.push_back(push.move);
    }
    return moves;
}

std::vector<Push> Tablebase::best_pushes(const Board& board, const std::optional<Board>& goal) const {
    return Solver(*this, goal_for(*this, board, goal)).best_pushes(board);
}

std::optional<QuickSolution> Tablebase::quick_solve(const Board& board, const std::optional<Board>& goal,
                                                    int level) const {
    if (level < 1 || level > max_quick_level) {
        throw Error(formatted("a quick level is from 1 to {}", max_quick_level));
    }
    const Board end = goal_for(*this, board, goal);
    if (!solvable(board, end)) return std::nullopt;
    if (board.shape().cells() > small_cells) {
        Clock clock(effort_, effort_.timeout);
        return solve_quickly(board, end, level, metric(), catalog_->prunings(), *crew(), clock);
    }
    const Path path = *solve(board, end);
    return QuickSolution{path, count_moves(path, metric())};
}

Grade Tablebase::grade(const Board& board, std::string_view answer, const std::optional<Board>& goal,
                       const Rubric& rubric) const {
    const Board end = goal_for(*this, board, goal);
    Extracted reply = read_reply(answer, &board, &end, rubric, metric());
    Grade grade = grade_answer(*this, board, reply.answer, end, rubric);
    grade.answer = std::move(reply.text);
    return grade;
}

Grade Tablebase::grade(std::span<const Board> trace, const std::optional<Board>& goal,
                       const Rubric& rubric) const {
    const Answer answer = answer_of_boards(trace, metric());
    return grade_answer(*this, trace[0], answer, goal_for(*this, trace[0], goal), rubric);
}

std::vector<Board> Tablebase::sample(const Board& goal, const Selection& selection) const {
    std::vector<Board> boards;
    sample(goal, selection, [&](const Board& board) { boards.push_back(board); });
    return boards;
}

void Tablebase::sample(const Board& goal, const Selection& selection,
                       const std::function<void(const Board&)>& visit) const {
    if (!goal.is_compact() && metric() == Metric::Multi) throw Unserved();
    if (goal.shape().cells() <= (selection.without_table ? small_cells : max_table_cells)) {
        return sample_table(catalog_->numbering(goal), selection, thread_count(effort_.threads), visit);
    }
    Tablebase patient = *this;
    if (!effort_.timeout) patient.effort_.timeout = Seconds::max();
    sample_without_table(patient, goal, selection, visit);
}

std::vector<std::uint64_t> Tablebase::histogram(const Board& goal) const {
    require_table(goal.shape(), metric());
    if (goal.shape().cells() > max_table_cells) {
        throw TableError(formatted("only boards of up to {} cells have a histogram", max_table_cells));
    }
    return trimmed(catalog_->lookup(goal).table().head().histograms[0]);
}

Method Tablebase::method(const Board& goal) const {
    if (catalog_->exact(goal) != nullptr) return Method::LookUp;
    return catalog_->file(goal) != nullptr ? Method::SearchWithTable : Method::SearchWithoutTable;
}

bool Tablebase::may_search(std::span<const Board> goals) const {
    try {
        return std::ranges::any_of(goals, [&](const Board& goal) {
            return goal.shape().cells() > small_cells && catalog_->exact(goal) == nullptr;
        });
    } catch (const TableError&) {
        return true;  // One at a time, the first puzzle that needs that table meets the fault.
    }
}

TableInfo Tablebase::table(const Board& goal) const {
    const TableFile& file = catalog_->required_file(goal);
    const TableHead& head = file.head();
    TableInfo info{file.name(), head.goal, file.file_size(), head.entries()};
    for (std::size_t part = 0; head.patterns() && part < head.histograms.size(); ++part) {
        std::vector<int> tiles;
        for (int cell = 0; cell < goal.shape().cells(); ++cell) {
            if ((head.patterns()->all()[part].home >> cell & 1) != 0) tiles.push_back(head.goal[cell]);
        }
        info.patterns.push_back({tiles, trimmed(head.histograms[part])});
    }
    for (std::size_t part = 0; head.axes() && part < head.histograms.size(); ++part) {
        const auto& [axis, colours] = (*head.axes())[part].colouring();
        info.axes.push_back(
            {axis.shape, axis.home, {colours.begin(), colours.end()}, trimmed(head.histograms[part])});
    }
    return info;
}

void Tablebase::verify(const Board& goal, const std::function<void(std::uint64_t)>& progress) const {
    detail::verify(catalog_->required_file(goal), thread_count(effort_.threads), progress);
}

std::filesystem::path Tablebase::generate(const Board& goal,
                                          const std::optional<std::filesystem::path>& path) const {
    const Written written = write_table(goal, metric(), path, thread_count(effort_.threads),
                                        [&](std::string_view, std::uint64_t, std::uint64_t) {
                                            if (effort_.keep_going && !effort_.keep_going({0, 0})) {
                                                throw Stopped("the table was not finished", 0);
                                            }
                                        });
    catalog_->look_again(goal);
    return written.path;
}

}  // namespace tilebase
