#include "core/axis.hpp"

#include <map>

namespace tilebase::detail {
namespace {

/// An entry's number has 32 bits.
constexpr std::uint64_t most_axis_entries = std::uint64_t{1} << 31;

/// Below this, some entries of a table could not be reached: each tile might have a colour of its own.
constexpr std::size_t fewest_axis_tiles = no_colour + 1;

}  // namespace

std::vector<std::pair<Mix, Mix>> ways_to_take(const Mix& from, std::size_t count) {
    if (count == 0 || from.empty()) return {{"", from}};
    std::vector<std::pair<Mix, Mix>> ways;
    for (std::size_t first = 0; first + std::min(count, from.size()) <= from.size(); ++first) {
        if (first > 0 && from[first] == from[first - 1]) continue;
        for (const auto& [taken, left] : ways_to_take(from.substr(first + 1), count - 1)) {
            ways.emplace_back(from[first] + taken, from.substr(0, first) + left);
        }
    }
    return ways;
}

Axis Axis::of(const Board& goal, bool transposed) {
    const Shape shape = transposed ? Shape{goal.columns(), goal.rows()} : goal.shape();
    const int row = transposed ? goal.blank() % goal.columns() : goal.blank() / goal.columns();
    return {shape, std::max(row, shape.rows - 1 - row)};
}

std::vector<Axis> Axis::all_of(const Board& goal) {
    if (of(goal, false) == of(goal, true)) return {of(goal, false)};
    return {of(goal, false), of(goal, true)};
}

bool Colouring::is_sound() const {
    return std::cmp_equal(colours.size(), axis.tiles()) && colours.size() >= fewest_axis_tiles &&
           std::ranges::max(colours) < no_colour && entries() <= most_axis_entries;
}

std::uint64_t Colouring::entries() const {
    std::array<std::uint64_t, no_colour> counts{};
    std::uint64_t sequences = 1;
    for (std::size_t i = 0; i < colours.size(); ++i) sequences = sequences * (i + 1) / ++counts[colours[i]];
    return sequences * axis.shape.rows;
}

Mix Colouring::mix() const {
    Mix all(colours.begin(), colours.end());
    std::ranges::sort(all);
    return all;
}

Sequence sequence_of(std::span<const std::uint8_t> colours) {
    Sequence sequence = 0;
    for (std::size_t place = 0; place < sequence_places; ++place) {
        sequence |= Sequence{place < colours.size() ? colours[place] : no_colour} << 3 * place;
    }
    return sequence;
}

AxisMove::AxisMove(Shape shape, int column, int from_row, int to_row)
    : jumping(0), row(static_cast<std::uint8_t>(to_row)) {
    const int width = shape.columns;
    const int first = std::min(from_row, to_row) * width + column;
    const int end = std::max(from_row, to_row) * width + column;
    const bool down = to_row > from_row;
    for (int place = first; place < end; place += width) {
        jumping |= Sequence{7} << 3 * (down ? place + width - 1 : place);
    }
    staying = ~((Sequence{1} << 3 * end) - (Sequence{1} << 3 * first));
    closing = ~staying & ~jumping;
    jump = static_cast<std::uint8_t>(down ? 64 - 3 * (width - 1) : 3 * (width - 1));
    close = down ? 3 : 64 - 3;
}

AxisIndex::AxisIndex(Colouring colouring) : colouring_(std::move(colouring)), parts_(part_mask + 1) {
    list_blocks();
    firsts_.resize(mixes_.size() * mixes_.size());
    for (const Block& block : blocks_) firsts_[block.mixes[0] * mixes_.size() + block.mixes[1]] = block.first;

    const Shape shape = axis().shape;
    for (int row = 0; row < shape.rows; ++row) {
        std::vector<AxisMove>& slides = slides_.emplace_back();
        for (int to = 0; to < shape.rows; ++to) {
            for (int column = 0; to != row && column < shape.columns; ++column) {
                slides.emplace_back(shape, column, row, to);
            }
        }
    }
}

void AxisIndex::list_blocks() {
    std::map<Mix, std::uint16_t> numbers;
    const auto number_of = [&](Mix mix) {
        const auto [known, is_new] = numbers.try_emplace(mix, static_cast<std::uint16_t>(mixes_.size()));
        if (!is_new) return known->second;
        std::vector<std::uint16_t>& orders = mixes_.emplace_back();
        do {
            const std::vector<std::uint8_t> colours(mix.begin(), mix.end());
            orders.push_back(static_cast<std::uint16_t>(sequence_of(colours) & part_mask));
        } while (std::next_permutation(mix.begin(), mix.end()));
        for (std::size_t rank = 0; rank < orders.size(); ++rank) {
            parts_[orders[rank]] = {known->second, static_cast<std::uint8_t>(rank),
                                    static_cast<std::uint8_t>(orders.size())};
        }
        return known->second;
    };

    for (const auto& [first, rest] : ways_to_take(colouring_.mix(), part_places)) {
        for (const auto& [second, third] : ways_to_take(rest, part_places)) {
            Block block{sequences_, 1, {number_of(first), number_of(second), number_of(third)}};
            for (const auto mix : block.mixes) block.size *= static_cast<std::uint32_t>(mixes_[mix].size());
            sequences_ += block.size;
            blocks_.push_back(block);
        }
    }
}

std::size_t size_of(std::span<const AxisIndex> indexes) {
    std::size_t size = 0;
    for (const AxisIndex& index : indexes) size += index.size();
    return size;
}

std::uint64_t entries_of(std::span<const AxisIndex> indexes) {
    std::uint64_t entries = 0;
    for (const AxisIndex& index : indexes) entries += index.entries();
    return entries;
}

std::vector<AxisTable> tables_in(std::span<const AxisIndex> indexes, const char* bytes) {
    std::vector<AxisTable> tables;
    for (const AxisIndex& index : indexes) {
        tables.push_back({index, bytes});
        bytes += index.size();
    }
    return tables;
}

}  // namespace tilebase::detail
