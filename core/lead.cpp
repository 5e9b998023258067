#include "core/lead.hpp"

#include "core/bytes.hpp"
#include "core/table_names.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

constexpr std::uint32_t skippable_magic = 0x184D2A50;
constexpr std::string_view signature = "TILEBASE";
constexpr int newest_version = 3;

constexpr std::size_t length_at = 4;
constexpr std::size_t signature_at = 8;
constexpr std::size_t version_at = 16;
constexpr std::size_t shape_at = 18;
constexpr std::size_t metric_at = 20;
constexpr std::size_t kind_at = 21;

Shape shape_in(std::string_view lead) {
    return {get<std::uint8_t>(lead, shape_at), get<std::uint8_t>(lead, shape_at + 1)};
}

}  // namespace

bool starts_as_table(std::string_view bytes) {
    return bytes.size() >= version_at && get<std::uint32_t>(bytes, 0) == skippable_magic &&
           bytes.substr(signature_at).starts_with(signature);
}

Lead Lead::of(const TableBytes& file) {
    const std::string bytes = file.read(0, size_for(Metric::Multi));
    if (!starts_as_table(bytes)) fail_in_head(file, "this is not a Tilebase table");
    if (bytes.size() < size_for(Metric::Multi)) fail_in_head(file, "the table is truncated");
    const int version = get<std::uint16_t>(bytes, version_at);
    if (version > newest_version) {
        fail_in_head(file,
                     formatted("the table has format version {}, which needs a newer Tilebase", version));
    }
    const bool named = version == 3;
    const Lead lead{named ? static_cast<Metric>(get<std::uint8_t>(bytes, metric_at)) : Metric::Single,
                    static_cast<Kind>(named ? get<std::uint8_t>(bytes, kind_at) : version - 1),
                    shape_in(bytes), signature_at + get<std::uint32_t>(bytes, length_at)};
    if ((named && lead.metric != Metric::Multi) || lead.kind > Kind::Patterns || !lead.shape.supported()) {
        fail_in_head(file);
    }
    return lead;
}

std::string Lead::encode() const {
    std::string bytes;
    put(bytes, skippable_magic);
    put(bytes, static_cast<std::uint32_t>(head_size - signature_at));
    bytes += signature;
    put(bytes, static_cast<std::uint16_t>(metric == Metric::Multi ? 3 : kind == Kind::Patterns ? 2 : 1));
    put(bytes, static_cast<std::uint8_t>(shape.rows));
    put(bytes, static_cast<std::uint8_t>(shape.columns));
    put(bytes, static_cast<std::uint8_t>(metric));
    put(bytes, static_cast<std::uint8_t>(kind));
    bytes.resize(size());
    return bytes;
}

std::string read_head(const TableBytes& file, std::size_t least, std::size_t most) {
    const std::size_t size = Lead::of(file).head_size;
    if (size < least || size > most) fail_in_head(file);
    std::string head = file.read(0, size);
    if (head.size() != size) fail_in_head(file, "the table is truncated");
    const std::size_t hash_at = size - sizeof(std::uint64_t);
    if (hash_of(std::string_view(head).substr(0, hash_at)) != get<std::uint64_t>(head, hash_at)) {
        fail_in_head(file);
    }
    return head;
}

Board goal_in(const TableBytes& file, std::string_view head) {
    const Shape shape = shape_in(head);
    Tiles tiles{};
    if (shape.supported()) {
        std::ranges::copy(head.substr(Lead::of(file).size(), shape.cells()), tiles.begin());
    }
    if (!shape.supported() || !is_legal(tiles, shape.cells())) fail_in_head(file);
    return Board::unchecked(shape, tiles);
}

void fail_in_head(const TableBytes& file, std::string_view cause) {
    // Only its name can still tell.
    const Metric metric = file.name.ends_with("-multi.tb.zst") ? Metric::Multi : Metric::Single;
    throw TableWanted(formatted("{}: {}", file.name, cause), TableWanted::Why::Damaged, {}, metric);
}

}  // namespace tilebase::detail
