// Any text must read the same in one piece, cut into pieces, and on the batch path, and under --lines each
// line gets one answer. The first two bytes choose the options.
#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "tests/support/transcript.hpp"

namespace {

using namespace tilebase;
using namespace tilebase::detail;

ReadOptions options_from(unsigned bits, unsigned more) {
    ReadOptions options;
    options.spelling.shape =
        std::array<std::optional<Shape>, 4>{std::nullopt, Shape{2, 2}, Shape{2, 3}, Shape{4, 4}}[bits & 3];
    options.spelling.blank = std::array{"", "9", "-", "8"}[bits >> 2 & 3];
    options.spelling.pad_zero = (bits & 16) != 0;
    options.pairs = (bits & 32) != 0;
    options.column = std::array<std::optional<ColumnSpec>, 4>{
        std::nullopt, ColumnSpec{"board"}, ColumnSpec{"2", 2, 2}, ColumnSpec{"2-10", 2, 10}}[bits >> 6];
    options.lines = (more & 1) != 0;
    options.header = (more & 2) != 0;
    options.goal_given = (more & 4) != 0;
    options.graded = (more & 8) != 0;
    if (options.graded) options.answer_column = (more & 16) != 0 ? ColumnSpec{"1", 1, 1} : ColumnSpec{"id"};
    return options;
}

/// Repeats the second half, so that skeletons have records to take. Its digits up to 3 are renamed, which
/// keeps a board legal, and later one digit of each copy is any at all.
std::string with_repeats(std::string_view text) {
    const std::string_view tail = text.substr(text.find('\n', text.size() / 2) + 1);
    std::string longer(text);
    std::string names = "0123";
    for (std::size_t i = 0; i < 160 && tail.size() < 64; ++i) {
        for (std::size_t at = 0; at < tail.size(); ++at) {
            const char c = tail[at];
            const bool any = i > 70 && i % 2 == 0 && at == i / 2 % tail.size() && c >= '0' && c <= '9';
            longer += any                             ? static_cast<char>('0' + (i / 2 + text.size()) % 10)
                      : c >= '0' && c <= '3' && i > 3 ? names[c - '0']
                                                      : c;
        }
        std::next_permutation(names.begin(), names.end());
    }
    return longer;
}

void require_same(const Transcript& expected, const Transcript& found) {
    if (found == expected) return;
    std::cerr << "expected:\n" << expected << "found:\n" << found;
    std::abort();
}

std::size_t count_lines(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool last = i + 1 == text.size();
        count += last || text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n') ? 1 : 0;
    }
    return count;
}

/// The buffer takes off byte order marks, decodes, and refuses what is no text. Other input it leaves alone.
bool is_plain(std::string_view text) {
    return std::ranges::all_of(
        text, [](char c) { return (c >= ' ' && c <= '~') || c == '\n' || c == '\r' || c == '\t'; });
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size < 2) return 0;
    const ReadOptions options = options_from(data[0], data[1]);
    const std::string_view text(reinterpret_cast<const char*>(data) + 2, size - 2);
    const Transcript whole = read_directly(text, options);
    if (options.lines && !options.header && whole.puzzles.size() != count_lines(text)) std::abort();
    // Each cut starts a step over, so there are few.
    const Cuts cuts = [&] { return 1 + size / 3 + size % 5; };
    require_same(whole, read_directly(text, options, cuts));

    // The other routes are slow: one has a large buffer, and the other a long text.
    if (size % 32 == 1) {
        const Transcript buffered = transcribe(text, options, {cuts});
        if (!is_plain(text)) return 0;
        require_same(whole, buffered);
        // A pipe differs from a file in a large grid whose first row is a board, but never by its cuts.
        require_same(transcribe(text, options, {no_cut, true}), transcribe(text, options, {cuts, true}));
    }
    if (size % 32 == 0) {
        const std::string longer = with_repeats(text);
        require_same(read_directly(longer, options), read_directly(longer, options, no_cut, true));
    }
    return 0;
}
