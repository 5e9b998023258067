#include "core/console/program.hpp"

#include <cerrno>
#include <csignal>
#include <new>

#include "core/large_notation.hpp"
#include "core/os/file.hpp"
#include "core/table_names.hpp"
#include "core/text.hpp"

namespace tilebase::detail {

namespace {

/// What to do about it, in this program's words.
std::string remedy(const TableWanted& error) {
    if (!error.goal) {
        return formatted("`tilebase-gen{}` writes tables",
                         error.metric == Metric::Multi ? " --metric multi" : "");
    }
    const std::string command = generator_command(*error.goal, error.metric);
    if (error.why == TableWanted::Why::Missing) return formatted("write it with `{}`", command);
    if (error.why == TableWanted::Why::Unfit) return formatted("`{}` writes one that can", command);
    return formatted("write the table again with `{} -o {}`", command, shell_word(error.path));
}

}  // namespace

std::string generator_command(const Board& goal, Metric metric) {
    std::string command =
        formatted("tilebase-gen{} --size {}", metric == Metric::Multi ? " --metric multi" : "",
                  to_string(goal.shape()));
    if (goal == goal_board(GoalName::Last, goal.shape())) return command;
    for (const std::string_view name : goal_names) {
        if (goal == goal_board(*parse_goal_name(name), goal.shape())) {
            return formatted("{} --goal {}", command, name);
        }
    }
    return formatted("{} --goal {}", command, shell_word(to_string(goal)));
}

int run_program(std::string_view program, const std::function<Status()>& body) {
    // A closed pipe or a file size limit should fail the write, not kill the process.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    try {
        return static_cast<int>(body());
    } catch (const std::bad_alloc&) {
        say(program,
            "there is not enough memory; a table of 12 cells needs up to 400 MiB, and one of 16 up to 1 GiB");
    } catch (const TableWanted& error) {
        say(program, formatted("{}; {}", error.what(), remedy(error)));
    } catch (const FileError& error) {
        if (error.error_number() == EPIPE) return static_cast<int>(Status::Fine);
        say(program, error.what());
    } catch (const std::exception& error) {
        say(program, error.what());
    }
    return static_cast<int>(Status::Failure);
}

Shape size_option(std::string_view text) {
    const auto shape = parse_shape(text);
    if (!shape) {
        throw UsageError(formatted("--size: {} is not rows by columns, such as 2x3", in_quotes(text)));
    }
    if (!within_limits(*shape)) throw UsageError("--size: " + large_shape_limit(*shape));
    return *shape;
}

GoalSpec goal_option(std::string_view text, const Spelling& spelling) {
    if (const auto name = parse_goal_name(text)) return *name;
    try {
        LargeBoard goal = parse_large_board(text, spelling);
        if (const auto small = goal.small()) return *small;
        return goal;
    } catch (const BoardError& error) {
        throw UsageError(formatted("--goal takes last, first, snail or a board: {}", error.what()));
    }
}

Board table_goal(const GoalSpec& goal, Shape shape) {
    if (const auto* large = std::get_if<LargeBoard>(&goal)) shape = large->shape();
    if (shape.supported()) return goal_board(goal, shape);
    throw UsageError(
        formatted("a {} board has no table: there are none above {} cells", to_string(shape), max_cells));
}

std::uint64_t number_option(std::string_view option, std::string_view text, std::uint64_t least,
                            std::uint64_t most) {
    const auto number = parse_decimal<std::uint64_t>(text);
    if (number && *number >= least && *number <= most) return *number;
    throw UsageError(
        formatted("{}: {} is not a whole number from {} to {}", option, in_quotes(text), least, most));
}

std::optional<Metric> metric_option(const std::optional<std::string>& text) {
    try {
        return text ? std::optional(metric_named(*text)) : std::nullopt;
    } catch (const Error&) {
        throw UsageError("--metric takes single or multi");
    }
}

int threads_option(const std::optional<std::string>& text) {
    return text ? static_cast<int>(number_option("--threads", *text, 1, 4096)) : 0;
}

}  // namespace tilebase::detail
