// Standard output, and rows of CSV or JSON Lines.
#pragma once

#include <cerrno>
#include <charconv>
#include <cstring>
#include <functional>

#include "core/board.hpp"
#include "core/os/file.hpp"
#include "core/os/pages.hpp"
#include "query/lookup/kernel.hpp"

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

    [[gnu::noinline]] void make_room(std::size_t size) {
        if (size_ + size > enough) flush();
        if (size_ + size <= pages_.size()) return;
        Pages larger(2 * (size_ + size));
        std::memcpy(larger.data(), pages_.data(), size_);
        pages_ = std::move(larger);
    }

    Pages pages_{page_size};
    std::size_t size_ = 0;
};

enum class Format { Text, Csv, Jsonl };

/// A user's text as one value of CSV or JSON, which stays text wherever it is opened.
std::string text_value(Format format, std::string_view text);

using Keys = std::vector<std::string_view>;

/// Writes rows with these keys. Each call gives the value of the next key.
class Rows {
public:
    /// The output must outlive it.
    Rows(Output& out, Format format, Keys keys);

    /// In CSV, the header.
    void head();
    /// The first key has this text in every row, so the calls start at the second.
    void fix_first(std::string_view text);

    /// One that is a value of the format already.
    Rows& raw(std::string_view value) {
        return put(value.size(), [&](char* at) { return std::copy(value.begin(), value.end(), at); });
    }
    Rows& text(std::string_view text) { return raw(text_value(format_, text)); }
    /// Text that needs no escaping.
    Rows& word(std::string_view word) {
        const int quote = format_ == Format::Jsonl ? 1 : 0;
        return put(word.size() + 2, [&](char* at) {
            *at = '"';
            at = std::copy(word.begin(), word.end(), at + quote);
            *at = '"';
            return at + quote;
        });
    }
    Rows& none() { return raw(null_); }
    Rows& number(std::optional<std::int64_t> number) {
        // Nearly all fit in 32 bits, whose digits are found faster.
        const auto write = [n = number.value_or(0)](char* at) {
            return (n >> 32 == 0 ? std::to_chars(at, at + 20, static_cast<std::uint32_t>(n))
                                 : std::to_chars(at, at + 20, n))
                .ptr;
        };
        return number ? put(20, write) : none();
    }
    /// Three values. The distance may be `distance_not_known`.
    Rows& puzzle(const Board& board, const Board& goal, int distance) {
        if (goal_text_.size == 0 || goal != goal_) keep_goal(goal);
        put(board_text_size(board.shape()) + goal_text_.room() + 16, [&](char* at) {
            *at = '"';
            at = goal_text_.write(write_board(at + (format_ == Format::Jsonl ? 1 : 0), board));
            if (distance >= unsolvable && distance < 100) {
                return write_distance(at, static_cast<Distance>(distance)) - 1;
            }
            return distance == distance_not_known ? std::copy(null_.begin(), null_.end(), at)
                                                  : std::to_chars(at, at + 12, distance).ptr;
        });
        next_ += 2;
        return *this;
    }
    /// Leaves the keys before this one without a value.
    Rows& skip_to(std::string_view key);
    /// The same for `error`, which gets the message, if there is one.
    Rows& error(std::string_view message);
    /// Leaves the other keys without a value.
    void end() {
        const Piece& rest = ends_[std::exchange(next_, first_)];
        out_.commit(rest.write(out_.room(rest.room())));
    }

private:
    /// Text that many rows have. It is copied in whole blocks, since a call of memcpy would take longer.
    struct Piece {
        static constexpr std::size_t block = 32;

        explicit Piece(const std::string& text = "")
            : padded(text + std::string(block, ' ')), size(text.size()) {}

        [[nodiscard]] std::string text() const { return padded.substr(0, size); }
        [[nodiscard]] std::size_t room() const { return padded.size(); }
        char* write(char* at) const {
            const std::string_view from(padded.data(), size);
            for (std::size_t i = 0; i <= from.size(); i += block) std::memcpy(at + i, from.data() + i, block);
            return at + from.size();
        }

        std::string padded;
        std::size_t size;
    };

    /// `write` takes up to so much room, and returns its end.
    template <class Write>
    Rows& put(std::size_t room, const Write& write) {
        const Piece& lead = leads_[next_++];
        out_.commit(write(lead.write(out_.room(lead.room() + room))));
        return *this;
    }
    void keep_goal(const Board& goal);

    Output& out_;
    Format format_;
    Keys keys_;
    std::vector<Piece> leads_;  // What comes before each value.
    std::vector<Piece> ends_;   // By the number of values so far.
    std::size_t first_ = 0;
    std::size_t next_ = 0;
    std::string_view null_ = format_ == Format::Csv ? "" : "null";
    Board goal_;       // The last one,
    Piece goal_text_;  // with all that stands between a puzzle and its distance.
};

}  // namespace tilebase::detail
