#include "query/solve/sample.hpp"

#include <algorithm>
#include <random>

#include "core/text.hpp"

namespace tilebase::detail {
namespace {

/// The output function of SplitMix64.
constexpr std::uint64_t mix(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    return x ^ (x >> 31);
}

std::uint64_t fresh_seed() {
    std::random_device device;
    return std::uint64_t{device()} << 32 | device();
}

}  // namespace

Population::Population(const Lookup& lookup, const Selection& selection, int threads)
    : lookup_(lookup), selection_(selection), size_(state_count(lookup.goal().shape())) {
    if (selection.least_depth == 0 && selection.most_depth >= max_depth(lookup.table().histogram())) return;
    distances_ = lookup.table().all(threads);
    size_ = 0;
    for (std::size_t first = 0; first < distances_.size(); first += block_size) {
        selected_before_.push_back(size_);
        size_ += count_selected(first, block_size);
    }
}

std::uint32_t Population::count_selected(std::size_t first, std::size_t size) const {
    const auto least = static_cast<std::uint8_t>(std::min(selection_.least_depth, table_depth_limit));
    const auto spread = static_cast<std::uint8_t>(std::min(selection_.most_depth, table_depth_limit) - least);
    std::uint16_t count = 0;
    for (const Depth distance : distances_.subspan(first, std::min(size, distances_.size() - first))) {
        if (static_cast<std::uint8_t>(distance - least) <= spread) ++count;
    }
    return count;
}

Rank Population::rank_of(std::uint32_t index) const {
    if (distances_.empty()) return index;
    const auto block = std::ranges::upper_bound(selected_before_, index) - 1;
    std::size_t rank = (block - selected_before_.begin()) * block_size;
    index -= *block;
    for (std::size_t half = block_size / 2; half > 0; half /= 2) {
        const std::uint32_t count = count_selected(rank, half);
        if (index < count) continue;
        index -= count;
        rank += half;
    }
    return static_cast<Rank>(rank);
}

Board Population::operator[](std::uint32_t index) const {
    const Board board = lookup_.unrank(rank_of(index));
    if (!selection_.unsolvable) return board;
    // Swapping two tiles pairs each solvable board with one unsolvable board.
    return board.blank() < 2 ? board.swapped(2, 3) : board.swapped(0, 1);
}

Shuffle::Shuffle(std::uint32_t size, std::uint64_t seed) : size_(size) {
    std::uint64_t state = mix(seed);
    const auto random = [&state] { return mix(state += 0x9E3779B97F4A7C15); };
    for (Round& round : rounds_) {
        round.sum = static_cast<std::uint32_t>(random() % std::max(size, 1U));
        round.key = random();
    }
}

std::uint32_t Shuffle::operator[](std::uint32_t position) const {
    std::uint32_t x = position;
    for (const auto& [sum, key] : rounds_) {
        const std::uint32_t partner = sum - x + (sum < x ? size_ : 0);
        const auto swap = static_cast<std::uint32_t>(mix(key + std::max(x, partner)) >> 63);
        x += (partner - x) * swap;
    }
    return x;
}

void sample_table(const Lookup& lookup, const Selection& selection, int threads,
                  const std::function<void(const Board&)>& visit) {
    const Population population(lookup, selection, threads);
    const std::uint64_t count = selection.count.value_or(population.size());
    if (count > population.size()) {
        throw Error(formatted("cannot draw {}: there are {} of that kind", counted(count, "puzzle"),
                              population.size()));
    }
    const Shuffle shuffle(population.size(), selection.seed ? *selection.seed : fresh_seed());
    const bool shuffled = selection.count || selection.seed;
    for (std::uint32_t i = 0; i < count; ++i) visit(population[shuffled ? shuffle[i] : i]);
}

}  // namespace tilebase::detail
