#pragma once

#include <functional>

#include "query/cli/session.hpp"

namespace tilebase::detail {

/// One file, standard input, or the puzzles on the command line.
class Input {
public:
    Input(Session& session, std::string name, Reader& reader, Lines* lines)
        : session_(session), name_(std::move(name)), reader_(reader), lines_(lines) {}

    /// The next record that gets an answer; false at the end. It tells the user of faults on the way.
    bool next(Record& record) {
        while (reader_.next(record)) {
            if (record.kind != Record::Kind::Puzzle) tell(record);
            if (record.answered()) return has_records_ = true;
        }
        return false;
    }

    [[nodiscard]] const std::string& name() const { return name_; }
    /// `FILE:LINE`
    [[nodiscard]] std::string place(std::uint64_t line) const;
    [[nodiscard]] bool has_records() const { return has_records_; }

    [[nodiscard]] Reader& reader() const { return reader_; }
    /// Null for the command line.
    [[nodiscard]] Lines* lines() const { return lines_; }

private:
    void tell(const Record& record);

    Session& session_;
    std::string name_;
    Reader& reader_;
    Lines* lines_;
    bool has_records_ = false;
};

inline std::string name_of(const std::string& path) { return path == "-" ? "stdin" : path; }

/// Opens a file, or standard input for `-`. Answers are flushed whenever it would have to wait.
FileSource open_source(Session& session, const std::string& path);

/// Calls `use` with each input in turn. One that cannot be read gets a message, and costs no other.
void for_each_input(Session& session, const std::function<void(Input&)>& use);

}  // namespace tilebase::detail
