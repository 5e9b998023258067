// Unsigned little-endian numbers in a table's head.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tilebase::detail {

template <class Number>
void put(std::string& bytes, Number value) {
    for (std::size_t i = 0; i < sizeof value; ++i) {
        bytes += static_cast<char>(std::uint64_t{value} >> (8 * i));
    }
}

template <class Number>
Number get(std::string_view bytes, std::size_t at) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < sizeof(Number); ++i) {
        value |= std::uint64_t{static_cast<unsigned char>(bytes[at + i])} << (8 * i);
    }
    return static_cast<Number>(value);
}

}  // namespace tilebase::detail
