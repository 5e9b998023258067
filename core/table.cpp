#include "core/table.hpp"

#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>

#include "core/file.hpp"
#include "core/parallel.hpp"
#include "core/table_names.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

/// After this many frames of a large table, the rest are likely to follow.
constexpr std::size_t many_frames = 512;

template <class Read>
TableHead read_head(const std::string& name, const Read& read) {
    try {
        return TableHead(read(0, TableHead::size_from(read(0, TableHead::lead_size))));
    } catch (const TableError&) {
        throw;
    } catch (const Error& error) {
        throw TableError(concat(name, ": ", error.what(), "; `tilebase-gen` writes tables"));
    }
}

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

std::unique_ptr<Table> Table::open(const std::string& path) {
    // Read, not mapped: a mapped file that shrinks kills the process.
    const auto file = on_file([&] { return std::make_shared<const File>(path); });
    const auto size = on_file([&] { return file->size(); });
    if (!size) throw TableError(path + ": a table must be a regular file");
    const auto read = [file](std::uint64_t offset, std::size_t wanted) {
        std::string bytes(wanted, '\0');
        bytes.resize(on_file([&] { return file->read_at(offset, bytes); }));
        return bytes;
    };
    return std::unique_ptr<Table>(new Table(path, read, *size));
}

std::unique_ptr<Table> Table::from_bytes(std::string name, std::string_view bytes) {
    const auto read = [bytes](std::uint64_t offset, std::size_t wanted) {
        return std::string(bytes.substr(offset, wanted));
    };
    return std::unique_ptr<Table>(new Table(std::move(name), read, bytes.size()));
}

Table::Table(std::string name, Read read, std::uint64_t size)
    : name_(std::move(name)),
      read_(std::move(read)),
      head_(read_head(name_, read_)),
      ranking_(goal()),
      frame_bits_(frame_bits(goal().shape)),
      distances_(state_count(goal().shape) + 1),
      ready_(frame_count(goal().shape)) {
    if (size < file_size()) fail("the table is truncated");
    if (size > file_size()) fail("there are stray bytes after the table");
}

std::span<const Distance> Table::all(int threads) const {
    if (inflated_ != ready_.size()) {
        parallel_for(ready_.size(), threads, [this](std::size_t frame) { need(frame); });
    }
    return {reinterpret_cast<const Distance*>(distances_.data()), distances_.size() - 1};
}

void Table::fail(std::string_view cause) const {
    throw TableError(concat(name_, ": ", cause, "; write the table again with `", generator_command(goal()),
                            " -o ", shell_word(name_), "`"));
}

void Table::inflate(std::size_t frame) const {
    const std::lock_guard lock(locks_[frame % locks_.size()]);
    if (ready_[frame].load(std::memory_order_relaxed)) return;
    const auto require = [&](bool sound) {
        if (!sound) fail(concat("frame ", frame, " is damaged"));
    };

    const std::span<char> part = frame_part(distances_.data(), goal().shape, frame);
    const auto [begin, end, hash] = head_.frame(frame);
    require(begin < end && end <= file_size() && end - begin <= ZSTD_compressBound(part.size()));
    const std::string packed = read_(begin, end - begin);
    if (packed.size() != end - begin) fail("the table was truncated while it was being read");
    require(hash_of(packed) == hash);

    const std::size_t size = ZSTD_decompress(part.data(), part.size(), packed.data(), packed.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    require(size == part.size());
    unsigned char deepest = 0;
    for (const char distance : part) deepest = std::max(deepest, static_cast<unsigned char>(distance));
    require(deepest <= max_depth(histogram()));

    if (frame + 1 == ready_.size()) {
        distances_.data()[distances_.size() - 1] = static_cast<char>(Distance::Unsolvable);
    }
    ready_[frame].store(true, std::memory_order_release);
    if (++inflated_ == many_frames) distances_.will_fill();
}

}  // namespace tilebase::detail
