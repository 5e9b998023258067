// From a source of bytes to chunks of text, and from those to batches for a command's workers.
#pragma once

#include <functional>
#include <span>

#include "core/os/file.hpp"
#include "core/os/pages.hpp"
#include "query/read/batch.hpp"
#include "query/read/chunk.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

/// One read: small enough to stay in the cache beside a table.
inline constexpr std::size_t read_size = std::size_t{128} << 10;

class NotText : public Error {
public:
    using Error::Error;
};

class Source {
public:
    virtual ~Source() = default;

    /// Waits for at least one byte. 0 is the end.
    virtual std::size_t read(std::span<char> into) = 0;
    /// Would `read` return without waiting? It waits so long for that.
    [[nodiscard]] virtual bool ready(int milliseconds) const = 0;
    [[nodiscard]] virtual Feed feed() const { return Feed::File; }
    /// The regular file that it reads, if it is one.
    [[nodiscard]] virtual const File* regular_file() const { return nullptr; }
};

/// A file, pipe or terminal. Throws FileError, also for a file that shrinks while it is read.
class FileSource final : public Source {
public:
    explicit FileSource(File file) : file_(std::move(file)), size_(file_.size()) {}

    std::size_t read(std::span<char> into) override;
    [[nodiscard]] bool ready(int milliseconds) const override { return size_ || file_.ready(milliseconds); }
    [[nodiscard]] Feed feed() const override {
        return size_ ? Feed::File : file_.is_terminal() ? Feed::Terminal : Feed::Pipe;
    }
    [[nodiscard]] const File* regular_file() const override { return size_ ? &file_ : nullptr; }

private:
    File file_;
    std::optional<std::uint64_t> size_;
};

/// A source's text as UTF-8, or in whatever encoding it has that keeps ASCII. Throws NotText.
///
///     | room for what is left over | as much again, and read_size bytes |
///                                  ^ a page boundary, where the first read goes
class Buffer {
public:
    explicit Buffer(Source& source, std::size_t limit = record_limit)
        : source_(source), chunk_{.feed = source.feed(), .limit = limit} {}

    /// Starts at the first byte.
    Cursor cursor() { return {&chunk_}; }

    /// Drops the text before the cursor, and adds some, or finds the end.
    void refill(Cursor& cursor);

    /// The file whose bytes the chunk is part of, if others may read on from the cursor.
    [[nodiscard]] const File* plain_file(const Cursor& cursor) const {
        return encoding_ == 0 && !(after_cr_ && cursor.rest().empty()) ? source_.regular_file() : nullptr;
    }
    /// Moves the cursor over bytes of that file, which may lie past the chunk.
    void skip(Cursor& cursor, std::uint64_t size);

private:
    std::string_view keep(std::string_view left_over);
    std::string_view read_start(std::span<char> into);
    std::string_view read_text(std::span<char> into);
    std::size_t read_bytes(std::span<char> into);

    Source& source_;
    std::size_t room_ = read_size;
    Pages pages_{2 * room_ + read_size};
    Chunk chunk_;
    bool started_ = false;
    bool ended_ = false;
    bool after_cr_ = false;  // A CR ends its line at once, so its LF may come with the next read.
    int encoding_ = 0;       // A rapidjson::UTFType; 0 needs no decoding.
    std::string undecoded_;
    bool undecodable_ = false;  // What comes next is. The text before it is read first, however it was cut.
};

/// All of a source's text, or nothing if it is longer than `limit`. Throws NotText.
std::optional<std::string> read_whole(Source& source, std::size_t limit);

/// Returns when all earlier batches are done with.
using AwaitTurn = std::function<void()>;

/// What a command does with each batch. It awaits its turn before it writes, or touches what others share.
using Worker = std::function<void(const Batch&, const AwaitTurn&)>;

/// How a command has its input read.
struct Job {
    const ReadOptions& options;
    const Tablebase& tables;
    int threads = 1;  ///< 0 for the cores available.
    bool needs_boards = true;
    /// Makes the worker of one thread.
    std::function<Worker()> hire;

    /// Those of one thread. A kernel keeps no boards.
    [[nodiscard]] Repeats repeats() const { return Repeats(needs_boards ? nullptr : &tables); }
};

/// Reads a whole input, and gives its batches to the job's workers. Each batch is done with before the source
/// is waited for. Throws FileError, NotText and NoSuchColumn.
void read_input(Source& source, const Job& job, const std::function<void(const Remark&)>& remark);

}  // namespace tilebase::detail
