#include "core/frame_store.hpp"

#ifndef __clang_analyzer__  // Its findings in this library are not ours to fix.
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

#include <algorithm>

#include "core/bytes.hpp"
#include "core/os/file.hpp"
#include "core/os/parallel.hpp"
#include "core/text.hpp"
#include "core/os/zstd.hpp"

namespace tilebase::detail {
namespace {

/// After this many frames of a large table, the rest are likely to follow.
constexpr std::size_t many_frames = 256;

/// The frames that one thread inflates in a row: whole huge pages, and enough to pay for a context.
constexpr std::size_t stretch = 64;

/// Calls `use`, for which a file that cannot be read is a table that cannot be used.
template <class Use>
auto on_file(const Use& use) {
    try {
        return use();
    } catch (const FileError& error) {
        throw TableError(error.what());
    }
}

}  // namespace

std::uint64_t hash_of(std::string_view bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

TableBytes TableBytes::of_file(const std::string& path) {
    // Read, not mapped: a mapped file that shrinks kills the process.
    const auto file = on_file([&] { return std::make_shared<const File>(File::at_once(path)); });
    const auto size = on_file([&] { return file->size(); });
    if (!size) throw TableError(path + ": a table must be a regular file");
    return {path, *size, [file](std::uint64_t offset, std::span<char> into) {
                return on_file([&] { return file->read_at(offset, into); });
            }};
}

TableBytes TableBytes::in_memory(std::string name, std::string_view bytes) {
    return {std::move(name), bytes.size(), [bytes](std::uint64_t offset, std::span<char> into) {
                return bytes.copy(into.data(), into.size(), static_cast<std::size_t>(offset));
            }};
}

void FrameIndex::encode(std::string& bytes, std::uint64_t offset, std::span<const std::string> frames) {
    for (const std::string& frame : frames) {
        put(bytes, offset);
        put(bytes, hash_of(frame));
        offset += frame.size();
    }
    put(bytes, offset);
}

FrameIndex::Entry FrameIndex::operator[](std::size_t frame) const {
    const std::size_t at = frame * entry_size;
    return {get<std::uint64_t>(bytes_, at), get<std::uint64_t>(bytes_, at + entry_size),
            get<std::uint64_t>(bytes_, at + sizeof(std::uint64_t))};
}

std::uint64_t FrameIndex::file_size() const { return get<std::uint64_t>(bytes_, frames() * entry_size); }

FrameStore::FrameStore(TableBytes file, FrameIndex index, Content content)
    : file_(std::move(file)),
      index_(index),
      content_(std::move(content)),
      bytes_(content_.size + 1),
      ready_(index.frames()) {
    if (file_.size < index.file_size()) content_.fail("the table is truncated");
    if (file_.size > index.file_size()) content_.fail("there are stray bytes after the table");
}

std::span<const char> FrameStore::all(int threads) const {
    if (!is_whole()) need(std::vector(ready_.size(), true), threads);
    return {bytes_.data(), content_.size};
}

void FrameStore::need(const std::vector<bool>& wanted, int threads) const {
    std::vector<std::size_t> stretches;
    std::size_t missing = 0;
    for (std::size_t frame = 0; frame < wanted.size(); ++frame) {
        if (!wanted[frame] || ready_[frame].load(std::memory_order_acquire)) continue;
        if (missing++ == 0 || stretches.back() != frame / stretch) stretches.push_back(frame / stretch);
    }
    if (missing >= many_frames || (missing == ready_.size() && missing > stretch)) bytes_.will_fill();
    // Threads that come here at once start at different places, or each would wait for the other's lock.
    if (!stretches.empty()) {
        std::ranges::rotate(stretches,
                            stretches.begin() + static_cast<std::ptrdiff_t>(inflated_ % stretches.size()));
    }
    parallel_for(stretches.size(), threads, [&](std::size_t i) {
        const std::size_t first = stretches[i] * stretch;
        inflate(first, std::min(stretch, ready_.size() - first), &wanted);
    });
}

void FrameStore::inflate(std::size_t first, std::size_t count, const std::vector<bool>* wanted) const {
    const std::lock_guard lock(locks_[first / stretch % locks_.size()]);
    const std::size_t frame_size = std::size_t{1} << content_.frame_bits;
    const Pages room(compressed_bound(frame_size) + page_size);
    const auto unpack = inflater();

    for (std::size_t frame = first; frame < first + count; ++frame) {
        if ((wanted != nullptr && !(*wanted)[frame]) || ready_[frame].load(std::memory_order_relaxed)) {
            continue;
        }
        const auto require = [&](bool sound) {
            if (!sound) content_.fail(formatted("frame {} is damaged", frame));
        };
        const std::span part(bytes_.data() + frame * frame_size,
                             std::min(frame_size, content_.size - frame * frame_size));
        const auto [begin, end, hash] = index_[frame];
        require(begin < end && end <= file_.size && end - begin <= compressed_bound(part.size()));
        const std::span packed(room.data() + begin % page_size, static_cast<std::size_t>(end - begin));
        if (file_.read_into(begin, packed) != packed.size()) {
            content_.fail("the table was truncated while it was being read");
        }
        require(hash_of({packed.data(), packed.size()}) == hash);
        require(unpack(packed, part) && content_.is_sound(part));

        if (frame + 1 == ready_.size()) bytes_.data()[content_.size] = '\xFF';
        ready_[frame].store(true, std::memory_order_release);
        if (++inflated_ == many_frames) bytes_.will_fill();
    }
}

}  // namespace tilebase::detail
