// The program tilebase-gen.
#include <filesystem>

#include "console/command_line.hpp"
#include "core/table_names.hpp"
#include "generator/compress.hpp"
#include "generator/search.hpp"
#include "platform/environment.hpp"
#include "platform/safe_write.hpp"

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
    CLI::App app("Writes a table of the fewest moves for every state of a sliding puzzle.", "tilebase-gen");
    add_text(app, "--size", "RxC", size, "Rows by columns, up to 12 cells (default: 3x3)");
    add_text(app, "--goal", "GOAL", goal, "last (default), first, snail, or a board");
    add_text(app, "-o,--output", "FILE", settings.output, "Where to write (default: the tables folder)");
    add_text(app, "--threads", "N", threads, "Default: the cores available");
    app.add_flag("-q,--quiet", settings.quiet, "Print nothing but errors");
    app.footer("Example:\n  tilebase-gen --size 3x4");
    if (!parse_command_line(app, argc, argv)) return std::nullopt;

    Spelling spelling;
    if (size) spelling.shape = size_option(*size);
    settings.goal = goal_board(goal_option(goal.value_or("last"), spelling), spelling.expected());
    settings.threads = threads_option(threads);
    if (settings.output == "" || settings.output == "-") throw UsageError("-o needs the name of a file");
    return settings;
}

std::filesystem::path default_output(const Board& goal) {
    const auto folder = tables_folder();
    if (!folder) throw UsageError("there is no tables folder: set TILEBASE_TABLES or HOME, or pass -o");
    std::error_code error;
    std::filesystem::create_directories(*folder, error);
    if (error) throw FileError(*folder, error.value());
    return std::filesystem::path(*folder) / table_name(goal);
}

void generate(const Settings& settings) {
    const Shape shape = settings.goal.shape();
    const Rank states = state_count(shape);
    const auto path =
        settings.output ? std::filesystem::path(*settings.output) : default_output(settings.goal);
    check_writable(path, states / 3);  // No table is smaller.

    std::vector<std::string> pieces;
    int deepest = 0;
    {
        ProgressBar bar(!settings.quiet);
        const Distances distances = search(settings.goal, settings.threads, [&](int depth, Rank found) {
            bar.show(formatted("of states, depth {}", depth), found, states);
        });
        deepest = max_depth(distances.histogram);
        pieces = compress(distances, settings.threads,
                          [&](std::size_t done) { bar.show("compressed", done, frame_count(shape)); });
    }
    replace_file(path, pieces);

    if (settings.quiet) return;
    std::uint64_t bytes = 0;
    for (const std::string& piece : pieces) bytes += piece.size();
    File::standard_output().write(formatted(
        "wrote {}: {}\n{}, goal {}: {}, at most {}\n", printable(path.native()), counted(bytes, "byte"),
        to_string(shape), to_string(settings.goal), counted(states, "state"), counted(deepest, "move")));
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
