#include "core/table_format.hpp"

#include <numeric>

#include "core/bytes.hpp"
#include "core/text.hpp"
#include "tilebase/errors.hpp"

namespace tilebase::detail {
namespace {

constexpr std::uint32_t skippable_magic = 0x184D2A50;
constexpr std::string_view signature = "TILEBASE";
constexpr std::uint16_t format_version = 1;

constexpr std::size_t goal_size = 12;  // For good, whatever the other limits become.

constexpr std::size_t length_at = 4;
constexpr std::size_t signature_at = 8;
constexpr std::size_t version_at = 16;
constexpr std::size_t shape_at = 18;
constexpr std::size_t goal_at = TableHead::lead_size;
constexpr std::size_t histogram_at = goal_at + goal_size;
constexpr std::size_t index_at = histogram_at + sizeof(Histogram);

constexpr std::size_t head_size(Shape shape) {
    return index_at + FrameIndex::size_for(frame_count(shape)) + sizeof(std::uint64_t);
}

Shape shape_in(std::string_view lead) {
    return {get<std::uint8_t>(lead, shape_at), get<std::uint8_t>(lead, shape_at + 1)};
}

}  // namespace

int max_depth(const Histogram& histogram) {
    int depth = table_depth_limit - 1;
    while (depth > 0 && histogram[depth] == 0) --depth;
    return depth;
}

std::string TableHead::encode(const Board& goal, const Histogram& histogram,
                              std::span<const std::string> frames) {
    std::string bytes;
    put(bytes, skippable_magic);
    put(bytes, static_cast<std::uint32_t>(head_size(goal.shape()) - signature_at));
    bytes += signature;
    put(bytes, format_version);
    put(bytes, static_cast<std::uint8_t>(goal.shape().rows));
    put(bytes, static_cast<std::uint8_t>(goal.shape().columns));
    for (std::size_t cell = 0; cell < goal_size; ++cell) put(bytes, goal.by_cell()[cell]);
    for (const std::uint32_t states : histogram) put(bytes, states);
    FrameIndex::encode(bytes, head_size(goal.shape()), frames);
    put(bytes, hash_of(bytes));
    return bytes;
}

std::size_t TableHead::size_from(std::string_view lead) {
    if (lead.size() < version_at || get<std::uint32_t>(lead, 0) != skippable_magic ||
        !lead.substr(signature_at).starts_with(signature)) {
        throw Error("this is not a Tilebase table");
    }
    if (lead.size() < lead_size) throw Error("the table is truncated");
    const auto version = get<std::uint16_t>(lead, version_at);
    if (version > format_version) {
        throw Error(formatted("the table has format version {}, which needs a newer Tilebase", version));
    }
    const Shape shape = shape_in(lead);
    if (version == 0 || !shape.supported() || shape.cells() > int{goal_size} ||
        get<std::uint32_t>(lead, length_at) != head_size(shape) - signature_at) {
        throw Error("the header is damaged");
    }
    return head_size(shape);
}

TableHead::TableHead(std::string bytes) : bytes_(std::move(bytes)) {
    if (bytes_.size() != size_from(bytes_)) throw Error("the table is truncated");
    const Shape shape = shape_in(bytes_);
    Tiles tiles{};
    for (int cell = 0; cell < shape.cells(); ++cell) tiles[cell] = get<Tile>(bytes_, goal_at + cell);
    goal_ = Board::unchecked(shape, tiles);
    for (std::size_t depth = 0; depth < histogram_.size(); ++depth) {
        histogram_[depth] = get<std::uint32_t>(bytes_, histogram_at + depth * sizeof(std::uint32_t));
    }
    const std::size_t hash_at = bytes_.size() - sizeof(std::uint64_t);
    if (hash_of(std::string_view(bytes_).substr(0, hash_at)) != get<std::uint64_t>(bytes_, hash_at) ||
        !is_legal(tiles, shape.cells()) ||
        std::accumulate(histogram_.begin(), histogram_.end(), std::uint64_t{0}) !=
            state_count(goal_.shape())) {
        throw Error("the header is damaged");
    }
}

FrameIndex TableHead::index() const {
    return FrameIndex(
        std::string_view(bytes_).substr(index_at, FrameIndex::size_for(frame_count(goal_.shape()))));
}

}  // namespace tilebase::detail
