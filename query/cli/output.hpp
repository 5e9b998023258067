#pragma once

#include <cerrno>
#include <cstring>
#include <functional>
#include <utility>

#include "core/os/file.hpp"
#include "core/os/pages.hpp"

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

/// Standard output, buffered, for one thread. Throws WriteError.
class Output {
public:
    /// Called before any text is sent: it returns when this thread may write.
    std::function<void()> await_turn = [] {};

    /// For writing in place; `commit` keeps the bytes up to `end`.
    /// Unlike a string, it does not fill its room.
    char* room(std::size_t size) {
        if (size_ + size > pages_.size()) make_room(size);
        return pages_.data() + size_;
    }
    void commit(const char* end) { size_ = end - pages_.data(); }

    void write(std::string_view text) { commit(std::copy(text.begin(), text.end(), room(text.size()))); }

    /// Afterwards it is this thread's turn, even if there was nothing to send.
    void flush() {
        await_turn();
        try {
            File::standard_output().write({pages_.data(), std::exchange(size_, 0)});
        } catch (const FileError& error) {
            throw WriteError(error);
        }
    }

private:
    /// Enough for a slice's answers in any format, so that threads seldom wait for each other.
    static constexpr std::size_t enough = std::size_t{4} << 20;

    void make_room(std::size_t size) {
        if (size_ + size > enough) flush();
        if (size_ + size <= pages_.size()) return;
        Pages larger(2 * (size_ + size));
        std::memcpy(larger.data(), pages_.data(), size_);
        pages_ = std::move(larger);
    }

    Pages pages_{page_size};
    std::size_t size_ = 0;
};

}  // namespace tilebase::detail
