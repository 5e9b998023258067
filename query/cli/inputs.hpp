// What the commands that read puzzles share: their inputs, and the work on one batch.
#pragma once

#include "query/cli/session.hpp"
#include "query/read/pipeline.hpp"
#include "query/solver_large.hpp"

namespace tilebase::detail {

inline std::string name_of(const std::string& path) { return path == "-" ? "stdin" : path; }

/// Throws FileError for an input that would be read as it is written.
void refuse_own_output(const std::string& path);

/// A file, or standard input for `-`.
FileSource open_source(const std::string& path);

/// What it says, and above 16 cells what to do about it.
std::string excuse_for(const TimedOut& error);

/// One thread's place of work on one input.
struct Desk {
    Session& session;
    std::string input;  ///< Its name.
    Report report;
    Output out{};

    /// `FILE:LINE`
    [[nodiscard]] std::string place(std::uint64_t line) const;
    /// Awaits this thread's turn, and tells the user of a fault in a record.
    void complain(std::uint64_t line, std::string_view message);
    /// Awaits this thread's turn, and notes whether any of these can be solved.
    void note(std::uint64_t puzzles, bool any_solvable);

    /// For each i from `first` to `end`, calls `write(i, find(tables, i))`, or else `give_up(i, message)` if
    /// its search runs out of time. If they are `slow`, all threads find, and each
    /// answer is sent as soon as those before it are.
    template <class Find, class Write, class GiveUp>
    void find_each(bool slow, std::size_t first, std::size_t end, const Find& find, const Write& write,
                   const GiveUp& give_up) {
        const Tablebase& tables = session.tables();
        if (!slow) {
            for (; first < end; ++first) write(first, find(tables, first));
            return;
        }
        struct Result {
            std::optional<decltype(find(tables, first))> found;
            std::string excuse;
            bool is_failure = false;
        };
        std::vector<std::optional<Result>> results(end - first);
        std::size_t sent = 0;
        std::mutex mutex;
        tables.for_each(results.size(), [&](std::size_t i, const Tablebase& shared) {
            Result result;
            try {
                result.found.emplace(find(shared, first + i));
            } catch (const TimedOut& error) {
                result.excuse = excuse_for(error);
            } catch (const Unserved& error) {
                result = {.excuse = error.what(), .is_failure = true};
            }
            const std::lock_guard lock(mutex);
            for (results[i] = std::move(result); sent < results.size() && results[sent];) {
                const Result done = *std::exchange(results[sent], std::nullopt);
                session.searched();
                if (done.is_failure) session.raise(Status::Failure);
                if (done.found) write(first + sent, *done.found);
                if (!done.found) give_up(first + sent, done.excuse);
                ++sent;
                out.flush();
            }
        });
    }

    /// May any of these puzzles take a search?
    [[nodiscard]] bool is_slow(const Listed<Board>& listed, std::size_t first, std::size_t end) const {
        return session.tables().may_search(std::span(listed.goals).subspan(first, end - first));
    }
    [[nodiscard]] static bool is_slow(const Listed<LargeBoard>&, std::size_t, std::size_t) { return true; }

    /// The message and the row of a puzzle whose search ran out of time.
    template <class AnyBoard>
    void write_unknown(const Listed<AnyBoard>& listed, std::size_t i, std::string_view message,
                       std::span<const std::string_view> keys) {
        complain(listed.lines[i], message);
        report.write_unknown(out, listed.lines[i], listed.boards[i], listed.goals[i], message, keys);
    }
};

/// What a command does with its inputs.
struct Task {
    bool needs_boards = true;
    /// Threads call it at once, each with its own desk.
    std::function<void(const Batch&, Desk&)> work;
    /// Its answers are matched to the puzzles by their order, so an input that cannot be read ends the run.
    bool by_order = false;
    std::string_view distance_key = "distance";
};

/// Calls `read(path, after_failure)` for each file.
/// One that cannot be read gets a message, and costs no other.
void for_each_file(Session& session, const std::function<void(const std::string&, bool)>& read);

/// Works on the puzzles given as arguments, or each file in turn.
void work_through_inputs(Session& session, const Task& task);

}  // namespace tilebase::detail
