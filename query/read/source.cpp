#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <utf8.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "core/table_file.hpp"
#include "core/text.hpp"
#include "query/read/pipeline.hpp"

namespace tilebase::detail {
namespace {

/// The kind of a file is told from this much of it, or from its first line if no more has arrived.
constexpr std::size_t sniff_size = 512;

/// One stray byte is only a bad line, which costs no other answer.
bool is_binary(std::string_view start) {
    const auto controls = [](std::string_view text) {
        return std::ranges::count_if(
            text, [](char c) { return is_ascii(c) && c < ' ' && !contains("\t\n\r\f\v\x1A\x1B", c); });
    };
    return controls(start.substr(0, find_line_end(start))) >= 2 ||
           (controls(start) >= 8 && !utf8::is_valid(start.begin(), start.end()));
}

/// Takes the whole characters off `bytes`, and adds them to `text` as UTF-8. False at one that is not valid.
template <class Unit>
bool decode(std::string& bytes, bool big_endian, std::string& text) {
    std::vector<Unit> units(bytes.size() / sizeof(Unit));
    for (std::size_t i = 0; i < units.size() * sizeof(Unit); ++i) {
        Unit& unit = units[i / sizeof(Unit)];
        unit = static_cast<Unit>(unit << 8 |
                                 static_cast<unsigned char>(bytes[big_endian ? i : i ^ (sizeof(Unit) - 1)]));
    }
    const bool ends_in_half_a_pair = !units.empty() && units.back() >> 10 == 0xD800 >> 10;
    if (ends_in_half_a_pair) units.pop_back();
    bytes.erase(0, units.size() * sizeof(Unit));
    try {
        sizeof(Unit) == 2 ? utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text))
                          : utf8::utf32to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utf8::exception&) {
        return false;
    }
    return true;
}

bool is_utf16(int encoding) { return encoding == rapidjson::kUTF16LE || encoding == rapidjson::kUTF16BE; }

}  // namespace

std::size_t FileSource::read(std::span<char> into) {
    const std::size_t got = file_.read(into);
    if (got == 0 && size_ && file_.size() < size_) {
        throw FileError(file_.name(), "the file shrank while it was being read");
    }
    return got;
}

/// Moves it to end at the boundary.
std::string_view Buffer::keep(std::string_view left_over) {
    const std::size_t size = left_over.size();
    // A survey takes steps that start within one limit, and see lines that start within the next.
    const std::size_t farthest = 2 * record_limit + chunk_.limit + 2 * read_size;
    if (size > farthest) throw std::logic_error("the reader looked too far ahead");
    std::optional<Pages> old;
    if (size > room_) {
        room_ = std::bit_ceil(size);
        old = std::exchange(pages_, Pages(2 * room_ + read_size));
    }
    if (size > 0) std::memmove(pages_.data() + room_ - size, left_over.data(), size);
    return {pages_.data() + room_ - size, size};
}

void Buffer::refill(Cursor& cursor) {
    if (undecodable_) {
        throw NotText(formatted("the text starts as UTF-{}, but does not decode as that; save it as UTF-8",
                                is_utf16(encoding_) ? 16 : 32));
    }
    chunk_.offset = cursor.offset();
    chunk_.starved = false;
    std::string_view text = keep(cursor.rest());
    // A step that starved starts over, so its text at least doubles while more is ready.
    const std::size_t enough = std::min(2 * text.size(), std::max(text.size(), chunk_.limit));
    // For the same reason, it waits for more about as long as that step would take: a millisecond for 8 KiB.
    const auto patience = static_cast<int>(std::min(text.size(), record_limit) >> 13);
    for (bool more_is_due = true; more_is_due;) {
        const std::span into(pages_.data() + (text.data() - pages_.data()) + text.size(), read_size);
        const std::string_view more = started_ ? read_text(into) : read_start(into);
        text = text.empty() ? more : std::string_view(text.data(), text.size() + more.size());
        if (text.size() == more.size() && after_cr_ && text.starts_with('\n')) text.remove_prefix(1);
        if (!more.empty()) after_cr_ = more.back() == '\r';
        chunk_.bytes = text;
        chunk_.ended = ended_ && !undecodable_;
        chunk_.idle = !ended_ && !source_.ready(patience);
        const bool in_long_line = text.size() > record_limit && find_line_end(more) == more.size();
        more_is_due = !ended_ && !undecodable_ && (!chunk_.idle || in_long_line) && text.size() < enough;
    }
    cursor.at = 0;
}

void Buffer::skip(Cursor& cursor, std::uint64_t size) {
    const std::size_t here = std::min<std::uint64_t>(size, cursor.rest().size());
    static_cast<void>(source_.regular_file()->skip(size - here));
    after_cr_ = after_cr_ && size == here;
    cursor.at += here;
}

std::size_t Buffer::read_bytes(std::span<char> into) {
    const std::size_t got = ended_ ? 0 : source_.read(into);
    ended_ = got == 0;
    return got;
}

std::string_view Buffer::read_start(std::span<char> into) {
    std::string_view text;
    while (!ended_ && text.size() < sniff_size && (find_line_end(text) == text.size() || source_.ready(0))) {
        text = {into.data(), text.size() + read_bytes(into.subspan(text.size(), read_size / 2))};
    }
    const std::string lead = std::string(text.substr(0, 4)) + "    ";
    rapidjson::MemoryStream raw(lead.data(), lead.size());
    const rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> marked(raw);
    encoding_ = marked.GetType();
    if (encoding_ != rapidjson::kUTF8) {
        undecoded_ = text;
        text = read_text(into);
    }
    started_ = true;
    if (marked.HasBOM() && !text.empty()) text.remove_prefix(3);
    if (starts_as_table(text)) {
        throw NotText("this is a table, and holds no puzzles; to use it, pass --table");
    }
    if (is_binary(text.substr(0, sniff_size))) {
        throw NotText(
            "this is no text; save a workbook as CSV, unpack a zip, and pipe in a compressed file, as with "
            "`gzip -dc`");
    }
    return text;
}

std::string_view Buffer::read_text(std::span<char> into) {
    if (encoding_ == rapidjson::kUTF8) return {into.data(), read_bytes(into)};
    // Two bytes become at most three, so there is room for the text of 5/8 as many.
    if (started_) undecoded_.append(into.data(), read_bytes(into.first(into.size() / 2)));
    const bool big_endian = encoding_ == rapidjson::kUTF16BE || encoding_ == rapidjson::kUTF32BE;
    const auto decoder = is_utf16(encoding_) ? decode<char16_t> : decode<char32_t>;
    std::string text;
    const bool valid = decoder(undecoded_, big_endian, text);
    undecodable_ = !valid || (ended_ && !undecoded_.empty());
    return {into.data(), text.copy(into.data(), into.size())};
}

std::optional<std::string> read_whole(Source& source, std::size_t limit) {
    Buffer buffer(source);
    std::string text;
    for (Cursor cursor = buffer.cursor(); !cursor.chunk->ended; cursor.at = cursor.chunk->bytes.size()) {
        buffer.refill(cursor);
        if (text.size() + cursor.rest().size() > limit) return std::nullopt;
        text += cursor.rest();
    }
    return text;
}

}  // namespace tilebase::detail
