#pragma once

#include <cstddef>
#include <memory>
#include <new>

namespace tilebase::detail {

/// The system copies file data several times faster to an address that is aligned like the file offset.
inline constexpr std::size_t page_size = 4096;

/// For a short-lived program: mapping and unmapping each buffer is a noticeable part of a single query.
void keep_buffers_on_the_heap();

/// Page-aligned bytes that start out uninitialised, so that only those in use cost time or memory.
class Pages {
public:
    explicit Pages(std::size_t size)
        : bytes_(static_cast<char*>(::operator new(size, alignment))), size_(size) {}

    [[nodiscard]] char* data() const { return bytes_.get(); }
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Says that all of it will be used, so that the system may hand it out in huge pages.
    void will_fill() const;

private:
    static constexpr std::align_val_t alignment{page_size};
    struct Release {
        void operator()(char* bytes) const { ::operator delete(bytes, alignment); }
    };

    std::unique_ptr<char, Release> bytes_;
    std::size_t size_;
};

}  // namespace tilebase::detail
