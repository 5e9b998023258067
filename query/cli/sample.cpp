// tilebase sample: distinct puzzles, uniformly at random.
#include <random>

#include "console/program.hpp"
#include "core/text.hpp"
#include "query/cli/report.hpp"

namespace tilebase::detail {
namespace {

std::uint64_t fresh_seed() {
    std::random_device device;
    return std::uint64_t{device()} << 32 | device();
}

char* write_puzzle(char* out, Format format, const Board& board, std::string_view goal,
                   const Lookup& lookup) {
    if (format == Format::Text) return write_text(write_board(out, board), "\n");
    const bool csv = format == Format::Csv;
    out = write_board(write_text(out, csv ? "" : R"({"puzzle":")"), board);
    out = write_text(write_text(out, csv ? "," : R"(","goal":")"), goal);
    out = write_distance(write_text(out, csv ? "," : R"(","distance":)"), lookup.distance(board));
    return write_text(out, csv ? "\n" : "}\n");
}

}  // namespace

void run_sample(Session& session) {
    const Settings& settings = session.settings();
    const Lookup lookup = session.lookup();
    const Population population(lookup, settings.selection, settings.threads);
    if (!settings.all && settings.count > population.size()) {
        throw UsageError(concat("cannot draw ", counted(settings.count, "puzzle"), ": there are ",
                                population.size(), " of that kind"));
    }
    const auto count = settings.all ? population.size() : static_cast<std::uint32_t>(settings.count);
    const Shuffle shuffle(population.size(), settings.seed ? *settings.seed : fresh_seed());
    const BoardText goal(lookup.goal());

    Output& out = session.out();
    if (settings.format == Format::Csv) out.write("puzzle,goal,distance\n");
    for (std::uint32_t i = 0; i < count; ++i) {
        const Board board = population[settings.all && !settings.seed ? i : shuffle[i]];
        out.commit(write_puzzle(out.room(2 * board_text_size + 64), settings.format, board, goal, lookup));
    }
}

}  // namespace tilebase::detail
