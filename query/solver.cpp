#include "query/solver.hpp"

#include "core/text.hpp"
#include "query/quick/quick.hpp"

namespace tilebase::detail {
namespace {

/// For fewer boards, making a kernel or starting threads takes longer than it saves.
constexpr std::size_t worth_a_batch = 256;

template <class Element>
std::string_view bytes_of(std::span<const Element> elements) {
    return {reinterpret_cast<const char*>(elements.data()), elements.size_bytes()};
}

/// Up to the first that is not.
std::vector<Board> legal_boards_in(std::span<const Tile> tiles, Shape shape) {
    std::vector<Board> boards;
    for (; !tiles.empty(); tiles = tiles.subspan(shape.cells())) {
        Tiles own{};
        std::copy_n(tiles.begin(), shape.cells(), own.begin());
        if (!is_legal(own, shape.cells())) break;
        boards.push_back(Board::unchecked(shape, own));
    }
    return boards;
}

}  // namespace

Unserved::Unserved()
    : Error(formatted(
          "above {} cells, the multi-tile metric serves only `quick` solutions, and checks of `any` moves",
          compact_cells)) {}

void Solver::distances(std::span<const Board> boards, Distance* out) {
    if (!lookup_ || boards.size() < worth_a_batch) {
        std::ranges::transform(boards, out, [&](const Board& board) { return distance(board); });
    } else if (goal_.shape().cells() <= small_cells) {
        kernel(array_layout(goal_.shape(), sizeof(Board)))->run(bytes_of(boards), out);
    } else {
        lookup_->distances(boards, out, thread_count(tables_.effort_.threads));
    }
}

std::size_t Solver::distances(std::span<const Tile> tiles, Distance* out) {
    const Shape shape = goal().shape();
    const std::size_t count = tiles.size() / shape.cells();
    if (lookup_ && shape.cells() <= small_cells && count >= worth_a_batch) {
        return kernel(array_layout(shape, shape.cells()))->run(bytes_of(tiles), out);
    }
    const std::vector<Board> boards = legal_boards_in(tiles, shape);
    distances(boards, out);
    return boards.size();
}

void Solver::move_distances(const Board& board, Distance* out) {
    const Distance own = distance(board);
    for (const Move move : all_moves) {
        const std::optional<Board> next = own != unsolvable ? board.moved(move) : std::nullopt;
        // A single step changes the distance by exactly 1, so a search need only try the lower one.
        const bool tries_one = searches() && metric() == Metric::Single;
        *out++ = !next ? unsolvable
                 : !tries_one
                     ? distance(*next)
                     : static_cast<Distance>(own > 0 && needs_only(*next, own - 1) ? own - 1 : own + 1);
    }
}

std::size_t Solver::move_distances(std::span<const Tile> tiles, Distance* out) {
    const Shape shape = goal().shape();
    const std::size_t cells = shape.cells();
    if (!lookup_ || shape.cells() > small_cells || tiles.size() < cells * worth_a_batch) {
        const std::vector<Board> boards = legal_boards_in(tiles, shape);
        for (const Board& board : boards) move_distances(board, std::exchange(out, out + 4));
        return boards.size();
    }
    // A short cut: the kernel takes four copies of each board, each after its step, if that is legal.
    const std::vector<std::array<int, 4>> next = next_cells(shape);
    constexpr std::size_t stretch = 1025;  // The vectors take whole blocks, and cannot take the last boards.
    const auto look_up = kernel(array_layout(shape, cells));
    std::array<Tile, 4 * small_cells * stretch + 2 * sizeof(Sixteen)> moved{};
    std::array<std::array<Distance, 4>, stretch> illegal{};
    const std::size_t count = tiles.size() / cells;
    for (std::size_t first = 0; first < count; first += stretch) {
        const std::size_t size = std::min(stretch, count - first);
        Tile* copy = moved.data();
        for (std::size_t i = 0; i < size; ++i) {
            const std::span own = tiles.subspan((first + i) * cells);
            const Sixteen board = load_sixteen(bytes_of(own));
            const int blank = std::countr_zero(bits_of(board == 0) | 1U << (cells - 1));
            for (int move = 0; move < 4; ++move, copy += cells) {
                const int to = next[blank][move];
                std::memcpy(copy, &board, sizeof board);
                copy[blank] = own[to];
                copy[to] = own[blank];
                illegal[i][move] = to == blank ? unsolvable : 0;
            }
        }
        const std::size_t done =
            look_up->run(bytes_of(std::span<const Tile>(moved).first(4 * size * cells)), out) / 4;
        for (std::size_t i = 0; i < 4 * done; ++i, ++out) {
            *out = static_cast<Distance>(*out | illegal[i / 4][i % 4]);
        }
        if (done < size) return first + done;
    }
    return count;
}

Attempt Solver::search(const Board& board, int least, int most, bool first, Clock& clock) {
    if (board == goal_) clock.settle(0);
    if (board == goal_ || most == 0) return {0, board == goal_ ? std::optional(Path()) : std::nullopt};
    if (!goal_.is_compact() && metric() == Metric::Multi) throw Unserved();
    const auto beams = [&](int level, int at_least, const GoOn& go_on) {
        return static_cast<int>(search_beams(board, goal_, metric(), level, at_least, crew(), go_on).size());
    };
    const Means means{crew(), catalog_.prunings(), catalog_.simd() == Simd::Wide, beams};
    const auto expander =
        expand(board, goal_, catalog_.heuristics(goal_), means, clock, tables_.effort_.threads);
    Attempt found = deepen(*expander, metric(), least, most, first, clock);
    if (found.moves) clock.settle(found.at_least);
    return found;
}

Attempt Solver::search(const Board& board, bool first) {
    Attempt found = search(board, 0, goal_.is_compact() ? max_distance : no_bound, first, clock_);
    if (!found.moves) catalog_.fail(goal_, "its bounds are too high for any solution");
    return found;
}

std::optional<Path> Solver::complete(const Board& board, Attempt found, Clock& clock) {
    while (found.moves && count_moves(*found.moves, metric()) < found.at_least) {
        const int left = found.at_least - count_moves(*found.moves, metric());
        const auto more = search(play(board, *found.moves), left, left, true, clock).moves;
        if (!more || more->empty()) catalog_.fail(goal_, "its bounds contradict each other");
        found.moves->insert(found.moves->end(), more->begin(), more->end());
    }
    return std::move(found.moves);
}

Path Solver::meet_bound(const Board& board, const TimedOut& error) {
    if (goal_.is_compact() || clock_.is_settled()) throw TimedOut(error);
    QuickSolution quick = solve_quickly(board, goal_, 1, metric(), catalog_.prunings(), crew(), clock_);
    const int at_least = std::max(error.at_least(), quick.at_least);
    const auto at_most = static_cast<int>(quick.moves.size());
    if (at_least < at_most) {
        throw TimedOut(formatted("the search ran out of time; the distance is at least {} and at most {}",
                                 at_least, at_most),
                       at_least, at_most);
    }
    clock_.settle(at_most);
    return std::move(quick.moves);
}

Distance Solver::search_distance(const Board& board) {
    if (!solvable(board, goal_)) return unsolvable;
    if (const auto known = goal_.is_compact() ? catalog_.memo().find(board, goal_) : std::nullopt) {
        clock_.settle(*known);
        return *known;
    }
    int found = 0;
    try {
        found = search(board, false).at_least;
    } catch (const TimedOut& error) {
        found = static_cast<int>(meet_bound(board, error).size());
    }
    if (found > std::numeric_limits<Distance>::max()) {
        throw TimedOut(formatted("the distance is {}, which is more than a Distance holds", found), found,
                       found);
    }
    if (goal_.is_compact()) catalog_.memo().keep(board, goal_, static_cast<Distance>(found));
    return static_cast<Distance>(found);
}

Distance Solver::distance_if_near(const Board& board) {
    if (!solvable(board, goal_)) return unsolvable;
    const std::uint64_t nodes =
        10'000'000 / (board.rows() + board.columns());  // Each costs as much as a line is long.
    const Attempt found = search_briefly(board, goal_, metric(), nodes, catalog_.prunings(), clock_,
                                         [&](std::uint64_t) { return !clock_.is_over(); });
    const bool is_known = found.moves && found.at_least <= std::numeric_limits<Distance>::max();
    return is_known ? static_cast<Distance>(found.at_least) : distance_not_known;
}

bool Solver::needs_only(const Board& board, int moves) {
    return lookup_ ? distance(board) == moves : search(board, moves, moves, false, clock_).moves.has_value();
}

std::optional<Path> Solver::first_path(const Board& board, Fallback fallback) {
    if (lookup_) {
        const PathCache* cache = catalog_.path_cache(*lookup_);
        return cache != nullptr ? cache->first_path(*lookup_, board) : walk_down(*lookup_, board);
    }
    if (!solvable(board, goal_)) return std::nullopt;
    Attempt found{};
    std::optional<Path> optimal;
    try {
        return complete(board, found = search(board, true), clock_);
    } catch (const TimedOut& error) {
        if (!found.moves || goal_.is_compact()) optimal = meet_bound(board, error);
    }
    const int moves = optimal ? static_cast<int>(optimal->size()) : found.at_least;
    try {
        Clock overtime = clock_.overtime();
        return complete(board, found.moves ? found : search(board, moves, moves, true, overtime), overtime);
    } catch (const TimedOut&) {
        if (fallback == Fallback::AnyOptimal && optimal) return optimal;
        throw TimedOut(formatted("the search ran out of time; the distance is {}", moves), moves, moves);
    }
}

/// As `needs_only`.
std::optional<Path> Solver::first_path_of(const Board& board, int moves) {
    if (!lookup_) return complete(board, search(board, moves, moves, true, clock_), clock_);
    return distance(board) == moves ? first_path(board) : std::nullopt;
}

std::optional<Path> Solver::next_path(const Board& board, Path path) {
    std::vector<Push> pushes = pushes_of(path, metric());
    Board now = play(board, path);
    // Takes back one move at a time, until a later move leads as close.
    for (int left = 0; !pushes.empty(); ++left) {
        const Push taken = pushes.back();
        pushes.pop_back();
        path.resize(path.size() - taken.count);
        now = pushed(now, {opposite(taken.move), taken.count});
        std::optional<Path> rest;
        const auto other = find_push(now, metric(), [&](Push push, const Board& next) {
            if (push <= taken || (!path.empty() && !may_follow(path.back(), push.move, metric()))) {
                return false;
            }
            rest = first_path_of(next, left);
            return rest.has_value();
        });
        if (!other) continue;
        append(path, *other);
        path.insert(path.end(), rest->begin(), rest->end());
        return path;
    }
    return std::nullopt;
}

std::vector<Push> Solver::best_pushes(const Board& board) {
    const std::vector<Push> path = pushes_of(first_path(board).value_or(Path()), metric());
    if (path.empty()) return {};
    std::vector<Push> best{path.front()};
    find_push(board, metric(), [&](Push push, const Board& next) {
        if (push > path.front() && needs_only(next, static_cast<int>(path.size()) - 1)) {
            best.push_back(push);
        }
        return false;
    });
    return best;
}

}  // namespace tilebase::detail
