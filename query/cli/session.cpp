#include "query/cli/session.hpp"

#include <unistd.h>

#include "core/text.hpp"

namespace tilebase::detail {

Session::Session(const Arguments& arguments) : catalog_(arguments.table), settings_(arguments, catalog_) {
    // A table that cannot serve the goal is a fault of the command line, whatever the input holds.
    if (catalog_.chosen() != nullptr && !settings_.reading.pairs) static_cast<void>(lookup());
}

Status Session::run(const Command& command) {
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
    out_.flush();
    if (unshown_ > 0) remark(concat("and ", counted(unshown_, "more message"), ", not shown"));
}

Board Session::goal(Shape shape) const {
    return settings_.goal ? goal_board(*settings_.goal, shape) : catalog_.default_goal(shape);
}

const Lookup& Session::change_lookup(const Record& record) {
    const Lookup& lookup =
        last_.emplace(catalog_.lookup(record.goal ? *record.goal : goal(record.board.shape)));
    last_is_default_ = !record.goal;
    return lookup;
}

void Session::complain(Status status, std::string_view message) {
    raise(status);
    int& shown = shown_[static_cast<int>(status)];
    if (shown == 20) {
        ++unshown_;
        return;
    }
    ++shown;
    remark(message);
}

void Session::hint(std::string_view message) {
    if (::isatty(STDERR_FILENO) != 0) remark(message);
}

void Session::remark(std::string_view message) {
    out_.flush();  // So that on a terminal it appears after the answers before it.
    say("tilebase", message);
}

}  // namespace tilebase::detail
