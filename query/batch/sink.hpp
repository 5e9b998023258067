// Where the batch path's answers go.
#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>

#include "query/batch/kernel.hpp"

namespace tilebase::detail {

/// Growing text that is written through a pointer. Unlike a string, it does not fill its room first.
class TextBuffer {
public:
    /// Room for `size` more bytes. `commit` keeps those up to `end`.
    char* room(std::size_t size) {
        if (size_ + size > pages_.size()) grow(size_ + size);
        return pages_.data() + size_;
    }
    void commit(const char* end) { size_ = end - pages_.data(); }

    void clear() { size_ = 0; }
    [[nodiscard]] std::string_view view() const { return {pages_.data(), size_}; }

private:
    void grow(std::size_t size) {
        Pages larger(2 * size);
        std::memcpy(larger.data(), pages_.data(), size_);
        pages_ = std::move(larger);
    }

    Pages pages_{page_size};
    std::size_t size_ = 0;
};

/// Records in a row that repeat a kernel's layout, and their answers.
struct Run {
    const Kernel& kernel;
    const char* bytes;
    std::span<const Distance> answers;
    std::uint64_t line;  ///< Where the first one starts.
    std::uint64_t lines_each;

    [[nodiscard]] std::uint64_t line_of(std::size_t i) const { return line + i * lines_each; }
    [[nodiscard]] Board board(std::size_t i) const {
        return kernel.layout().board(bytes + i * kernel.layout().size());
    }
};

class Sink {
public:
    virtual ~Sink() = default;

    /// Appends the output for a run. If the batch has several threads, they call it at once, and also
    /// for runs that are then dropped.
    virtual void render(const Run& run, TextBuffer& text) = 0;

    /// Called in the order of the input, by one thread at a time.
    virtual void write(std::string_view text) = 0;
};

}  // namespace tilebase::detail
