#include "core/table_format.hpp"

#ifndef __clang_analyzer__  // Its findings in this library are not ours to fix.
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

#include <numeric>

#include "core/text.hpp"
#include "tilebase/errors.hpp"

namespace tilebase::detail {
namespace {

constexpr std::uint32_t skippable_magic = 0x184D2A50;
constexpr std::string_view signature = "TILEBASE";
constexpr std::uint16_t format_version = 1;

constexpr std::size_t length_at = 4;
constexpr std::size_t signature_at = 8;
constexpr std::size_t version_at = 16;
constexpr std::size_t shape_at = 18;
constexpr std::size_t goal_at = TableHead::lead_size;
constexpr std::size_t histogram_at = goal_at + max_cells;
constexpr std::size_t index_at = histogram_at + sizeof(Histogram);
constexpr std::size_t entry_size = 16;
constexpr std::size_t tail_size = 16;  // The file's size, which ends the last frame, then the head's hash.

constexpr std::size_t head_size(Shape shape) {
    return index_at + frame_count(shape) * entry_size + tail_size;
}

template <class Number>
void put(std::string& bytes, Number value) {
    for (std::size_t i = 0; i < sizeof value; ++i) {
        bytes += static_cast<char>(std::uint64_t{value} >> (8 * i));
    }
}

template <class Number>
Number get(std::string_view bytes, std::size_t at) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < sizeof(Number); ++i) {
        value |= std::uint64_t{static_cast<unsigned char>(bytes[at + i])} << (8 * i);
    }
    return static_cast<Number>(value);
}

Shape shape_in(std::string_view lead) {
    return {get<std::uint8_t>(lead, shape_at), get<std::uint8_t>(lead, shape_at + 1)};
}

}  // namespace

int max_depth(const Histogram& histogram) {
    int depth = depth_limit - 1;
    while (depth > 0 && histogram[depth] == 0) --depth;
    return depth;
}

std::uint64_t hash_of(std::string_view bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

std::string TableHead::encode(const Board& goal, const Histogram& histogram,
                              std::span<const std::string> frames) {
    std::string bytes;
    put(bytes, skippable_magic);
    put(bytes, static_cast<std::uint32_t>(head_size(goal.shape) - signature_at));
    bytes += signature;
    put(bytes, format_version);
    put(bytes, static_cast<std::uint8_t>(goal.shape.rows));
    put(bytes, static_cast<std::uint8_t>(goal.shape.cols));
    for (const Tile tile : goal.tiles) put(bytes, tile);
    for (const std::uint32_t states : histogram) put(bytes, states);
    std::uint64_t offset = head_size(goal.shape);
    for (const std::string& frame : frames) {
        put(bytes, offset);
        put(bytes, hash_of(frame));
        offset += frame.size();
    }
    put(bytes, offset);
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
        throw Error(concat("the table has format version ", version, ", which needs a newer Tilebase"));
    }
    const Shape shape = shape_in(lead);
    if (version == 0 || !shape.supported() ||
        get<std::uint32_t>(lead, length_at) != head_size(shape) - signature_at) {
        throw Error("the header is damaged");
    }
    return head_size(shape);
}

TableHead::TableHead(std::string bytes) : bytes_(std::move(bytes)) {
    if (bytes_.size() != size_from(bytes_)) throw Error("the table is truncated");
    goal_.shape = shape_in(bytes_);
    for (int cell = 0; cell < goal_.shape.cells(); ++cell) {
        goal_.tiles[cell] = get<Tile>(bytes_, goal_at + cell);
    }
    for (std::size_t depth = 0; depth < histogram_.size(); ++depth) {
        histogram_[depth] = get<std::uint32_t>(bytes_, histogram_at + depth * sizeof(std::uint32_t));
    }
    const std::size_t hash_at = bytes_.size() - sizeof(std::uint64_t);
    if (hash_of(std::string_view(bytes_).substr(0, hash_at)) != get<std::uint64_t>(bytes_, hash_at) ||
        !goal_.legal() ||
        std::accumulate(histogram_.begin(), histogram_.end(), std::uint64_t{0}) != state_count(goal_.shape)) {
        throw Error("the header is damaged");
    }
}

std::uint64_t TableHead::file_size() const { return get<std::uint64_t>(bytes_, bytes_.size() - tail_size); }

FrameEntry TableHead::frame(std::size_t index) const {
    const std::size_t at = index_at + index * entry_size;
    return {get<std::uint64_t>(bytes_, at), get<std::uint64_t>(bytes_, at + entry_size),
            get<std::uint64_t>(bytes_, at + sizeof(std::uint64_t))};
}

}  // namespace tilebase::detail
