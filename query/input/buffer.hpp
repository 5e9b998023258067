#pragma once

#include <cstdint>
#include <string_view>

#include "core/pages.hpp"
#include "query/input/decoder.hpp"

namespace tilebase::detail {

/// The most bytes in a line, a table's row or a JSON record, and the farthest that a reader looks ahead.
inline constexpr std::size_t record_limit = std::size_t{1} << 20;

/// One read: small enough to stay in the cache beside a table.
inline constexpr std::size_t read_size = std::size_t{128} << 10;

/// The decoded text that has been read but not yet consumed.
///
///     | room for what is left over ... | read_size bytes |
///                                      ^ a page boundary, where every read goes
class Buffer {
public:
    explicit Buffer(Source& source) : decoder_(source) {}

    [[nodiscard]] std::string_view view() const { return view_; }

    /// Makes the view longer, and moves it; false at the end. The view may hold up to two record_limits.
    bool fill();

    /// Pointers into the view stay good for as long as this stays the same.
    [[nodiscard]] std::uint64_t fills() const { return fills_; }

    void consume(std::size_t size) { view_.remove_prefix(size); }

    /// The file that the view is part of, if others may read ahead in it.
    [[nodiscard]] const File* plain_file() const { return decoder_.plain_file(); }
    /// Consumes bytes that may lie past the view, in the plain file.
    void skip(std::uint64_t size);

private:
    static constexpr std::size_t left_over_room = 2 * record_limit + page_size;

    Decoder decoder_;
    Pages pages_{left_over_room + read_size};
    std::string_view view_;
    std::uint64_t fills_ = 0;
    bool ended_ = false;
};

}  // namespace tilebase::detail
