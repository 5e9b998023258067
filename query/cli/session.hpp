// What the commands share: messages, the exit status, and the work on their inputs.
#pragma once

#include "core/console/program.hpp"
#include "query/cli/settings.hpp"
#include "query/read/pipeline.hpp"

namespace tilebase::detail {

/// After a second of searching, a line on the terminal that says how it goes. Threads may share it.
class SearchProgress {
public:
    explicit SearchProgress(const Tablebase& tables) : tables_(tables) {}

    /// Hears of the goal that is about to be searched for, so that it can name the table that would help.
    void begin(const Board& goal);
    void hear(const Progress& progress);
    /// Counts a puzzle, and clears the line for its answer.
    void answered();

private:
    using Steady = std::chrono::steady_clock;

    const Tablebase& tables_;
    ProgressBar bar_;
    std::mutex mutex_;
    std::optional<Steady::time_point> next_;  // When to draw.
    std::uint64_t nodes_ = 0;
    std::uint64_t answered_ = 0;
    std::optional<Board> goal_;
    bool advised_ = false;
};

/// What every command works with: settings, tables, output, messages and the exit status.
class Session {
public:
    explicit Session(Settings settings);

    /// Runs the command. Unless it throws, all output has been written.
    Status run();

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const Tablebase& tables() const { return tables_; }
    /// For what is written outside a batch.
    [[nodiscard]] Output& out() { return out_; }

    /// Call before a search that a table could shorten,
    void searching(const Board& goal) {
        if (progress_) progress_->begin(goal);
    }
    /// and before a puzzle that was searched for is answered.
    void searched() {
        if (progress_) progress_->answered();
    }

    /// Hears of legal puzzles. If many have come and none can be solved,
    /// the goal is likely not the one meant.
    void note(std::uint64_t puzzles, bool any_solvable) {
        puzzles_ += puzzles;
        any_solvable_ = any_solvable_ || any_solvable;
    }

    [[nodiscard]] Status status() const { return status_; }
    void raise(Status status) { status_ = std::max(status_, status); }
    /// Raises the status and says why. After 20 messages of one status, the rest are only counted.
    void complain(Status status, std::string_view message);
    /// Will the next of them be shown?
    [[nodiscard]] bool shows(Status status) const { return shown_[static_cast<int>(status)] < 20; }
    /// Says something that is no fault.
    void remark(std::string_view message);
    /// The same, but only to a person at a terminal.
    void hint(std::string_view message);

private:
    void finish();

    Settings settings_;
    Tablebase tables_;
    Output out_;
    std::optional<SearchProgress> progress_;
    std::uint64_t puzzles_ = 0;
    bool any_solvable_ = false;
    Status status_ = Status::Fine;
    std::array<int, 3> shown_{};  // By status.
    std::uint64_t unshown_ = 0;
};

inline std::string name_of(const std::string& path) { return path == "-" ? "stdin" : path; }

/// A file, or standard input for `-`. Throws FileError, also if it is the output.
FileSource open_source(const std::string& path);

/// One thread's place of work on one input.
struct Desk {
    /// `keys` are those of a row from the distance on.
    Desk(Session& owner, std::string name, const Keys& keys);

    Session& session;
    const Settings& settings = session.settings();
    std::string input;   ///< Its name.
    std::string prefix;  ///< Of a line of text: `FILE:` if there are several.
    Output out;
    Rows rows;

    [[nodiscard]] bool is_text() const { return settings.format == Format::Text; }
    /// `FILE:LINE`
    [[nodiscard]] std::string place(std::uint64_t line) const;
    /// Awaits this thread's turn, and tells the user of a fault in a record.
    void complain(std::uint64_t line, std::string_view message);
    /// Awaits this thread's turn, and notes whether any of these can be solved.
    void note(std::uint64_t puzzles, bool any_solvable);

    /// A row up to its distance, for one of the batch's legal puzzles, or for one that is not legal.
    [[gnu::flatten]] Rows& start_row(const Batch& batch, std::size_t i, int distance) {
        return rows.number(batch.lines[i]).puzzle(batch.boards[i], batch.goals[i], distance);
    }
    Rows& start_row(const Puzzle& puzzle);
    /// Ends the row of the puzzle that `find_each` is writing, with its statistics if they are wanted.
    void end_row();
    /// An answer as text.
    void write_line(std::string_view text);
    /// The message and the answer for a puzzle that is not legal, or whose search gave up.
    void write_fault(const Puzzle& puzzle);
    void write_unknown(const Batch& batch, std::size_t i, std::string_view message);

    /// For each job from 0, calls `write(job, find(tables, job))`, or else `give_up(job, message)` if its
    /// search does. There are so many jobs for `each` of these goals. If any may take a search, all threads
    /// find, and no answer waits for a later one.
    template <class Find, class Write, class GiveUp>
    void find_each(std::span<const Board> goals, std::size_t each, const Find& find, const Write& write,
                   const GiveUp& give_up) {
        const Tablebase& tables = session.tables();
        const std::size_t jobs = goals.size() * each;
        const auto is_slow = [](const Board& goal) { return goal.shape().cells() > small_cells; };
        const bool is_instant =
            settings.quick_level ? std::ranges::none_of(goals, is_slow) : !tables.may_search(goals);
        if (is_instant && !settings.stats) {
            for (std::size_t job = 0; job < jobs; ++job) write(job, find(tables, job));
            return;
        }
        struct Result {
            std::optional<decltype(find(tables, 0))> found;
            Outcome outcome;
        };
        std::vector<std::optional<Result>> results(jobs);
        std::size_t sent = 0;
        std::mutex mutex;
        tables.for_each(jobs, [&](std::size_t job, const Tablebase& shared) {
            Result result;
            result.outcome = attempt(goals[job / each], shared,
                                     [&](const Tablebase& own) { result.found.emplace(find(own, job)); });
            const std::lock_guard lock(mutex);
            for (results[job] = std::move(result); sent < jobs && results[sent];) {
                const Result done = *std::exchange(results[sent], std::nullopt);
                session.searched();
                outcome_ = done.outcome;
                if (!done.found) session.raise(outcome_.status);
                done.found ? write(sent, *done.found) : give_up(sent, outcome_.excuse);
                if (++sent == jobs || is_slow(goals[sent / each])) out.flush();
            }
        });
    }

private:
    struct Outcome {
        std::string excuse;  ///< Why the search gave up, if it did.
        Status status = Status::BadInput;
        std::uint64_t nodes = 0;
        double seconds = 0;
    };
    Outcome attempt(const Board& goal, const Tablebase& tables,
                    const std::function<void(const Tablebase&)>& search);

    Outcome outcome_;
};

/// What a command does with its inputs.
struct Task {
    Keys keys;  ///< As for a Desk.
    /// Threads call it at once, each with its own desk.
    std::function<void(const Batch&, Desk&)> work;
    /// Its answers are matched to the puzzles by their order, so an input that cannot be read ends the run.
    bool by_order = false;
    bool needs_boards = true;
};

/// Calls `read(path, after_failure)` for each file.
/// One that cannot be read gets a message, and costs no other.
void for_each_file(Session& session, const std::function<void(const std::string&, bool)>& read);

/// In CSV, the header above the rows of desks with these keys.
void write_header(Session& session, const Keys& keys);

/// Works on the puzzles given as arguments, or each file in turn.
void work_through_inputs(Session& session, const Task& task);

}  // namespace tilebase::detail
