// The program tilebase-gen.
#include "core/console/interface.hpp"
#include "core/console/program.hpp"
#include "core/os/file.hpp"
#include "core/os/threads.hpp"
#include "core/text.hpp"
#include "generator/generator.hpp"

namespace tilebase::detail {
namespace {

struct Settings {
    Board goal;
    Metric metric = Metric::Single;
    std::optional<std::string> output;
    int threads = 0;
    bool quiet = false;
};

std::optional<Settings> read_settings(int argc, char* const* argv) {
    Settings settings;
    Spelling spelling;
    std::optional<std::string> goal;
    const Interface interface {
        .program = "tilebase-gen",
        .description =
            "Searches back from a goal, and writes a table for tilebase(1). For up to 12 cells it holds "
            "every board's distance. For more it holds patterns, whose lower bounds shorten the search. One "
            "table serves every goal that renaming tiles and turning or mirroring the board can reach, and "
            "above 16 cells every goal. A run that fails or is interrupted leaves the old file whole.",
        .commands = {{"", "Writes the tables that make a sliding puzzle fast to answer", false,
                      "tilebase-gen --size 4x4"}},
        .options =
            {
                {"size", [&](const auto& text) { spelling.shape = size_option(text); }, "RxC",
                 "Rows by columns, up to 25 cells; by default the goal's, or 3x3", "", size_choices},
                {"goal", &goal, "GOAL", "last (the default), first, snail, or a board", "", goal_choices},
                {"metric", [&](const auto& text) { settings.metric = metric_option(text); }, "METRIC",
                 metric_help, "", metric_choices},
                {"output", &settings.output, "FILE", "Where to write; by default, into the tables folder", "",
                 "", 'o'},
                {"threads", [&](const auto& text) { settings.threads = threads_option(text); }, "N",
                 "By default, the cores available"},
                {"quiet", &settings.quiet, "", "Print nothing but errors", "", "", 'q'},
            },
        .statuses = {{"0", "The table was written."}, {"2", "Any failure."}},
        .environment = {tables_variable},
    };
    if (!parse_command_line(interface, argc, argv)) return std::nullopt;

    settings.goal = goal_board(goal_option(goal.value_or("last"), spelling), spelling.expected());
    if (settings.output == "" || settings.output == "-") throw UsageError("-o needs the name of a file");
    return settings;
}

void generate(const Settings& settings) {
    const Written written = [&] {
        ProgressBar bar(!settings.quiet);
        return write_table(settings.goal, settings.metric, settings.output, thread_count(settings.threads),
                           [&](std::string_view label, std::uint64_t done, std::uint64_t total) {
                               bar.show(label, done, total);
                           });
    }();
    if (settings.quiet) return;
    const TableHead& head = written.head;
    const std::string holds =
        head.ranking() ? formatted("{}, at most {}", counted(head.entries(), "state"),
                                   counted(max_depth(head.histograms[0]),
                                           head.metric == Metric::Multi ? "multi-tile move" : "move"))
                       : formatted("{} with {} entries", head.axes() ? "multi-tile axis tables" : "patterns",
                                   with_commas(head.entries()));
    File::standard_output().write(formatted(
        "wrote {}: {}\n{}, goal {}: {}\n", printable(written.path.native()), counted(written.bytes, "byte"),
        to_string(settings.goal.shape()), to_string(settings.goal), holds));
}

}  // namespace
}  // namespace tilebase::detail

int main(int argc, char** argv) {
    using namespace tilebase::detail;
    return run_program("tilebase-gen", [&] {
        if (const auto settings = read_settings(argc, argv)) generate(*settings);
        return Status::Fine;
    });
}
