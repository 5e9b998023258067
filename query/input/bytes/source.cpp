#include "query/input/bytes/source.hpp"

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/stringbuffer.h>
#include <utf8.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "platform/text.hpp"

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

/// Takes the whole characters off `bytes`, and returns them as UTF-8.
template <class Encoding>
std::string decode(std::string& bytes, bool ended) {
    constexpr std::size_t unit = sizeof(typename Encoding::Ch);
    const std::size_t size = bytes.size();
    bytes.append(3 * unit, '\0');  // The stream reads one unit ahead.
    rapidjson::MemoryStream raw(bytes.data(), bytes.size());
    rapidjson::EncodedInputStream<Encoding, rapidjson::MemoryStream> units(raw);
    rapidjson::StringBuffer text;
    std::size_t done = raw.Tell() - unit;
    while (done < size) {
        unsigned code = 0;
        const bool valid = Encoding::Decode(units, &code);
        const std::size_t end = raw.Tell() - unit;
        if (end > size && !ended) break;
        rapidjson::UTF8<>::Encode(text, valid && end <= size ? code : 0xFFFD);
        done = end;
    }
    bytes.resize(size);
    bytes.erase(0, done);
    return {text.GetString(), text.GetSize()};
}

}  // namespace

std::size_t FileSource::read(std::span<char> into) {
    const std::size_t got = file_.read(into);
    if (got == 0 && size_ && file_.size() < size_) {
        throw FileError(file_.name(), "the file shrank while it was being read");
    }
    return got;
}

void Buffer::refill(Cursor& cursor) {
    std::string_view text = cursor.rest();
    const std::uint64_t offset = cursor.offset();
    // A step that starved starts over, so its text at least doubles while more is ready.
    const std::size_t enough = std::min(2 * text.size(), std::max(text.size(), record_limit));
    do {
        if (text.size() > left_over_room) throw std::logic_error("the reader looked too far ahead");
        char* const boundary = pages_.data() + left_over_room;
        if (!text.empty()) std::memmove(boundary - text.size(), text.data(), text.size());
        const std::string_view more =
            started_ ? read_text({boundary, read_size}) : read_start({boundary, read_size});
        text = text.empty() ? more : std::string_view(boundary - text.size(), text.size() + more.size());
        if (text.size() == more.size() && after_cr_ && text.starts_with('\n')) text.remove_prefix(1);
        if (!more.empty()) after_cr_ = more.back() == '\r';
        chunk_ = {.bytes = text, .ended = ended_, .idle = !ended_ && !source_.ready(), .offset = offset};
    } while (!chunk_.ended && !chunk_.idle && text.size() < enough);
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
    started_ = true;
    std::string_view text;
    while (!ended_ && text.size() < sniff_size && (find_line_end(text) == text.size() || source_.ready())) {
        text = {into.data(), text.size() + read_bytes(into.subspan(text.size(), read_size / 2))};
    }
    const std::string lead = std::string(text.substr(0, 4)) + "    ";
    rapidjson::MemoryStream raw(lead.data(), lead.size());
    const rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> marked(raw);
    encoding_ = marked.GetType();
    if (encoding_ != rapidjson::kUTF8) {
        undecoded_ = text;
        text = read_text(into);
    } else if (marked.HasBOM()) {
        text.remove_prefix(3);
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
    if (undecoded_.size() < 4) undecoded_.append(into.data(), read_bytes(into.first(into.size() / 2)));
    constexpr std::array decoders{decode<rapidjson::UTF16LE<char16_t>>, decode<rapidjson::UTF16BE<char16_t>>,
                                  decode<rapidjson::UTF32LE<>>, decode<rapidjson::UTF32BE<>>};
    const std::string text = decoders[encoding_ - rapidjson::kUTF16LE](undecoded_, ended_);
    return {into.data(), text.copy(into.data(), into.size())};
}

}  // namespace tilebase::detail
