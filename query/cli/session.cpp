#include "query/cli/session.hpp"

#include "core/text.hpp"
#include "query/cli/inputs.hpp"

namespace tilebase::detail {
namespace {

Tablebase tables_for(const Arguments& arguments) {
    const std::optional<Metric> metric = metric_option(arguments.metric);
    if (!arguments.table) return Tablebase(metric.value_or(Metric::Single));
    return metric ? Tablebase(*arguments.table, *metric) : Tablebase(*arguments.table);
}

}  // namespace

Session::Session(const Arguments& arguments) : tables_(tables_for(arguments)), settings_(arguments, tables_) {
    std::function<bool(const Progress&)> keep_going;
    if (File::standard_error().is_terminal()) {
        keep_going = [&shown = progress_.emplace(tables_)](const Progress& progress) {
            shown.hear(progress);
            return true;
        };
    }
    tables_ = tables_.with({settings_.threads, settings_.timeout, keep_going});
    // A table that cannot serve the goal is a fault of the command line, whatever the input holds.
    if (arguments.table && !settings_.reading.pairs) static_cast<void>(tables_.method(goal()));
}

Status Session::run(const Command& command) {
    // Not even a header is written to a lone input.
    if (command.usage.takes_files && settings_.files.size() == 1) refuse_own_output(settings_.files[0]);
    if (settings_.answers.size() == 1) refuse_own_output(settings_.answers[0]);
    try {
        try {
            command.run(*this);
        } catch (const WriteError&) {
            throw;
        } catch (...) {
            finish();  // What was answered so far stands.
            throw;
        }
        finish();
    } catch (const WriteError& error) {
        if (!error.closed()) throw;
    }
    return status_;
}

void Session::finish() {
    searched();
    out_.flush();
    if (puzzles_ >= 10 && !any_solvable_) {
        hint("none of these puzzles can reach the goal; for another, pass --goal, as in --goal snail");
    }
    if (unshown_ > 0) remark(formatted("and {}, not shown", counted(unshown_, "more message")));
}

void Session::complain(Status status, std::string_view message) {
    raise(status);
    if (!shows(status)) {
        ++unshown_;
        return;
    }
    ++shown_[static_cast<int>(status)];
    remark(message);
}

void Session::hint(std::string_view message) {
    if (File::standard_error().is_terminal()) remark(message);
}

void Session::remark(std::string_view message) {
    out_.flush();  // So that on a terminal it appears after the answers before it.
    say("tilebase", message);
}

}  // namespace tilebase::detail
