#include "query/batch/answer_text.hpp"

#include <cstring>

namespace tilebase::detail {
namespace {

/// Copied as one word, whatever its size.
struct AnswerText {
    std::array<char, 3> bytes;
    std::uint8_t size;
};
static_assert(sizeof(AnswerText) == answer_text_size);

/// By the distance's byte.
constexpr auto texts = [] {
    std::array<AnswerText, 256> table{};
    const auto digit = [](int value) { return static_cast<char>('0' + value); };
    for (int d = 0; d < depth_limit; ++d) {
        table[d] =
            d < 10 ? AnswerText{{digit(d), '\n'}, 2} : AnswerText{{digit(d / 10), digit(d % 10), '\n'}, 3};
    }
    table[static_cast<std::uint8_t>(Distance::Unsolvable)] = {{'-', '1', '\n'}, 3};
    return table;
}();

}  // namespace

char* write_answer(char* out, Distance distance) {
    const AnswerText& text = texts[static_cast<std::uint8_t>(distance)];
    std::memcpy(out, &text, sizeof text);
    return out + text.size;
}

char* write_answers(char* out, std::span<const Distance> distances) {
    for (const Distance distance : distances) out = write_answer(out, distance);
    return out;
}

}  // namespace tilebase::detail
