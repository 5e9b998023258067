#include "query/input/buffer.hpp"

#include <cstring>
#include <stdexcept>

namespace tilebase::detail {

bool Buffer::fill() {
    if (ended_) return false;
    if (view_.size() > left_over_room) throw std::logic_error("a reader looked too far ahead");
    char* const boundary = pages_.data() + left_over_room;
    char* const start = boundary - view_.size();
    if (!view_.empty()) std::memmove(start, view_.data(), view_.size());
    ++fills_;
    const std::size_t got = decoder_.read({boundary, read_size});
    view_ = {start, view_.size() + got};
    ended_ = got == 0;
    return !ended_;
}

void Buffer::skip(std::uint64_t size) {
    if (size > view_.size()) static_cast<void>(plain_file()->skip(size - view_.size()));
    consume(std::min<std::uint64_t>(size, view_.size()));
}

}  // namespace tilebase::detail
