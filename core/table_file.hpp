// A table of any kind as a file; docs/table-format.md is the reference.
//
//     | skippable frame: lead, goal, parts, histograms, index, hash | zstd frame 0 | zstd frame 1 | ...
#pragma once

#include <atomic>
#include <mutex>

#include "core/table.hpp"

namespace tilebase::detail {

std::uint64_t hash_of(std::string_view bytes);

/// `3x4.tb.zst` with the blank last, else as `3x4-blank5.tb.zst`: only the blank's cell matters.
/// Above 16 cells one file serves every goal. `-multi` stands before the dot.
std::string table_name(const Board& goal, Metric metric);

/// A TableError that a new table would mend. It says which, so that a front end can say how to write it.
class TableWanted : public TableError {
public:
    enum class Why { Missing, Unfit, Damaged };

    TableWanted(const std::string& message, Why reason, std::optional<Board> table_goal,
                Metric table_metric = Metric::Single, std::string table_path = {})
        : TableError(message),
          why(reason),
          goal(std::move(table_goal)),
          metric(table_metric),
          path(std::move(table_path)) {}

    Why why;
    std::optional<Board> goal;  ///< Nothing if the file's head cannot be read.
    Metric metric;
    std::string path;  ///< Of a damaged table.
};

/// A table's bytes, in a file or in the program. Every fault is a TableError.
struct TableBytes {
    static TableBytes of_file(const std::string& path);
    /// `bytes` must outlive the result.
    static TableBytes in_memory(std::string name, std::string_view bytes);

    std::string name;
    std::uint64_t size;
    /// Falls short only at the end. Threads may share it.
    std::function<std::size_t(std::uint64_t offset, std::span<char> into)> read_into;

    [[nodiscard]] std::string read(std::uint64_t offset, std::size_t count) const {
        std::string bytes(count, '\0');
        bytes.resize(read_into(offset, bytes));
        return bytes;
    }
};

/// Do the bytes start as a table of any version does? So many of them tell.
bool starts_as_table(std::string_view bytes);
inline constexpr std::size_t signature_end = 16;

/// The file in pieces: its head, then each frame.
std::vector<std::string> encode(const Table& table, int threads, const TableProgress& progress = {});

/// Each frame is read, checked and inflated when it is first needed, and only then. Threads may share it.
/// Every fault is a TableError.
class TableFile {
public:
    explicit TableFile(TableBytes file);

    [[nodiscard]] const std::string& name() const { return file_.name; }
    [[nodiscard]] std::uint64_t file_size() const { return file_.size; }
    [[nodiscard]] const TableHead& head() const { return head_; }

    /// A frame holds 2 to the power of this many of the table's bytes; the last may hold fewer.
    [[nodiscard]] int frame_bits() const { return frame_bits_; }
    [[nodiscard]] std::size_t frames() const { return ready_.size(); }

    [[nodiscard]] char at(std::size_t offset) const {
        const std::size_t frame = offset >> frame_bits_;
        if (!ready_[frame].load(std::memory_order_acquire)) inflate(frame, 1);
        return bytes_.data()[offset];
    }

    /// Makes those frames ready, on these threads.
    void need(const std::vector<bool>& wanted, int threads) const;
    [[nodiscard]] bool is_whole() const { return inflated_ == frames(); }
    /// Only frames that have been needed may be read through this.
    [[nodiscard]] const char* data() const { return bytes_.data(); }

    /// Every byte. One of all ones lies just past the end, for look-ups without a branch.
    [[nodiscard]] std::span<const char> all(int threads) const;

    /// Throws, as a table that must be written again.
    [[noreturn]] void fail(std::string_view cause) const;

private:
    void inflate(std::size_t first, std::size_t count, const std::vector<bool>* wanted = nullptr) const;

    TableBytes file_;
    std::string head_bytes_;
    TableHead head_;
    int frame_bits_;
    std::string_view index_;  // For each frame, its offset and its hash; then where the last one ends.
    Pages bytes_;
    mutable std::vector<std::atomic<bool>> ready_;
    mutable std::array<std::mutex, 64> locks_;  // A stretch of frames is inflated under one of them.
    mutable std::atomic<std::size_t> inflated_ = 0;
};

}  // namespace tilebase::detail
