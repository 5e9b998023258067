#include "core/console/terminal.hpp"

#include <utf8.h>

#include <cstdio>

#include "core/os/file.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

/// A failure here has nowhere to be reported.
void to_stderr(std::string_view text) { static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr)); }

}  // namespace

std::string valid_utf8(std::string_view text) {
    std::string valid;
    utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
    return valid;
}

std::string printable(std::string_view text, bool keep_layout) {
    std::string shown;
    const auto escape = [&](std::string_view bytes) {
        for (const unsigned char byte : bytes) shown += formatted("\\x{:02X}", byte);
    };
    for (auto at = text.begin(); at != text.end();) {
        for (const auto stray = utf8::find_invalid(at, text.end()); at != stray;) {
            const auto start = at;
            const char32_t code = utf8::unchecked::next(at);
            const bool is_layout =
                code == '\t' || code == '\n' || std::string_view(start, text.end()).starts_with("\r\n");
            if (is_control(code) && !(keep_layout && is_layout)) {
                escape({start, at});
            } else {
                shown.append(start, at);
            }
        }
        if (at != text.end()) escape({&*at++, 1});
    }
    return shown;
}

void say(std::string_view program, std::string_view message) {
    to_stderr(formatted("{}: {}\n", program, printable(message)));
}

ProgressBar::ProgressBar(bool wanted) : visible_(wanted && File::standard_error().is_terminal()) {}

ProgressBar::~ProgressBar() { wipe(); }

void ProgressBar::show(std::string_view label, std::uint64_t done, std::uint64_t total) {
    if (!visible_) return;
    constexpr std::uint64_t width = 40;
    show(formatted("[{:.<{}}] {}% {}", std::string(done * width / total, '#'), width, done * 100 / total,
                   label));
}

void ProgressBar::show(std::string_view text) {
    const std::lock_guard lock(mutex_);
    if (!visible_ || text == line_) return;
    line_ = text;
    to_stderr(formatted("\r{}\x1B[K", text));
}

void ProgressBar::wipe() {
    const std::lock_guard lock(mutex_);
    if (!line_.empty()) to_stderr("\r\x1B[K");
    line_.clear();
}

}  // namespace tilebase::detail
