#include "core/table_file.hpp"

#ifndef __clang_analyzer__  // Its findings in this library are not ours to fix.
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

#include <numeric>

#include "core/os/file.hpp"
#include "core/os/threads.hpp"
#include "core/os/zstd.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

constexpr std::uint32_t skippable_magic = 0x184D2A50;
constexpr std::string_view signature = "TILEBASE";
constexpr int newest_version = 4;

// The lead, which every version starts with. Version 3 names the metric and the kind too.
constexpr std::size_t length_at = 4;
constexpr std::size_t signature_at = 8;
constexpr std::size_t version_at = signature_end;
constexpr std::size_t shape_at = 18;
constexpr std::size_t metric_at = 20;
constexpr std::size_t kind_at = 21;
constexpr std::size_t lead_size = 24;

constexpr std::size_t longest_head = std::size_t{1} << 20;
constexpr std::size_t word_size = sizeof(std::uint64_t);

/// After this many frames of a large table, the rest are likely to follow.
constexpr std::size_t many_frames = 256;

/// The frames that one thread inflates in a row: whole huge pages, and enough to pay for a context.
constexpr std::size_t stretch = 64;

int version_of(const TableHead& head) {
    return head.metric == Metric::Multi ? 3 : head.ranking() ? 1 : head.goal.is_compact() ? 2 : 4;
}

/// Where the fields of a head are. Those sizes are for good, whatever the other limits become.
struct Fields {
    Fields(int version, bool exact) : goal_at(version == 3 ? 24 : 20) {
        if (exact) return;
        depths = 128;
        count_size = 8;
        parts_at = goal_at + (version == 4 ? 28 : 16);
        parts = version == 4 ? most_patterns : version == 3 ? 2 : 3;
        part_size = version == 4 ? 8 : version == 3 ? 16 : 2;
        partitions = version == 4 ? most_partitions : 0;
    }
    explicit Fields(const TableHead& head) : Fields(version_of(head), head.ranking() != nullptr) {}

    /// A pattern's cells, or an axis's colours.
    [[nodiscard]] std::size_t part_at(std::size_t part) const { return parts_at + part * part_size; }
    /// Up to eight groups, of four bytes each.
    [[nodiscard]] std::size_t partition_at(std::size_t number) const { return part_at(parts) + 32 * number; }
    [[nodiscard]] std::size_t histogram_at(std::size_t part) const {
        return partition_at(partitions) + part * depths * count_size;
    }
    [[nodiscard]] std::size_t index_at() const { return histogram_at(parts); }
    /// The index ends with one more offset, and the head with its own hash.
    [[nodiscard]] std::size_t head_size(std::size_t frames) const {
        return index_at() + 2 * word_size * (frames + 1);
    }

    std::size_t goal_at;
    std::size_t parts_at = goal_at + 12, parts = 1, part_size = 0, partitions = 0, depths = 100,
                count_size = 4;
};

/// The built-in tables are cut finest, since for them one frame is much of a query's time. A frame of bounds
/// is one block of zstd, and small enough to stay in the cache while it is checked.
int frame_bits_of(const TableHead& head) {
    return !head.ranking() ? 17 : head.goal.shape().cells() <= small_cells ? 12 : 16;
}

std::size_t frames_of(const TableHead& head) { return ((head.size() - 1) >> frame_bits_of(head)) + 1; }

/// Numbers are unsigned and little-endian.
void put(std::string& bytes, std::uint64_t value, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
}

std::uint64_t get(std::string_view bytes, std::size_t at, std::size_t size) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i) {
        value |= std::uint64_t{static_cast<unsigned char>(bytes[at + i])} << (8 * i);
    }
    return value;
}

/// Bounds are not compressed: zstd would shrink them by only a fifth, and take longer than most searches do.
std::string raw_frame(std::span<const char> bytes) {
    std::string frame;
    frame.reserve(bytes.size() + 12);
    put(frame, 0xFD2FB528, 4);
    put(frame, 0xA0, 1);  // One segment, whose size follows.
    put(frame, bytes.size(), 4);
    put(frame, bytes.size() << 3 | 1, 3);  // The last block, and raw.
    frame.append(bytes.data(), bytes.size());
    return frame;
}

std::string encode_head(const TableHead& head, std::span<const std::string> frames) {
    const Fields fields(head);
    std::uint64_t offset = fields.head_size(frames.size());
    std::string bytes;
    put(bytes, skippable_magic, 4);
    put(bytes, offset - signature_at, 4);
    bytes += signature;
    put(bytes, version_of(head), 2);
    for (const int byte :
         {head.goal.rows(), head.goal.columns(), static_cast<int>(head.metric), head.ranking() ? 0 : 1}) {
        put(bytes, byte, 1);
    }
    bytes.resize(fields.goal_at);
    for (const int tile : head.goal.tiles()) put(bytes, tile, 1);
    for (std::size_t part = 0; part < head.histograms.size(); ++part) {
        bytes.resize(fields.part_at(part));
        if (const Pattern* pattern = head.patterns() ? &head.patterns()->all()[part] : nullptr) {
            put(bytes, pattern->region << 32 | pattern->home, fields.part_size);
        }
        if (head.axes()) {
            std::ranges::copy((*head.axes())[part].colouring().colours, std::back_inserter(bytes));
        }
    }
    for (std::size_t i = 0; fields.partitions > 0 && i < head.patterns()->partitions().size(); ++i) {
        bytes.resize(fields.partition_at(i));
        for (const CellSet group : head.patterns()->partitions()[i]) put(bytes, group, 4);
    }
    bytes.resize(fields.histogram_at(0));
    for (const Histogram& histogram : head.histograms) {
        for (std::size_t depth = 0; depth < fields.depths; ++depth) {
            put(bytes, histogram[depth], fields.count_size);
        }
    }
    bytes.resize(fields.index_at());
    for (const std::string& frame : frames) {
        put(bytes, std::exchange(offset, offset + frame.size()), word_size);
        put(bytes, hash_of(frame), word_size);
    }
    put(bytes, offset, word_size);
    put(bytes, hash_of(bytes), word_size);
    return bytes;
}

void require_in_head(bool sound, const TableBytes& file, std::string_view cause = "the header is damaged") {
    if (sound) return;
    // Only its name can still tell.
    const Metric metric = file.name.ends_with("-multi.tb.zst") ? Metric::Multi : Metric::Single;
    throw TableWanted(formatted("{}: {}", file.name, cause), TableWanted::Why::Damaged, {}, metric);
}

/// The whole skippable frame, if it is of a known version and ends with the hash of the rest.
std::string read_head(const TableBytes& file) {
    const std::string lead = file.read(0, lead_size);
    require_in_head(starts_as_table(lead), file, "this is not a Tilebase table");
    require_in_head(lead.size() == lead_size, file, "the table is truncated");
    if (const auto version = get(lead, version_at, 2); version > newest_version) {
        require_in_head(false, file,
                        formatted("the table has format version {}, which needs a newer Tilebase", version));
    }
    const std::uint64_t size = signature_at + get(lead, length_at, 4);
    require_in_head(size >= lead.size() && size <= longest_head, file);
    std::string head = file.read(0, static_cast<std::size_t>(size));
    require_in_head(head.size() == size, file, "the table is truncated");
    const std::size_t hash_at = head.size() - word_size;
    require_in_head(hash_of({head.data(), hash_at}) == get(head, hash_at, word_size), file);
    return head;
}

/// Up to so many numbers of this size, less the zeros at their end.
std::vector<CellSet> list_at(std::string_view head, std::size_t at, std::size_t count, std::size_t size) {
    std::vector<CellSet> list(count);
    for (std::size_t i = 0; i < count; ++i) list[i] = get(head, at + i * size, size);
    while (!list.empty() && list.back() == 0) list.pop_back();
    return list;
}

/// A compact board's patterns are its one partition, and each is for its goal.
Patterns patterns_in(const TableBytes& file, std::string_view head, const Fields& fields, const Board& goal) {
    const Shape shape = goal.shape();
    Patterns patterns(shape);
    const std::vector<CellSet> parts = list_at(head, fields.parts_at, fields.parts, fields.part_size);
    for (const CellSet part : parts) {
        const PatternGoal pattern{part & UINT32_MAX, shape.is_compact()
                                                         ? patterns.lattice().region(part, goal.blank())
                                                         : part >> 32};
        require_in_head(Patterns::is_sound(shape, pattern), file);
        patterns.add(pattern);
    }
    for (std::size_t i = 0; i < std::max<std::size_t>(fields.partitions, 1); ++i) {
        const Partition groups = shape.is_compact() ? parts : list_at(head, fields.partition_at(i), 8, 4);
        if (groups.empty()) break;
        const auto has_pattern = [&](CellSet group) {
            return patterns.part_for(group, shape, Patterns::blank_of(groups)).has_value();
        };
        require_in_head(Patterns::is_sound(shape, groups) && std::ranges::all_of(groups, has_pattern), file);
        patterns.add(groups);
    }
    require_in_head(!patterns.partitions_for(goal).empty(), file);
    return patterns;
}

Axes axes_in(const TableBytes& file, std::string_view head, const Fields& fields, const Board& goal) {
    Axes axes;
    for (const Axis& axis : Axis::all_of(goal)) {
        const std::string_view colours = head.substr(fields.part_at(axes.size()), axis.tiles());
        const Colouring colouring{axis, {colours.begin(), colours.end()}};
        require_in_head(colouring.is_sound(), file);
        axes.emplace_back(colouring);
    }
    return axes;
}

TableHead decode_head(const TableBytes& file, std::string_view bytes) {
    const auto byte = [&](std::size_t at) { return static_cast<int>(get(bytes, at, 1)); };
    const int version = byte(version_at);
    const Metric metric = version == 3 ? Metric::Multi : Metric::Single;
    const int kind = version == 3 ? byte(kind_at) : std::min(version - 1, 1);
    require_in_head((kind == 0 || kind == 1) && (version != 3 || byte(metric_at) == 1), file);

    const bool exact = kind == 0;
    const Fields fields(version, exact);
    const Shape shape{byte(shape_at), byte(shape_at + 1)};
    const bool fits_version = can_have_table(shape, metric) && shape.is_compact() == (version < 4);
    require_in_head(fits_version && fields.goal_at + shape.cells() <= fields.parts_at, file);
    require_in_head(bytes.size() >= fields.head_size(1), file);
    const std::string_view cells = bytes.substr(fields.goal_at, shape.cells());
    const WideTiles tiles(cells.begin(), cells.end());
    require_in_head(is_legal(tiles), file);
    const Board goal = Board::unchecked(shape, tiles);

    TableHead head = exact ? TableHead{goal, metric, Ranking(goal)}
                     : metric == Metric::Single
                         ? TableHead{goal, metric, patterns_in(file, bytes, fields, goal)}
                         : TableHead{goal, metric, axes_in(file, bytes, fields, goal)};
    require_in_head(bytes.size() == fields.head_size(frames_of(head)), file);
    head.histograms.resize(exact ? 1 : head.patterns() ? head.patterns()->all().size() : head.axes()->size());
    for (std::size_t at = fields.histogram_at(0); Histogram & histogram : head.histograms) {
        for (std::size_t depth = 0; depth < fields.depths; ++depth, at += fields.count_size) {
            histogram[depth] = get(bytes, at, fields.count_size);
        }
    }
    require_in_head(
        !exact || std::reduce(head.histograms[0].begin(), head.histograms[0].end()) == head.entries(), file);
    return head;
}

/// Does no distance in a frame of an exact table pass its histogram?
bool is_within(std::span<const char> distances, const Histogram& histogram) {
    unsigned char deepest = 0;
    for (const char distance : distances) deepest = std::max(deepest, static_cast<unsigned char>(distance));
    return deepest <= max_depth(histogram);
}

/// Calls `use`, for which a file that cannot be read is a table that cannot be used.
template <class Use>
auto on_file(const Use& use) {
    try {
        return use();
    } catch (const FileError& error) {
        throw TableError(error.what());
    }
}

}  // namespace

std::uint64_t hash_of(std::string_view bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

TableBytes TableBytes::of_file(const std::string& path) {
    // Read, not mapped: a mapped file that shrinks kills the process.
    const auto file = on_file([&] { return std::make_shared<const File>(File::at_once(path)); });
    const auto size = on_file([&] { return file->size(); });
    if (!size) throw TableError(path + ": a table must be a regular file");
    return {path, *size, [file](std::uint64_t offset, std::span<char> into) {
                return on_file([&] { return file->read_at(offset, into); });
            }};
}

TableBytes TableBytes::in_memory(std::string name, std::string_view bytes) {
    return {std::move(name), bytes.size(), [bytes](std::uint64_t offset, std::span<char> into) {
                return bytes.copy(into.data(), into.size(), static_cast<std::size_t>(offset));
            }};
}

std::string table_name(const Board& goal, Metric metric) {
    const bool is_usual = goal.blank() == goal.shape().cells() - 1 || !goal.is_compact();
    return formatted("{}{}{}.tb.zst", to_string(goal.shape()),
                     is_usual ? "" : formatted("-blank{}", goal.blank()),
                     metric == Metric::Multi ? "-multi" : "");
}

bool starts_as_table(std::string_view bytes) {
    return bytes.size() >= signature_end && get(bytes, 0, 4) == skippable_magic &&
           bytes.substr(signature_at).starts_with(signature);
}

std::vector<std::string> encode(const Table& table, int threads, const TableProgress& progress) {
    const TableHead& head = table.head;
    const std::size_t frames = frames_of(head);
    const std::size_t frame_size = std::size_t{1} << frame_bits_of(head);
    std::vector<std::string> pieces(1 + frames);
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
    run_threads(static_cast<int>(std::min<std::size_t>(threads, frames)), [&] {
        // Small tables ship inside the program. For large ones, a high level would outlast the search.
        const auto pack =
            head.ranking() ? compressor(head.goal.shape().cells() <= small_cells ? 19 : 1) : raw_frame;
        for (std::size_t frame = next++; frame < frames; frame = next++) {
            const std::size_t at = frame * frame_size;
            pieces[1 + frame] = pack({table.bytes.data() + at, std::min(frame_size, head.size() - at)});
            if (progress) progress("compressed", ++done, frames);
        }
    });
    pieces[0] = encode_head(head, std::span(pieces).subspan(1));
    return pieces;
}

TableFile::TableFile(TableBytes file)
    : file_(std::move(file)),
      head_bytes_(read_head(file_)),
      head_(decode_head(file_, head_bytes_)),
      frame_bits_(frame_bits_of(head_)),
      index_(std::string_view(head_bytes_).substr(Fields(head_).index_at())),
      bytes_(head_.size() + 1),
      ready_(frames_of(head_)) {
    const std::uint64_t end = get(index_, 2 * word_size * frames(), word_size);
    if (file_.size < end) fail("the table is truncated");
    if (file_.size > end) fail("there are stray bytes after the table");
}

void TableFile::fail(std::string_view cause) const {
    throw TableWanted(formatted("{}: {}", name(), cause), TableWanted::Why::Damaged, head_.goal, head_.metric,
                      name());
}

std::span<const char> TableFile::all(int threads) const {
    if (!is_whole()) need(std::vector(frames(), true), threads);
    return {bytes_.data(), head_.size()};
}

void TableFile::need(const std::vector<bool>& wanted, int threads) const {
    std::vector<std::size_t> stretches;
    std::size_t missing = 0;
    for (std::size_t frame = 0; frame < wanted.size(); ++frame) {
        if (!wanted[frame] || ready_[frame].load(std::memory_order_acquire)) continue;
        if (missing++ == 0 || stretches.back() != frame / stretch) stretches.push_back(frame / stretch);
    }
    if (missing >= many_frames || (missing == frames() && missing > stretch)) bytes_.will_fill();
    // Threads that come here at once start at different places, or each would wait for the other's lock.
    if (!stretches.empty()) {
        std::ranges::rotate(stretches,
                            stretches.begin() + static_cast<std::ptrdiff_t>(inflated_ % stretches.size()));
    }
    parallel_for(stretches.size(), threads, [&](std::size_t i) {
        const std::size_t first = stretches[i] * stretch;
        inflate(first, std::min(stretch, frames() - first), &wanted);
    });
}

void TableFile::inflate(std::size_t first, std::size_t count, const std::vector<bool>* wanted) const {
    const std::lock_guard lock(locks_[first / stretch % locks_.size()]);
    const std::size_t frame_size = std::size_t{1} << frame_bits_;
    const Pages room(compressed_bound(frame_size) + page_size);
    const auto unpack = inflater();

    for (std::size_t frame = first; frame < first + count; ++frame) {
        if ((wanted != nullptr && !(*wanted)[frame]) || ready_[frame].load(std::memory_order_relaxed)) {
            continue;
        }
        const auto require = [&](bool sound) {
            if (!sound) fail(formatted("frame {} is damaged", frame));
        };
        const std::span part(bytes_.data() + frame * frame_size,
                             std::min(frame_size, head_.size() - frame * frame_size));
        const std::uint64_t begin = get(index_, 2 * word_size * frame, word_size);
        const std::uint64_t end = get(index_, 2 * word_size * (frame + 1), word_size);
        require(begin < end && end <= file_.size && end - begin <= compressed_bound(part.size()));
        const std::span packed(room.data() + begin % page_size, static_cast<std::size_t>(end - begin));
        if (file_.read_into(begin, packed) != packed.size()) {
            fail("the table was truncated while it was being read");
        }
        require(hash_of({packed.data(), packed.size()}) ==
                get(index_, 2 * word_size * frame + word_size, word_size));
        require(unpack(packed, part) && (head_.ranking() == nullptr || is_within(part, head_.histograms[0])));

        if (frame + 1 == frames()) bytes_.data()[head_.size()] = '\xFF';
        ready_[frame].store(true, std::memory_order_release);
        if (++inflated_ == many_frames) bytes_.will_fill();
    }
}

}  // namespace tilebase::detail
