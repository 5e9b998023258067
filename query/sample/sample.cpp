#include "query/sample/sample.hpp"

#include <algorithm>
#include <random>

#include "core/text.hpp"

namespace tilebase::detail {

std::uint64_t seed_of(const Selection& selection) {
    if (selection.seed) return *selection.seed;
    std::random_device device;
    return std::uint64_t{device()} << 32 | device();
}

void require_sound(const Selection& selection) {
    if (selection.least_depth < 0 || selection.least_depth > selection.most_depth) {
        throw Error(formatted("no depth is from {} to {}", selection.least_depth, selection.most_depth));
    }
    if (selection.unsolvable && (selection.per_depth || selection.least_depth != 0 ||
                                 selection.most_depth != Selection().most_depth)) {
        throw Error("an unsolvable puzzle has no depth");
    }
}

Selection at_depth(Selection selection, int depth) {
    selection.least_depth = selection.most_depth = depth;
    if (selection.seed) selection.seed = Random::mix(*selection.seed) + depth;
    return selection;
}

void require_enough(std::uint64_t count, std::uint64_t size) {
    if (count > size) {
        throw Error(formatted("cannot draw {}: there are {} of that kind", counted(count, "puzzle"), size));
    }
}

Population::Population(const Lookup& lookup, const Selection& selection, int threads)
    : lookup_(lookup), selection_(selection), size_(state_count(lookup.goal().shape())) {
    if (selection.least_depth == 0 && selection.most_depth >= lookup.deepest()) return;
    distances_ = lookup.all(threads);
    size_ = 0;
    for (std::size_t first = 0; first < distances_.size(); first += block_size) {
        selected_before_.push_back(size_);
        size_ += count_selected(first, block_size);
    }
}

std::uint32_t Population::count_selected(std::size_t first, std::size_t size) const {
    const auto least = static_cast<std::uint8_t>(std::min(selection_.least_depth, depth_limit));
    const auto spread = static_cast<std::uint8_t>(std::min(selection_.most_depth, depth_limit) - least);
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
    return selection_.unsolvable ? with_other_parity(board) : board;
}

Shuffle::Shuffle(std::uint64_t size, std::uint64_t seed) : size_(size) {
    Random random(seed);
    for (Round& round : rounds_) {
        round.sum = random() % std::max<std::uint64_t>(size, 1);
        round.key = random();
    }
}

std::uint64_t Shuffle::operator[](std::uint64_t position) const {
    std::uint64_t x = position;
    for (const auto& [sum, key] : rounds_) {
        const std::uint64_t partner = sum - x + (sum < x ? size_ : 0);
        x += (partner - x) * (Random::mix(key + std::max(x, partner)) >> 63);
    }
    return x;
}

namespace {

void draw_from(const Lookup& lookup, const Selection& selection, int threads,
               const std::function<void(const Board&)>& visit) {
    const Population population(lookup, selection, threads);
    std::uint64_t count = selection.count.value_or(population.size());
    if (selection.per_depth) count = std::min<std::uint64_t>(count, population.size());
    require_enough(count, population.size());
    const Shuffle shuffle(population.size(), seed_of(selection));
    const bool shuffled = selection.count || selection.seed;
    for (std::uint32_t i = 0; i < count; ++i) {
        visit(population[shuffled ? static_cast<std::uint32_t>(shuffle[i]) : i]);
    }
}

}  // namespace

void sample_table(const Lookup& lookup, const Selection& selection, int threads,
                  const std::function<void(const Board&)>& visit) {
    if (!selection.per_depth) return draw_from(lookup, selection, threads, visit);
    const int deepest = std::min(selection.most_depth, lookup.deepest());
    for (int depth = selection.least_depth; depth <= deepest; ++depth) {
        draw_from(lookup, at_depth(selection, depth), threads, visit);
    }
}

}  // namespace tilebase::detail
