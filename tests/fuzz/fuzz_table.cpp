// Any bytes must either be a table or throw TableError, also once their hashes are made to fit.
#include "tests/support/boards.hpp"
#include "tests/support/tables.hpp"

namespace {

using namespace tilebase;
using namespace tilebase::detail;

template <class Use>
void allowing_table_errors(const Use& use) {
    try {
        use();
    } catch (const tilebase::TableError&) {
        // The one way in which a table may fail.
    }
}

/// Entries that are wrong under valid hashes may lead a search astray for long.
void search_a_little(const Tablebase& tables, const Board& goal) {
    int calls = 0;
    const auto keep_going = [&](const Progress&) { return ++calls < 20; };
    std::mt19937 random(1);
    try {
        static_cast<void>(
            tables.with({.threads = 1, .keep_going = keep_going}).solve(wandered(goal, 20, random)));
    } catch (const Stopped&) {
        // It has gone far enough.
    }
}

void walk_home(const Tablebase& tables, const Board& goal) {
    Board board = goal;
    try {
        board = tables.sample(goal, {.least_depth = 3, .seed = 1})[0];
    } catch (const Error&) {
        // A table may hold nothing so deep.
    }
    // Often enough for the cache of paths to take over.
    for (int round = 0; round < 65; ++round) {
        allowing_table_errors([&] { static_cast<void>(tables.solve(board)); });
    }
}

void use_table(std::string_view bytes) {
    const Tablebase tables = opened(bytes);
    const Board goal = tables.opened_goal().value();
    if (tables.method(goal) == Method::LookUp) {
        walk_home(tables, goal);
    } else {
        search_a_little(tables, goal);
    }
    tables.verify(goal);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    allowing_table_errors([&] { use_table(bytes); });
    allowing_table_errors([&] { use_table(resealed(std::string(bytes))); });
    return 0;
}
