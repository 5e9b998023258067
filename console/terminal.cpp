#include "console/terminal.hpp"

#include <unistd.h>

#include <cstdio>

#include "core/text.hpp"

namespace tilebase::detail {
namespace {

/// A failure here has nowhere to be reported.
void to_stderr(std::string_view text) { static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr)); }

}  // namespace

std::size_t utf8_size(std::string_view text) {
    const auto byte = [&](std::size_t i) {
        return i < text.size() ? static_cast<unsigned char>(text[i]) : 0;
    };
    const int lead = byte(0);
    if (lead < 0x80) return 1;
    if (lead < 0xC2 || lead > 0xF4) return 0;
    // The second byte's range rules out overlong forms, surrogates and what lies past U+10FFFF.
    if (byte(1) < (lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80)) return 0;
    if (byte(1) > (lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF)) return 0;
    const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (std::size_t i = 2; i < size; ++i) {
        if ((byte(i) & 0xC0) != 0x80) return 0;
    }
    return size;
}

std::string printable(std::string_view text) {
    constexpr std::string_view hex = "0123456789ABCDEF";
    std::string shown;
    while (!text.empty()) {
        const auto lead = static_cast<unsigned char>(text[0]);
        const std::size_t size = utf8_size(text);
        const bool c1_control = size == 2 && lead == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0;
        if (size == 0 || lead < 0x20 || lead == 0x7F || c1_control) {
            shown += {'\\', 'x', hex[lead >> 4], hex[lead & 15]};
            text.remove_prefix(1);
        } else {
            shown += text.substr(0, size);
            text.remove_prefix(size);
        }
    }
    return shown;
}

void say(std::string_view program, std::string_view message) {
    to_stderr(concat(program, ": ", printable(message), "\n"));
}

ProgressBar::ProgressBar(bool wanted) : visible_(wanted && ::isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
    if (!line_.empty()) to_stderr("\r\x1B[K");
}

void ProgressBar::show(std::string_view label, std::uint64_t done, std::uint64_t total) {
    if (!visible_) return;
    constexpr std::uint64_t width = 40;
    const std::uint64_t filled = done * width / total;
    std::string line = concat("\r[", std::string(filled, '#'), std::string(width - filled, '.'), "] ",
                              done * 100 / total, "% ", label, "\x1B[K");
    const std::lock_guard lock(mutex_);
    if (line == line_) return;
    line_ = std::move(line);
    to_stderr(line_);
}

}  // namespace tilebase::detail
