#pragma once

#include <cerrno>

#include "core/file.hpp"
#include "query/batch/sink.hpp"

namespace tilebase::detail {

/// A failed write. It is no FileError, because those end only one input, and this ends the program.
class WriteError : public Error {
public:
    explicit WriteError(const FileError& cause)
        : Error(cause.what()), closed_(cause.error_number() == EPIPE) {}

    /// Did the reader of a pipe just stop listening?
    [[nodiscard]] bool closed() const { return closed_; }

private:
    bool closed_;
};

/// Standard output, buffered. Throws WriteError.
class Output {
public:
    /// For writing in place. The next call of `room` or `write` sends the text on, if there is enough of it.
    char* room(std::size_t size) {
        if (text_.view().size() >= enough) flush();
        return text_.room(size);
    }
    void commit(const char* end) { text_.commit(end); }

    void write(std::string_view text) {
        if (text.size() < enough / 4) return commit(std::copy(text.begin(), text.end(), room(text.size())));
        flush();
        send(text);
    }

    void flush() {
        const std::string_view text = text_.view();
        text_.clear();
        send(text);
    }

private:
    static constexpr std::size_t enough = std::size_t{64} << 10;

    void send(std::string_view text) const {
        try {
            file_.write(text);
        } catch (const FileError& error) {
            throw WriteError(error);
        }
    }

    File file_ = File::standard_output();
    TextBuffer text_;
};

}  // namespace tilebase::detail
