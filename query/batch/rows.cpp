#include "query/batch/rows.hpp"

#include <cstring>

#include "query/input/buffer.hpp"

namespace tilebase::detail {
namespace {

constexpr std::array<bool, 256> byte_set(std::string_view bytes) {
    std::array<bool, 256> set{};
    for (const unsigned char byte : bytes) set[byte] = true;
    return set;
}

constexpr auto stops_before_field = byte_set("\r\n\"[(#");
constexpr auto stops_after_field = byte_set("\r\n\"");

}  // namespace

std::string_view RowGatherer::gather(std::string_view text, const Record::Field& field, std::size_t most) {
    // Whole lines only, so that every scan meets a line end before the end of the text.
    text = text.substr(0, text.substr(0, record_limit).rfind('\n') + 1);
    const std::size_t size = field.text.size();
    const char delimiter = field.delimiter;
    fields_.resize(most_rows * size);
    ends_.resize(most_rows);

    const char* at = text.data();
    const char* const end = at + text.size();
    std::size_t rows = 0;
    for (; rows < most && at != end; ++rows) {
        std::size_t before = field.column;
        for (; before > 0 && !stops_before_field[static_cast<unsigned char>(*at)]; ++at) {
            if (*at == delimiter) --before;
        }
        if (before > 0 || static_cast<std::size_t>(end - at) <= size) break;
        std::memcpy(&fields_[rows * size], at, size);
        at += size;
        if (*at == delimiter) {
            while (!stops_after_field[static_cast<unsigned char>(*at)]) ++at;
        }
        if (*at == '\r') ++at;
        if (*at++ != '\n') break;
        ends_[rows] = at - text.data();
    }
    return {fields_.data(), rows * size};
}

}  // namespace tilebase::detail
