#include "query/search/large_guides.hpp"

namespace tilebase::detail {
namespace {

/// A byte takes about as long to make as a node. So large tables wait until searches have taken as long as
/// they will. Small ones come sooner, as nobody notices that wait.
std::uint64_t nodes_that_earn(std::uint64_t bytes) { return bytes < (8U << 20) ? bytes / 16 : bytes; }

}  // namespace

const Detours& LargeGuides::detours() {
    const std::lock_guard lock(detours_mutex_);
    if (!detours_) detours_ = std::make_unique<Detours>(Shape{max_large_side, max_large_side});
    return *detours_;
}

LargeGuides::Shelf& LargeGuides::shelf_of(const SearchGrid& grid) {
    const std::lock_guard lock(mutex_);
    if (grid.shape.cells() > LargePatterns::most_cells) return shelves_[{}];
    return shelves_[{grid.shape.rows, grid.shape.columns, grid.home}];
}

std::atomic<std::uint64_t>& LargeGuides::nodes(const SearchGrid& grid) { return shelf_of(grid).nodes; }

void LargeGuides::keep(Shelf& shelf, std::shared_ptr<const LargePatterns> patterns, std::uint64_t bytes) {
    const std::lock_guard lock(mutex_);
    shelf.bytes = 0;
    std::uint64_t kept = bytes;
    for (auto& [goal, other] : shelves_) {
        if (kept + other.bytes > most_bytes) {
            other.patterns = nullptr;
            other.bytes = 0;
        }
        kept += other.bytes;
    }
    shelf.patterns = std::move(patterns);
    shelf.bytes = bytes;
}

std::shared_ptr<const LargePatterns> LargeGuides::patterns(bool is_long, const SearchGrid& grid, Crew& crew,
                                                           const std::function<void()>& pulse) {
    if (grid.shape.cells() > LargePatterns::most_cells) return nullptr;
    Shelf& shelf = shelf_of(grid);
    const std::unique_lock making(shelf.making, std::try_to_lock);
    std::unique_lock lock(mutex_);
    for (int tiles = LargePatterns::most_tiles; is_long && making && tiles >= LargePatterns::fewest_tiles;
         --tiles) {
        const std::uint64_t bytes = LargePatterns::bytes_for(grid, tiles);
        if (bytes <= shelf.bytes) break;
        if (bytes > most_bytes || shelf.nodes - shelf.spent < nodes_that_earn(bytes)) continue;
        // Tables that are cut short must be earned again, or they could take every board's time.
        shelf.spent = shelf.nodes;
        lock.unlock();
        try {
            keep(shelf, std::make_shared<LargePatterns>(grid, tiles, crew, pulse), bytes);
        } catch (const std::bad_alloc&) {
            // The search is only slower without them.
        }
        lock.lock();
        break;
    }
    return shelf.patterns;
}

}  // namespace tilebase::detail
