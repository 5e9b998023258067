// The program tilebase-gen.
#include "console/command_line.hpp"
#include "generator/write_table.hpp"

namespace tilebase::detail {
namespace {

struct Settings {
    Board goal;
    std::optional<std::string> output;
    int threads = 1;
    bool quiet = false;
};

std::optional<Settings> read_settings(int argc, const char* const* argv) {
    Settings settings;
    std::optional<std::string> size;
    std::optional<std::string> goal;
    std::optional<std::string> threads;
    CLI::App app("Writes the tables that make a sliding puzzle fast to answer.", "tilebase-gen");
    add_text(app, "--size", "RxC", size, "Rows by columns, up to 16 cells (default: 3x3)");
    add_text(app, "--goal", "GOAL", goal, "last (default), first, snail, or a board");
    add_text(app, "-o,--output", "FILE", settings.output, "Where to write (default: the tables folder)");
    add_text(app, "--threads", "N", threads, "Default: the cores available");
    app.add_flag("-q,--quiet", settings.quiet, "Print nothing but errors");
    app.footer("Example:\n  tilebase-gen --size 4x4");
    if (!parse_command_line(app, argc, argv)) return std::nullopt;

    Spelling spelling;
    if (size) spelling.shape = size_option(*size);
    settings.goal = goal_board(goal_option(goal.value_or("last"), spelling), spelling.expected());
    settings.threads = threads_option(threads);
    if (settings.output == "" || settings.output == "-") throw UsageError("-o needs the name of a file");
    return settings;
}

void generate(const Settings& settings) {
    const Written written = [&] {
        ProgressBar bar(!settings.quiet);
        return write_table(settings.goal, settings.output, settings.threads,
                           [&](std::string_view label, std::uint64_t done, std::uint64_t total) {
                               bar.show(label, done, total);
                           });
    }();
    if (settings.quiet) return;
    const std::string holds = written.deepest
                                  ? formatted("{}, at most {}", counted(written.entries, "state"),
                                              counted(*written.deepest, "move"))
                                  : formatted("patterns with {} entries", with_commas(written.entries));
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
