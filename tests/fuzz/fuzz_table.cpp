// Any bytes must either be a table or throw TableError, also once their hashes are made to fit.
#include <cstring>

#include "core/lead.hpp"
#include "core/pattern_file.hpp"
#include "query/solve/lookup/paths.hpp"
#include "query/solve/sample/sample.hpp"
#include "query/solve/search/multi_search.hpp"
#include "query/solve/search/search.hpp"
#include "query/solve/tables/verify.hpp"
#include "tests/support/tables.hpp"

namespace {

using namespace tilebase;
using namespace tilebase::detail;

/// Treats the bytes as a table of one frame. The offsets are those of docs/table-format.md.
std::string resealed(std::string bytes) {
    if (bytes.size() < 22) return bytes;
    std::size_t frame_hash = bytes[16] == 2 ? 3122 : 440;
    if (bytes[16] == 3) frame_hash = bytes[21] == 1 ? 2128 : 444;
    const std::size_t file_size = frame_hash + 8;
    const std::size_t head_hash = file_size + 8;
    const std::size_t frame = head_hash + 8;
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

/// Entries that are wrong under valid hashes may lead a search astray for long.
template <class AnySearch, class AnyGuide>
void search_briefly(AnyGuide& guide, const Board& goal) {
    int passes = 0;
    const Effort effort{.keep_going = [&](const Progress&) { return ++passes < 20; }};
    Crew crew(1);
    std::mt19937 random(1);
    try {
        AnySearch(guide, goal, effort, crew, true).first_path(walk_from(goal, 20, random));
    } catch (const Stopped&) {
    }
}

void use_patterns(const TableBytes& bytes) {
    const PatternFile file(bytes);
    const Board& goal = file.patterns().goal();
    const Guide guide{{file.patterns(), file.bits(1).data()},
                      Detours(goal.shape()),
                      [&](std::string_view cause) { file.fail(cause); }};
    search_briefly<Search>(guide, goal);
    verify(file, 1);
}

void use_axes(const TableBytes& bytes) {
    const AxisFile file(bytes);
    AxisGuides guides(AxisGuide{file.tables(1), [&](std::string_view cause) { file.fail(cause); }});
    search_briefly<MultiSearch>(guides, file.goal());
    verify(file, 1);
}

void use_table(std::string_view bytes) {
    const auto file = TableBytes::in_memory("t", bytes);
    if (const Lead lead = Lead::of(file); lead.kind == Lead::Kind::Patterns) {
        return lead.metric == Metric::Multi ? use_axes(file) : use_patterns(file);
    }
    const auto table = table_in(bytes);
    const auto lookup = Lookup::of(*table, table->goal());
    if (!lookup) std::abort();
    const Population deep(*lookup, {.least_depth = 3}, 1);
    const Board board = deep.size() > 0 ? deep[deep.size() - 1] : table->goal();
    allowing_table_errors([&] { walk_down(*lookup, board); });
    if (PathCache::suits(*table)) {
        allowing_table_errors([&] { static_cast<void>(PathCache(*lookup).first_path(*lookup, board)); });
    }
    verify(*table, 1);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    allowing_table_errors([&] { use_table(bytes); });
    allowing_table_errors([&] { use_table(resealed(std::string(bytes))); });
    return 0;
}
