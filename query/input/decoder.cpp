#include "query/input/decoder.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/text.hpp"

namespace tilebase::detail {
namespace {

using namespace std::string_view_literals;

/// The kind of a file is told from its first line, or this much of it: a pipe may have no more to give yet.
constexpr std::size_t sniff_size = 512;

struct Signature {
    std::string_view bytes;
    std::string_view name;
};

constexpr std::array signatures{
    Signature{"PK\x03\x04"sv, "a zip archive or a workbook; unpack it, or save it as CSV"},
    Signature{"\xD0\xCF\x11\xE0"sv, "an Excel or Word file; save it as CSV or text"},
    Signature{"\x1F\x8B"sv, "a gzip file; pipe it in with `gzip -dc`"},
    Signature{"\x28\xB5\x2F\xFD"sv, "a zstd file; pipe it in with `zstd -dc`"},
    Signature{"\x50\x2A\x4D\x18"sv, "a zstd file, perhaps a table; pass a table with --table"},
    Signature{"\xFD\x37\x7A\x58\x5A"sv, "an xz file; pipe it in with `xz -dc`"},
    Signature{"BZh91AY"sv, "a bzip2 file; pipe it in with `bzip2 -dc`"},
    Signature{"%PDF-"sv, "a binary PDF file; save it as text"},
    Signature{"\x89PNG"sv, "a binary PNG image"},
    Signature{"\xFF\xFE\0\0"sv, "UTF-32; save it as UTF-8"},
    Signature{"\0\0\xFE\xFF"sv, "UTF-32; save it as UTF-8"},
};

void refuse_binary(std::string_view start) {
    for (const auto& [bytes, name] : signatures) {
        if (start.starts_with(bytes)) throw NotText(concat("this is ", name));
    }
    if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return;
    // One stray byte is only a bad line, which costs no other answer.
    const auto control = [](char c) { return is_ascii(c) && c < ' ' && !contains("\t\f\v\x1A\x1B", c); };
    if (std::ranges::count_if(start.substr(0, start.find_first_of("\r\n")), control) >= 2) {
        throw NotText("this is a binary file, or UTF-16 without a byte order mark; save it as UTF-8");
    }
}

char* write_utf8(char* out, char32_t code) {
    const int extra = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr std::array<char32_t, 4> lead{0, 0xC0, 0xE0, 0xF0};
    *out++ = static_cast<char>(lead[extra] | code >> (6 * extra));
    for (int i = extra - 1; i >= 0; --i) *out++ = static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
    return out;
}

}  // namespace

std::size_t Decoder::read(std::span<char> into) {
    if (encoding_ == Encoding::Unknown) {
        if (const std::size_t size = read_start(into)) return size;
    }
    return encoding_ == Encoding::Bytes ? read_source(into) : read_utf16(into);
}

std::size_t Decoder::read_source(std::span<char> into) {
    const std::size_t got = ended_ ? 0 : source_.read(into);
    ended_ = got == 0;
    return got;
}

/// Settles the encoding. Returns the bytes in `into` that are text already.
std::size_t Decoder::read_start(std::span<char> into) {
    std::string_view start;
    while (!ended_ && start.size() < sniff_size && start.find_first_of("\r\n") == std::string_view::npos) {
        start = {into.data(), start.size() + read_source(into.subspan(start.size()))};
    }
    refuse_binary(start.substr(0, sniff_size));
    encoding_ = start.starts_with("\xFF\xFE")   ? Encoding::Utf16Little
                : start.starts_with("\xFE\xFF") ? Encoding::Utf16Big
                                                : Encoding::Bytes;
    if (encoding_ != Encoding::Bytes) {
        undecoded_ = start.substr(2);
        return 0;
    }
    if (start.starts_with("\xEF\xBB\xBF")) {
        start.remove_prefix(3);
        std::memmove(into.data(), start.data(), start.size());
    }
    return start.size();
}

std::size_t Decoder::read_utf16(std::span<char> into) {
    constexpr char32_t replacement = 0xFFFD;
    const std::size_t high = encoding_ == Encoding::Utf16Big ? 0 : 1;
    const auto unit = [&](std::size_t at) {
        const auto byte = [&](std::size_t i) {
            return char32_t{static_cast<unsigned char>(undecoded_[at + i])};
        };
        return static_cast<char32_t>(byte(high) << 8 | byte(1 - high));
    };
    for (;;) {
        char* out = into.data();
        std::size_t at = 0;
        for (; at + 2 <= undecoded_.size() && out + 4 <= into.data() + into.size(); at += 2) {
            char32_t code = unit(at);
            if (code >> 10 == 0x36) {  // The first half of a surrogate pair.
                if (at + 4 > undecoded_.size()) break;
                if (unit(at + 2) >> 10 == 0x37) {
                    code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at += 2) & 0x3FF);
                }
            }
            out = write_utf8(out, code >> 11 == 0x1B ? replacement : code);
        }
        undecoded_.erase(0, at);
        if (out != into.data()) return out - into.data();

        undecoded_.append(into.data(), read_source(into));
        if (!ended_) continue;
        if (undecoded_.empty()) return 0;
        undecoded_.clear();
        return write_utf8(out, replacement) - into.data();
    }
}

}  // namespace tilebase::detail
