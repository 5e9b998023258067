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

char* write_puzzle(char* out, Format format, const Board& board, const Lookup& lookup) {
    if (format == Format::Text) return write_text(write_board(out, board), "\n");
    if (format == Format::Jsonl) *out++ = '{';
    out = write_fields(out, format, board, lookup.goal(), lookup.distance(board));
    return write_text(out, format == Format::Jsonl ? "}\n" : "\n");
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
    Output& out = session.out();
    if (settings.format == Format::Csv) out.write("puzzle,goal,distance\n");
    for (std::uint32_t i = 0; i < count; ++i) {
        const Board board = population[settings.all && !settings.seed ? i : shuffle[i]];
        out.commit(write_puzzle(out.room(2 * board_text_size + 64), settings.format, board, lookup));
    }
}

}  // namespace tilebase::detail
