#include "query/solve/search/large_guides.hpp"

namespace tilebase::detail {
namespace {

/// About as many bytes of tables are made in the time of one node.
constexpr std::uint64_t table_bytes_per_node = 2;

constexpr int most_large_pattern_tiles = 6;

}  // namespace

const Detours& LargeGuides::detours() {
    const std::lock_guard lock(detours_mutex_);
    if (!detours_) detours_ = std::make_unique<Detours>(Shape{max_large_side, max_large_side});
    return *detours_;
}

std::shared_ptr<const LargePatterns> LargeGuides::patterns(const SearchGrid& grid, std::uint64_t nodes,
                                                           Crew& crew, const std::function<void()>& pulse) {
    if (grid.shape.cells() > LargePatterns::most_cells) return nullptr;
    std::unique_lock lock(mutex_);
    Shelf& shelf = shelves_[{grid.shape.rows, grid.shape.columns, grid.home}];
    shelf.nodes += nodes;
    const std::uint64_t earned = std::min(shelf.nodes * table_bytes_per_node, most_bytes);
    int tiles = most_large_pattern_tiles;
    while (tiles >= LargePatterns::fewest_tiles && LargePatterns::bytes_for(grid, tiles) > earned) --tiles;
    if (shelf.busy || tiles < LargePatterns::fewest_tiles) return shelf.patterns;
    const std::uint64_t bytes = LargePatterns::bytes_for(grid, tiles);
    if (bytes <= shelf.bytes) return shelf.patterns;

    // Tables that a timeout cuts short must be earned again, or they could take every board's time.
    shelf.nodes = 0;
    shelf.busy = true;
    lock.unlock();
    std::shared_ptr<const LargePatterns> made;
    try {
        made = std::make_shared<LargePatterns>(grid, tiles, crew, pulse);
    } catch (...) {
        lock.lock();
        shelf.busy = false;
        throw;
    }
    lock.lock();
    shelf = {made, bytes, shelf.nodes, false};
    std::uint64_t kept = bytes;
    for (auto& [goal, other] : shelves_) {
        if (&other == &shelf) continue;
        if (kept + other.bytes > most_bytes) other = {.busy = other.busy};
        kept += other.bytes;
    }
    return made;
}

}  // namespace tilebase::detail
