#include "query/solve/search/large_search.hpp"

#include <gtest/gtest.h>

#include <random>

#include "query/solve/search/large_conflicts.hpp"
#include "query/solve/search/large_walk.hpp"

namespace tilebase::detail {
namespace {

LargeBoard shuffled_large(Shape shape, std::mt19937& random) {
    std::vector<int> tiles = LargeBoard::blank_first(shape.rows, shape.columns).tiles();
    for (std::size_t i = 1; i < tiles.size(); ++i) std::swap(tiles[i], tiles[random() % (i + 1)]);
    return LargeBoard::of(shape.rows, shape.columns, tiles);
}

/// It never steps back.
LargeBoard walked_large(LargeBoard board, int moves, std::mt19937& random) {
    for (std::optional<Move> last; moves > 0;) {
        const Move move = all_moves[random() % 4];
        const auto next = board.moved(move);
        if (!next || opposite(move) == last) continue;
        board = *next;
        last = move;
        --moves;
    }
    return board;
}

/// Iterative deepening on Manhattan distance alone.
class PlainDeepening {
public:
    static Path first_path(const LargeBoard& board, const LargeBoard& goal) {
        PlainDeepening search(board, goal);
        int manhattan = 0;
        for (int cell = 0; cell < board.shape().cells(); ++cell) manhattan += search.away(board[cell], cell);
        for (int bound = manhattan; !search.reaches(board.blank(), manhattan, bound);) ++bound;
        return search.path_;
    }

private:
    PlainDeepening(const LargeBoard& board, const LargeBoard& goal)
        : shape_(board.shape()), tiles_(board.tiles()), homes_(tiles_.size()) {
        for (int cell = 0; cell < shape_.cells(); ++cell) homes_[goal[cell]] = cell;
    }

    [[nodiscard]] int away(int tile, int cell) const {
        return tile == 0 ? 0 : steps_between(shape_, cell, homes_[tile]);
    }

    bool reaches(int blank, int manhattan, int left) {
        if (manhattan == 0 || manhattan > left) return manhattan == 0;
        return std::ranges::any_of(all_moves, [&](Move move) {
            const auto to = neighbour(shape_, blank, move);
            if (!to || (!path_.empty() && path_.back() == opposite(move))) return false;
            const int next = manhattan + away(tiles_[*to], blank) - away(tiles_[*to], *to);
            std::swap(tiles_[blank], tiles_[*to]);
            path_.push_back(move);
            if (reaches(*to, next, left - 1)) return true;
            path_.pop_back();
            std::swap(tiles_[blank], tiles_[*to]);
            return false;
        });
    }

    Shape shape_;
    std::vector<int> tiles_;
    std::vector<int> homes_;
    Path path_;
};

void no_pulse(int /*at_least*/, std::uint64_t /*nodes*/) {}

/// Thrown by a pulse.
struct Enough {
    int at_least;
};

Pulse stop_after(std::uint64_t most) {
    return [most, made = std::make_shared<std::atomic<std::uint64_t>>()](int at_least, std::uint64_t nodes) {
        if (made->fetch_add(nodes) > most) throw Enough{at_least};
    };
}

void expect_plain_results(const LargeBoard& board, const LargeBoard& goal, LargeGuides& guides) {
    SCOPED_TRACE(board.to_string() + " to " + goal.to_string());
    const Path path = PlainDeepening::first_path(board, goal);
    const auto moves = static_cast<int>(path.size());
    Crew crew(1);
    LargeSearch search(goal, guides, crew, [&](int at_least, std::uint64_t) { EXPECT_LE(at_least, moves); });
    EXPECT_EQ(search.distance(board), moves);
    EXPECT_EQ(search.first_path(board), path);
    EXPECT_EQ(search.first_path_of(board, moves), path);
    EXPECT_EQ(search.first_path_of(board, moves - 2), std::nullopt);
    EXPECT_TRUE(search.needs_only(board, moves));
    EXPECT_FALSE(search.needs_only(board, moves - 1));
    EXPECT_EQ(search_briefly(board, goal, guides, UINT64_MAX).path, path);
}

/// Estimates along a walk from the goal: each is what a fresh start gives, and no more than the moves made.
template <class Estimate>
void expect_sound_estimates(Estimate estimate, const LargeBoard& goal, std::mt19937& random) {
    for (int walk = 0; walk < 20; ++walk) {
        LargeBoard board = goal;
        auto value = estimate.start(homes_of(goal, goal).data());
        for (int moves = 1; moves <= 200; ++moves) {
            const std::vector<LargeTile> tiles = homes_of(board, goal);
            const int blank = board.blank();
            board = walked_large(board, 1, random);
            value = estimate.after(value, tiles.data(), board.blank(), blank);
            estimate.slide(tiles[board.blank()], board.blank(), blank);
            ASSERT_EQ(value, Estimate(estimate).start(homes_of(board, goal).data())) << board.to_string();
            ASSERT_LE(Estimate::moves(value), moves);
            ASSERT_EQ(Estimate::moves(value) == 0, board == goal);
        }
    }
}

constexpr std::array<Shape, 14> any_shapes{{{2, 2},
                                            {2, 3},
                                            {3, 3},
                                            {2, 9},
                                            {3, 6},
                                            {6, 3},
                                            {4, 5},
                                            {5, 5},
                                            {2, 16},
                                            {6, 6},
                                            {32, 2},
                                            {8, 8},
                                            {9, 11},
                                            {2, 100}}};

TEST(LargeSearch, AgreesWithPlainDeepeningWithAndWithoutGuides) {
    std::mt19937 random(1);
    LargeGuides earned;
    for (const Shape shape : any_shapes) {
        for (const LargeBoard& goal :
             {LargeBoard::blank_last(shape.rows, shape.columns), shuffled_large(shape, random)}) {
            earned.nodes(SearchGrid(goal)) += 2 * LargeGuides::worth_detours;
            for (int moves = 0; moves <= 24; moves += 3) {
                const LargeBoard board = walked_large(goal, moves, random);
                LargeGuides fresh;
                expect_plain_results(board, goal, fresh);
                expect_plain_results(board, goal, earned);
            }
        }
    }
}

TEST(LargeSearch, AgreesWithPlainDeepeningOnEverySizeOfPattern) {
    std::mt19937 random(2);
    Crew crew(1);
    for (const Shape shape : {Shape{3, 3}, Shape{2, 5}, Shape{4, 3}, Shape{4, 4}}) {
        for (const LargeBoard& goal :
             {LargeBoard::blank_first(shape.rows, shape.columns), shuffled_large(shape, random)}) {
            const SearchGrid grid(goal);
            for (int tiles = LargePatterns::fewest_tiles; tiles <= LargePatterns::most_tiles; ++tiles) {
                const LargePatterns patterns(grid, tiles, crew, [] {});
                expect_sound_estimates(PatternEstimate(patterns), goal, random);
                const LargeBoard board = walked_large(goal, 28, random);
                const Path path = PlainDeepening::first_path(board, goal);
                BoundedWalk walk(grid, nullptr, PatternEstimate(patterns), homes_of(board, goal),
                                 static_cast<int>(path.size()));
                while (!walk.ended()) walk.advance(100);
                EXPECT_EQ(walk.path(), path) << board.to_string() << " to " << goal.to_string();
            }
        }
    }
}

TEST(LargeSearch, EstimatesFollowEachMove) {
    std::mt19937 random(3);
    Crew crew(1);
    for (const Shape shape : any_shapes) {
        const LargeBoard goal = shuffled_large(shape, random);
        const SearchGrid grid(goal);
        expect_sound_estimates(ConflictEstimate(grid), goal, random);
        if (shape.cells() > 36) continue;
        const LargePatterns patterns(grid, 3, crew, [] {});
        expect_sound_estimates(PatternEstimate(patterns), goal, random);
    }
}

TEST(LargeSearch, APatternOfAllTheTilesIsExact) {
    std::mt19937 random(4);
    Crew crew(1);
    for (int i = 0; i < 100; ++i) {
        const LargeBoard goal = shuffled_large({2, 3}, random);
        const LargeBoard board = walked_large(goal, i, random);
        const LargePatterns patterns(SearchGrid(goal), 5, crew, [] {});
        EXPECT_EQ(PatternEstimate(patterns).start(homes_of(board, goal).data())[0],
                  std::ssize(PlainDeepening::first_path(board, goal)));
    }
}

TEST(LargeSearch, ABriefBoundRisesToTheDistanceWhateverTheGuidesHold) {
    std::mt19937 random(5);
    const LargeBoard goal = LargeBoard::snail(5, 5);
    LargeGuides used;
    Crew crew(1);
    for (int i = 0; i < 6; ++i) {
        const LargeBoard board = walked_large(goal, 44, random);
        const int distance = LargeSearch(goal, used, crew, no_pulse).distance(board);
        int last = 0;
        for (std::uint64_t nodes = 0; nodes < 400000; nodes = 8 * nodes + 1) {
            LargeGuides fresh;
            const Attempt attempt = search_briefly(board, goal, fresh, nodes);
            const Attempt again = search_briefly(board, goal, used, nodes);
            EXPECT_EQ(std::tie(attempt.at_least, attempt.path), std::tie(again.at_least, again.path));
            EXPECT_GE(attempt.at_least, std::exchange(last, attempt.at_least));
            EXPECT_LE(attempt.at_least, distance);
            EXPECT_EQ(attempt.at_least % 2, distance % 2);
            EXPECT_EQ(attempt.path.value_or(Path(distance)).size(), distance);
        }
    }
}

TEST(LargeSearch, ThreadsDoNotChangeTheResults) {
    std::mt19937 random(6);
    for (const Shape shape : {Shape{5, 5}, Shape{9, 9}}) {
        const LargeBoard goal = LargeBoard::blank_last(shape.rows, shape.columns);
        std::vector<LargeBoard> boards(6);
        for (LargeBoard& board : boards) board = walked_large(goal, 52, random);
        const auto solve_on = [&](int threads) {
            LargeGuides guides;
            Crew crew(threads);
            std::vector<Path> paths(boards.size());
            crew.share(boards.size(), [&](std::size_t i) {
                LargeSearch search(goal, guides, crew, no_pulse);
                paths[i] = search.first_path(boards[i]);
                EXPECT_EQ(search.distance(boards[i]), std::ssize(paths[i]));
                EXPECT_EQ(play(boards[i], paths[i]), goal);
            });
            EXPECT_GT(guides.nodes(SearchGrid(goal)), 500000U) << "too few for passes to be cut";
            return paths;
        };
        EXPECT_EQ(solve_on(1), solve_on(4));
    }
}

TEST(LargeSearch, APulseThatThrowsStopsEveryThread) {
    std::mt19937 random(7);
    for (const Shape shape : {Shape{5, 5}, Shape{2, 100}, Shape{100, 100}}) {
        const LargeBoard goal = LargeBoard::blank_last(shape.rows, shape.columns);
        LargeBoard board = shuffled_large(shape, random);
        while (!solvable(board, goal)) board = shuffled_large(shape, random);
        LargeGuides guides;
        Crew crew(4);
        const int root = search_briefly(board, goal, guides, 0).at_least;
        EXPECT_GT(root, shape.cells() == 10000 ? 600000 : 50);
        try {
            LargeSearch(goal, guides, crew, stop_after(400000)).distance(board);
            ADD_FAILURE() << "it was solved";
        } catch (const Enough& stop) {
            EXPECT_GE(stop.at_least, root);
        }
    }
}

TEST(LargeGuides, TablesThatWereCutShortAreEarnedAgain) {
    const SearchGrid grid(LargeBoard::blank_last(3, 6));
    LargeGuides guides;
    Crew crew(1);
    const auto stop = [] { throw Enough{}; };
    EXPECT_EQ(guides.patterns(grid, crew, stop), nullptr);
    guides.nodes(grid) += 20000;
    EXPECT_THROW(guides.patterns(grid, crew, stop), Enough);
    EXPECT_EQ(guides.patterns(grid, crew, stop), nullptr);
    guides.nodes(grid) += 20000;
    const auto patterns = guides.patterns(grid, crew, [] {});
    EXPECT_NE(patterns, nullptr);
    EXPECT_EQ(guides.patterns(grid, crew, stop), patterns);
}

TEST(LargeSearch, TheLargestBoardIsQuickNearItsGoalOrOnAStraightPath) {
    std::mt19937 random(8);
    const LargeBoard goal = LargeBoard::blank_first(100, 100);
    LargeGuides guides;
    Crew crew(1);
    const LargeBoard near = walked_large(goal, 30, random);
    EXPECT_EQ(LargeSearch(goal, guides, crew, stop_after(100000)).first_path(near),
              PlainDeepening::first_path(near, goal));

    Path snake;
    for (int row = 0; row < 99; ++row) {
        snake.insert(snake.end(), 99, row % 2 == 0 ? Move::Right : Move::Left);
        snake.push_back(Move::Down);
    }
    const LargeBoard far = play(goal, snake);
    EXPECT_EQ(LargeSearch(goal, guides, crew, stop_after(100000)).first_path(far), reversed(snake));
    EXPECT_EQ(search_briefly(far, goal, guides, 100000).path, reversed(snake));
}

}  // namespace
}  // namespace tilebase::detail
