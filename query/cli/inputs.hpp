// What the commands that read puzzles share: their inputs, and the answering of one batch.
#pragma once

#include <variant>

#include "query/cli/session.hpp"
#include "query/input/pipeline.hpp"

namespace tilebase::detail {

inline std::string name_of(const std::string& path) { return path == "-" ? "stdin" : path; }

/// A file, or standard input for `-`.
FileSource open_source(const std::string& path);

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

    /// For each of the batch's legal puzzles from `first` to `end`, calls `write(i, find(tables, i))`, or
    /// else `give_up(i, message)` if its search runs out of time. Where there is searching, puzzles are found
    /// on all threads, and each answer is sent as soon as those before it are.
    template <class Find, class Write, class GiveUp>
    void answer_each(const Batch& batch, std::size_t first, std::size_t end, const Find& find,
                     const Write& write, const GiveUp& give_up) {
        const Tablebase& tables = session.tables();
        if (!must_search(std::span(batch.goals).subspan(first, end - first))) {
            for (; first < end; ++first) write(first, find(tables, first));
            return;
        }
        std::vector<std::variant<std::monostate, decltype(find(tables, first)), TimedOut>> results(end -
                                                                                                   first);
        std::size_t sent = 0;
        std::mutex mutex;
        tables.for_each(results.size(), [&](std::size_t i, const Tablebase& shared) {
            typename decltype(results)::value_type result;
            try {
                result.template emplace<1>(find(shared, first + i));
            } catch (const TimedOut& error) {
                result.template emplace<2>(error);
            }
            const std::lock_guard lock(mutex);
            for (results[i] = std::move(result); sent < results.size() && results[sent].index() != 0;) {
                const auto done = std::exchange(results[sent], {});
                session.searched();
                if (done.index() == 1) write(first + sent, std::get<1>(done));
                if (done.index() == 2) give_up(first + sent, std::get<2>(done).what());
                ++sent;
                out.flush();
            }
        });
    }

    /// Also true if a table fails to open: answering the puzzles one by one then finds the first that needs
    /// it.
    [[nodiscard]] bool must_search(std::span<const Board> goals) const;

    /// The message and the row of a puzzle whose search ran out of time.
    void write_unknown(const Batch& batch, std::size_t i, std::string_view message,
                       std::span<const std::string_view> keys);
};

/// A command's answers to the inputs.
struct Answering {
    bool needs_boards = true;
    /// Threads call it at once, each with its own desk.
    std::function<void(const Batch&, Desk&)> answer;
    std::function<void()> before_input = [] {};
};

/// Answers each input in turn. One that cannot be read gets a message, and costs no other.
void answer_inputs(Session& session, const Answering& answering);

}  // namespace tilebase::detail
