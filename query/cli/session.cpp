#include "query/cli/session.hpp"

#include "core/text.hpp"
#include "query/solver.hpp"

namespace tilebase::detail {
namespace {

std::string place_in(const std::string& input, std::uint64_t line) {
    return line == 0 ? input : formatted("{}:{}", input, line);
}

Keys row_keys(const Keys& from_distance_on, const Settings& settings) {
    Keys keys{"file", "line", "puzzle", "goal"};
    keys.insert(keys.end(), from_distance_on.begin(), from_distance_on.end());
    if (settings.stats) keys.insert(keys.end(), {"nodes", "seconds"});
    return keys;
}

/// It would be read as it is written, without end.
void refuse_own_output(const std::string& path) {
    if (File::standard_output().is_same_as(path)) {
        throw FileError(name_of(path), "this input file is also the output");
    }
}

Worker hire(Session& session, const std::string& input, const Task& task) {
    const auto desk = std::make_shared<Desk>(session, input, task.keys);
    return [desk, &task](const Batch& batch, const AwaitTurn& await_turn) {
        desk->out.await_turn = await_turn;
        try {
            task.work(batch, *desk);
        } catch (const Error&) {
            desk->out.flush();  // What was answered so far stands.
            throw;
        }
        desk->out.flush();
    };
}

void work_through_file(Session& session, const std::string& path, bool after_failure, const Task& task) {
    const Settings& settings = session.settings();
    const std::string input = name_of(path);
    FileSource source = open_source(path);
    if (after_failure && task.by_order) {
        throw Error("after a file that could not be read, the answers cannot be matched to the puzzles");
    }
    const Job job{settings.reading, session.tables(), settings.effort.threads, task.needs_boards,
                  [&] { return hire(session, input, task); }};
    read_input(source, job, [&](const Remark& remark) {
        session.complain(Status::BadInput, formatted("{}: {}", place_in(input, remark.line), remark.message));
    });
}

/// Was a puzzle typed where files go, in one word or in many?
bool is_puzzle(const std::string& path, const std::vector<std::string>& paths, const Spelling& spelling) {
    std::string words;
    for (const std::string& word : std::span(paths).first(std::min<std::size_t>(paths.size(), 64))) {
        words += word + " ";
    }
    return shape_of(read_cells(path, spelling), spelling) ||
           (&path == paths.data() && shape_of(read_cells(words, spelling), spelling));
}

}  // namespace

void SearchProgress::hear(const Progress& progress) {
    using namespace std::chrono_literals;
    const Steady::time_point now = Steady::now();
    const std::lock_guard lock(mutex_);
    nodes_ += progress.nodes;
    if (!next_) next_ = now + 1s;
    if (now < *next_) return;
    next_ = now + 100ms;
    const bool lacks_table = goal_ && tables_.method(*goal_) == Method::SearchWithoutTable;
    if (lacks_table && !std::exchange(advised_, true)) {
        bar_.wipe();
        say("tilebase", formatted("`{}` writes a table that makes this much faster",
                                  generator_command(*goal_, tables_.metric())));
    }
    bar_.show(formatted("{} answered; searching, with at least {} moves; {} million nodes",
                        with_commas(answered_), progress.at_least, with_commas(nodes_ / 1000000)));
}

void SearchProgress::begin(const Board& goal) {
    if (goal.shape().cells() <= small_cells) return;
    const std::lock_guard lock(mutex_);
    goal_ = can_have_table(goal.shape(), tables_.metric()) ? std::optional(goal) : std::nullopt;
}

void SearchProgress::answered() {
    const std::lock_guard lock(mutex_);
    ++answered_;
    bar_.wipe();
}

Session::Session(Settings settings) : settings_(std::move(settings)), tables_(*settings_.tables) {
    Effort& effort = settings_.effort;
    if (File::standard_error().is_terminal()) {
        effort.keep_going = [&shown = progress_.emplace(tables_)](const Progress& progress) {
            shown.hear(progress);
            return true;
        };
    }
    tables_ = tables_.with(effort);
}

Status Session::run() {
    const Command& command = *settings_.command;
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

FileSource open_source(const std::string& path) {
    refuse_own_output(path);
    return FileSource(path == "-" ? File::standard_input() : File(path));
}

Desk::Desk(Session& owner, std::string name, const Keys& keys)
    : session(owner), input(std::move(name)), rows(out, settings.format, row_keys(keys, settings)) {
    if (settings.files.size() > 1 && !settings.no_filename) prefix = printable(input) + ":";
    if (!is_text()) rows.fix_first(input);
}

std::string Desk::place(std::uint64_t line) const { return place_in(input, line); }

void Desk::complain(std::uint64_t line, std::string_view message) {
    out.await_turn();
    const bool shown = session.shows(Status::BadInput);
    if (shown) out.flush();  // So that on a terminal it appears after the answers before it.
    session.complain(Status::BadInput, shown ? formatted("{}: {}", place(line), message) : "");
}

void Desk::note(std::uint64_t puzzles, bool any_solvable) {
    out.await_turn();
    session.note(puzzles, any_solvable);
}

Rows& Desk::start_row(const Puzzle& puzzle) {
    rows.number(puzzle.line);
    if (puzzle.kind == Puzzle::Kind::Invalid) return rows.none().none().none();
    return rows.puzzle(puzzle.board, puzzle.goal, unsolvable);
}

void Desk::write_line(std::string_view text) {
    char* const at = std::copy(prefix.begin(), prefix.end(), out.room(prefix.size() + text.size() + 1));
    out.commit(std::fill_n(std::copy(text.begin(), text.end(), at), 1, '\n'));
}

void Desk::write_fault(const Puzzle& puzzle) {
    complain(puzzle.fault_line, puzzle.fault);
    const bool is_grid = puzzle.kind == Puzzle::Kind::BadTiles;
    if (is_text()) return write_line(is_grid ? "-1" : "invalid");
    start_row(puzzle);
    if (is_grid && settings.quick_level) rows.number(unsolvable);  // Its length.
    rows.error(puzzle.fault).end();
}

void Desk::write_unknown(const Batch& batch, std::size_t i, std::string_view message) {
    complain(batch.lines[i], message);
    if (is_text()) return write_line("unknown");
    start_row(batch, i, distance_not_known).error(message);
    end_row();
}

void Desk::end_row() {
    if (settings.stats) {
        rows.skip_to("nodes")
            .number(static_cast<std::int64_t>(outcome_.nodes))
            .raw(formatted("{:.6f}", outcome_.seconds));
    }
    rows.end();
}

Desk::Outcome Desk::attempt(const Board& goal, const Tablebase& tables,
                            const std::function<void(const Tablebase&)>& search) {
    if (!settings.quick_level) session.searching(goal);
    std::atomic<std::uint64_t> nodes = 0;
    Effort counting = settings.effort;
    counting.keep_going = [&](const Progress& progress) {
        nodes += progress.nodes;
        return !settings.effort.keep_going || settings.effort.keep_going(progress);
    };
    Outcome outcome;
    const auto start = std::chrono::steady_clock::now();
    try {
        settings.stats ? search(tables.with(counting)) : search(tables);
    } catch (const TimedOut& error) {
        outcome.excuse = error.what();
        if (error.at_most()) {
            outcome.excuse += "; `solve --quick` gives a short solution, and --timeout more time";
        }
        if (error.at_most() && can_have_table(goal.shape(), tables.metric()) &&
            tables.method(goal) == Method::SearchWithoutTable) {
            outcome.excuse +=
                formatted("; `tilebase-gen --size {}` writes a table that makes the search much faster",
                          to_string(goal.shape()));
        }
    } catch (const Unserved& error) {
        outcome = {error.what(), Status::Failure};
    }
    outcome.nodes = nodes;
    outcome.seconds = Seconds(std::chrono::steady_clock::now() - start).count();
    return outcome;
}

void write_header(Session& session, const Keys& keys) {
    Rows(session.out(), session.settings().format, row_keys(keys, session.settings())).head();
    session.out().flush();
}

void work_through_inputs(Session& session, const Task& task) {
    const Settings& settings = session.settings();
    if (!settings.puzzles.empty()) {
        Batch batch;
        for (const Puzzle& puzzle : read_arguments(settings.puzzles, settings.reading)) {
            batch.add(puzzle, settings.reading.graded);
        }
        hire(session, "argument", task)(batch, [] {});
    }
    for_each_file(session, [&](const std::string& path, bool after_failure) {
        work_through_file(session, path, after_failure, task);
    });
}

void for_each_file(Session& session, const std::function<void(const std::string&, bool)>& read) {
    const Settings& settings = session.settings();
    bool failed = false;
    for (const std::string& path : settings.files) {
        try {
            read(path, failed);
        } catch (const FileError& error) {
            failed = true;
            const bool puzzle =
                error.error_number() == ENOENT && is_puzzle(path, settings.files, settings.reading.spelling);
            session.complain(
                Status::Failure,
                formatted("{}{}", error.what(),
                          puzzle ? "; to give a puzzle, pass -p, with the puzzle in quotes" : ""));
        } catch (const NoSuchColumn& error) {
            failed = true;
            session.complain(Status::Failure, formatted("{}: {}", name_of(path), error.what()));
        } catch (const NotText& error) {
            session.complain(Status::BadInput, formatted("{}: {}", name_of(path), error.what()));
        }
    }
}

}  // namespace tilebase::detail
