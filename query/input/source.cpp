#include "query/input/source.hpp"

namespace tilebase::detail {

FileSource::FileSource(File file, std::function<void()> before_wait)
    : file_(std::move(file)), size_(file_.size()), before_wait_(std::move(before_wait)) {}

std::size_t FileSource::read(std::span<char> into) {
    if (!size_) before_wait_();
    const std::size_t got = file_.read(into);
    if (got == 0 && size_ && file_.size() < size_) {
        throw FileError(file_.name(), "the file shrank while it was being read");
    }
    return got;
}

}  // namespace tilebase::detail
