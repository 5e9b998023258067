// Any text must read the same in one piece, cut into pieces, and on the batch path.
// The first byte chooses the options.
#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "tests/support/transcript.hpp"

namespace {

using namespace tilebase::detail;

ReadOptions options_from(unsigned bits) {
    ReadOptions options;
    options.spelling.shape =
        std::array<std::optional<Shape>, 4>{std::nullopt, Shape{2, 2}, Shape{2, 3}, Shape{3, 2}}[bits & 3];
    options.spelling.blank = std::array{"", "9", "-", "_"}[bits >> 2 & 3];
    options.spelling.pad_zero = (bits & 16) != 0;
    options.pairs = (bits & 32) != 0;
    options.column = std::array<std::optional<ColumnSpec>, 4>{
        std::nullopt, ColumnSpec{"board"}, ColumnSpec{"2", 2, 2}, ColumnSpec{"2-10", 2, 10}}[bits >> 6];
    return options;
}

/// Repeats the second half with its digits renamed, so that the batch path has other boards to take.
std::string with_repeats(std::string_view text) {
    const std::string_view tail = text.substr(text.find('\n', text.size() / 2) + 1);
    std::string longer(text);
    std::string names = "0123";
    for (int i = 0; i < 44 && tail.size() < 100; ++i) {
        for (const char c : tail) longer += c >= '0' && c <= '3' && i > 3 ? names[c - '0'] : c;
        std::next_permutation(names.begin(), names.end());
    }
    return longer;
}

void require_same(const Transcript& expected, const Transcript& found) {
    if (found.text == expected.text) return;
    std::cerr << "expected:\n" << expected.text << "found:\n" << found.text;
    std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) return 0;
    const ReadOptions options = options_from(data[0]);
    const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
    require_same(transcribe(text, options, Route::Plain),
                 transcribe(text, options, Route::Plain, [&] { return 1 + size % 7; }));
    if (size % 8 != 0) return 0;  // The longer text is slow to read.
    const std::string longer = with_repeats(text);
    require_same(transcribe(longer, options, Route::Plain), transcribe(longer, options, Route::Simd));
    return 0;
}
