// A store of verified frames. It knows where a file's frames are and that they are sound, not what they mean.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "core/os/pages.hpp"

namespace tilebase::detail {

std::uint64_t hash_of(std::string_view bytes);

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

/// For each frame, its offset in the file and the hash of its compressed bytes; then where the last one ends.
class FrameIndex {
public:
    struct Entry {
        std::uint64_t begin;
        std::uint64_t end;
        std::uint64_t hash;
    };

    static constexpr std::size_t size_for(std::size_t frames) { return frames * entry_size + entry_size / 2; }
    /// Appends the index of compressed frames, of which the first starts at `offset`.
    static void encode(std::string& bytes, std::uint64_t offset, std::span<const std::string> frames);

    /// `bytes` must outlive it.
    explicit FrameIndex(std::string_view bytes) : bytes_(bytes) {}

    [[nodiscard]] std::size_t frames() const { return bytes_.size() / entry_size; }
    [[nodiscard]] Entry operator[](std::size_t frame) const;
    [[nodiscard]] std::uint64_t file_size() const;

private:
    static constexpr std::size_t entry_size = 16;

    std::string_view bytes_;
};

/// What the frames hold, in one piece. Each is read, checked and inflated when it is first needed, and only
/// then. Threads may share it.
class FrameStore {
public:
    /// What the owner of the frames knows about them.
    struct Content {
        std::size_t size;
        int frame_bits;  ///< A frame holds 2 to the power of this many bytes; the last may hold fewer.
        std::function<bool(std::span<const char> frame)> is_sound;
        std::function<void(std::string_view cause)> fail;  ///< Must throw.
    };

    FrameStore(TableBytes file, FrameIndex index, Content content);

    [[nodiscard]] std::uint64_t file_size() const { return file_.size; }

    [[nodiscard]] char at(std::size_t offset) const {
        const std::size_t frame = offset >> content_.frame_bits;
        if (!ready_[frame].load(std::memory_order_acquire)) inflate(frame, 1);
        return bytes_.data()[offset];
    }

    /// Makes those frames ready, on these threads.
    void need(const std::vector<bool>& wanted, int threads) const;

    [[nodiscard]] bool is_whole() const { return inflated_ == ready_.size(); }
    /// Only frames that have been needed may be read through this.
    [[nodiscard]] const char* data() const { return bytes_.data(); }

    /// Every byte. One of all ones lies just past the end, for look-ups without a branch.
    [[nodiscard]] std::span<const char> all(int threads) const;

private:
    void inflate(std::size_t first, std::size_t count, const std::vector<bool>* wanted = nullptr) const;

    TableBytes file_;
    FrameIndex index_;
    Content content_;
    Pages bytes_;
    mutable std::vector<std::atomic<bool>> ready_;
    mutable std::array<std::mutex, 64> locks_;  // A stretch of frames is inflated under one of them.
    mutable std::atomic<std::size_t> inflated_ = 0;
};

}  // namespace tilebase::detail
