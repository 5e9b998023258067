// Any bytes must either be a table or throw TableError, also once their hashes are made to fit.
#include <cstring>

#include "query/solve/paths.hpp"
#include "query/solve/sample.hpp"
#include "query/solve/verify.hpp"
#include "tests/support/tables.hpp"

namespace {

using namespace tilebase;
using namespace tilebase::detail;

/// Treats the bytes as a table of one frame. The offsets are those of docs/table-format.md.
std::string resealed(std::string bytes) {
    constexpr std::size_t frame_hash = 440;
    constexpr std::size_t file_size = 448;
    constexpr std::size_t head_hash = 456;
    constexpr std::size_t frame = 464;
    if (bytes.size() < frame) return bytes;
    const auto put = [&](std::size_t at, std::uint64_t value) {
        std::memcpy(&bytes[at], &value, sizeof value);
    };
    put(frame_hash, hash_of(bytes.substr(frame)));
    put(file_size, bytes.size());
    put(head_hash, hash_of(bytes.substr(0, head_hash)));
    return bytes;
}

template <class Use>
void allowing_table_errors(const Use& use) {
    try {
        use();
    } catch (const tilebase::TableError&) {
        // The one way in which a table may fail.
    }
}

void use_table(std::string_view bytes) {
    const auto table = table_in(bytes);
    const auto lookup = Lookup::of(*table, table->goal());
    if (!lookup) std::abort();
    const Population deep(*lookup, {.least_depth = 3}, 1);
    const Board board = deep.size() > 0 ? deep[deep.size() - 1] : table->goal();
    allowing_table_errors([&] { walk_down(*lookup, board); });
    if (PathCache::suits(*table))
        allowing_table_errors([&] { static_cast<void>(PathCache(*lookup).first_path(*lookup, board)); });
    verify(*table, 1);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    allowing_table_errors([&] { use_table(bytes); });
    allowing_table_errors([&] { use_table(resealed(std::string(bytes))); });
    return 0;
}
