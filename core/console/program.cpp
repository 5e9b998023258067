#include "core/console/program.hpp"

#include <utf8.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <new>

#include "core/moves.hpp"
#include "core/notation.hpp"
#include "core/os/file.hpp"
#include "core/table_file.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

/// A failure here has nowhere to be reported.
void to_stderr(std::string_view text) { static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr)); }

}  // namespace

std::string valid_utf8(std::string_view text) {
    std::string valid;
    utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
    return valid;
}

std::string printable(std::string_view text, bool keep_layout) {
    std::string shown;
    const auto escape = [&](std::string_view bytes) {
        for (const unsigned char byte : bytes) shown += formatted("\\x{:02X}", byte);
    };
    for (auto at = text.begin(); at != text.end();) {
        for (const auto stray = utf8::find_invalid(at, text.end()); at != stray;) {
            const auto start = at;
            const char32_t code = utf8::unchecked::next(at);
            const bool is_layout =
                code == '\t' || code == '\n' || std::string_view(start, text.end()).starts_with("\r\n");
            if (is_control(code) && !(keep_layout && is_layout)) {
                escape({start, at});
            } else {
                shown.append(start, at);
            }
        }
        if (at != text.end()) escape({&*at++, 1});
    }
    return shown;
}

void say(std::string_view program, std::string_view message) {
    to_stderr(formatted("{}: {}\n", program, printable(message)));
}

ProgressBar::ProgressBar(bool wanted) : visible_(wanted && File::standard_error().is_terminal()) {}

ProgressBar::~ProgressBar() { wipe(); }

void ProgressBar::show(std::string_view label, std::uint64_t done, std::uint64_t total) {
    if (!visible_) return;
    constexpr std::uint64_t width = 40;
    show(formatted("[{:.<{}}] {}% {}", std::string(done * width / total, '#'), width, done * 100 / total,
                   label));
}

void ProgressBar::show(std::string_view text) {
    const std::lock_guard lock(mutex_);
    if (!visible_ || text == line_) return;
    line_ = text;
    to_stderr(formatted("\r{}\x1B[K", text));
}

void ProgressBar::wipe() {
    const std::lock_guard lock(mutex_);
    if (!line_.empty()) to_stderr("\r\x1B[K");
    line_.clear();
}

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
            "there is not enough memory; a table of 12 cells needs up to 400 MiB, "
            "and a larger one up to 2 GiB");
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
    if (!shape->supported()) throw UsageError("--size: " + shape_limit(*shape));
    return *shape;
}

GoalSpec goal_option(std::string_view text, const Spelling& spelling) {
    if (const auto name = parse_goal_name(text)) return *name;
    try {
        return parse_board(text, spelling);
    } catch (const BoardError& error) {
        throw UsageError(formatted("--goal takes last, first, snail or a board: {}", error.what()));
    }
}

std::uint64_t number_option(std::string_view option, std::string_view text, std::uint64_t least,
                            std::uint64_t most) {
    const auto number = parse_decimal<std::uint64_t>(text);
    if (number && *number >= least && *number <= most) return *number;
    throw UsageError(
        formatted("{}: {} is not a whole number from {} to {}", option, in_quotes(text), least, most));
}

Metric metric_option(std::string_view text) {
    if (const auto metric = named<Metric>(text, metric_names)) return *metric;
    throw UsageError("--metric takes single or multi");
}

int threads_option(std::string_view text) {
    return static_cast<int>(number_option("--threads", text, 1, 4096));
}

}  // namespace tilebase::detail
