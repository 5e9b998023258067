#include "query/solver.hpp"

#include <numeric>

#include "query/lookup/kernel.hpp"

namespace tilebase::detail {
namespace {

/// For fewer boards, making a kernel or starting threads takes longer than it saves.
constexpr std::size_t worth_a_batch = 256;

/// Of records of `size` bytes that start with their tiles.
Layout array_layout(Shape shape, std::size_t size) {
    Layout layout{shape, std::string(size, '\0')};
    std::iota(layout.places.begin(), layout.places.end(), 0);
    return layout;
}

template <class Element>
std::string_view bytes_of(std::span<const Element> elements) {
    return {reinterpret_cast<const char*>(elements.data()), elements.size_bytes()};
}

}  // namespace

template <class Use>
auto Solver::with_search(const Use& use) {
    if (!searching_) searching_ = std::make_unique<Searching>(*this);
    return searching_->multi ? use(*searching_->multi) : use(*searching_->single);
}

void Solver::distances(std::span<const Board> boards, Distance* out) {
    const Shape shape = goal().shape();
    if (!lookup_ || boards.size() < worth_a_batch) {
        std::ranges::transform(boards, out, [&](const Board& board) { return distance(board); });
    } else if (shape.cells() <= small_cells) {
        make_kernel(array_layout(shape, sizeof(Board)), *lookup_, catalog_.simd())
            ->run(bytes_of(boards), out);
    } else {
        std::vector<Rank> ranks(boards.size());
        std::ranges::transform(boards, ranks.begin(), [&](const Board& board) {
            return lookup_->rank(board).value_or(Table::no_rank);
        });
        lookup_->table().at(ranks, out, threads_of(effort_));
    }
}

std::size_t Solver::distances(std::span<const Tile> tiles, Distance* out) {
    const Shape shape = goal().shape();
    const std::size_t count = tiles.size() / shape.cells();
    if (lookup_ && shape.cells() <= small_cells && count >= worth_a_batch) {
        return make_kernel(array_layout(shape, shape.cells()), *lookup_, catalog_.simd())
            ->run(bytes_of(tiles), out);
    }
    std::vector<Board> boards;
    while (boards.size() < count) {
        Tiles own{};
        std::copy_n(&tiles[boards.size() * shape.cells()], shape.cells(), own.begin());
        if (!is_legal(own, shape.cells())) break;
        boards.push_back(Board::unchecked(shape, own));
    }
    distances(boards, out);
    return boards.size();
}

std::optional<Path> Solver::first_path(const Board& board) {
    if (!lookup_ && !can_reach(board, goal_)) return std::nullopt;
    if (!lookup_) return with_search([&](auto& search) { return search.first_path(board); });
    const PathCache* cache = catalog_.path_cache(*lookup_);
    return cache != nullptr ? cache->first_path(*lookup_, board) : walk_down(*lookup_, board);
}

std::optional<Path> Solver::first_path_of(const Board& board, int moves) {
    if (!lookup_) return with_search([&](auto& search) { return search.first_path_of(board, moves); });
    return distance(board) == moves ? first_path(board) : std::nullopt;
}

bool Solver::needs_only(const Board& board, int moves) {
    if (!lookup_) return with_search([&](auto& search) { return search.needs_only(board, moves); });
    return distance(board) == moves;
}

Distance Solver::search_distance(const Board& board) {
    if (board == goal_) return 0;
    if (!can_reach(board, goal_)) return unsolvable;
    if (const auto known = catalog_.memo().find(board, goal_)) {
        clock_.settle(*known);
        return *known;
    }
    const auto found =
        static_cast<Distance>(with_search([&](auto& search) { return search.distance(board); }));
    catalog_.memo().keep(board, goal_, found);
    return found;
}

Solver::Searching::Searching(Solver& solver)
    : own_crew(solver.crew_ != nullptr ? 1 : threads_of(solver.effort_)) {
    const Catalog& catalog = solver.catalog_;
    const Board& goal = solver.goal_;
    const int threads = threads_of(solver.effort_);
    Crew& crew = solver.crew_ != nullptr ? *solver.crew_ : own_crew;
    const bool simd = catalog.simd() == Simd::Wide;
    if (solver.metric() == Metric::Multi) {
        multi.emplace(catalog.axis_guides(goal, threads), goal, solver.clock_, crew, threads, simd);
    } else {
        single.emplace(catalog.guide(goal, threads), goal, solver.clock_, crew, simd);
    }
}

int threads_of(const Effort& effort) { return thread_count(effort.threads); }

}  // namespace tilebase::detail
