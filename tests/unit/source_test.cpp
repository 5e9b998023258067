#include <gtest/gtest.h>

#include "query/read/pipeline.hpp"

namespace tilebase::detail {
namespace {

class DrippingSource final : public Source {
public:
    DrippingSource(std::string_view bytes, std::size_t drop) : bytes_(bytes), drop_(drop) {}

    std::size_t read(std::span<char> into) override {
        const std::size_t got = bytes_.copy(into.data(), std::min(into.size(), drop_));
        bytes_.remove_prefix(got);
        return got;
    }
    [[nodiscard]] bool ready(int /*milliseconds*/) const override { return false; }

private:
    std::string_view bytes_;
    std::size_t drop_;
};

/// Holds that a file of these units reads as `text`, in both byte orders and with reads of every size.
/// A refusal reads as `!`.
template <class Unit>
void expect_decoded(const std::basic_string<Unit>& units, const std::string& text,
                    std::string_view tail = "") {
    for (const bool big_endian : {false, true}) {
        std::string bytes;
        for (const char32_t unit : Unit{0xFEFF} + (Unit{'#'} + (Unit{'\n'} + units))) {
            for (std::size_t i = 0; i < sizeof(Unit); ++i) {
                bytes += static_cast<char>(unit >> 8 * (big_endian ? sizeof(Unit) - 1 - i : i));
            }
        }
        bytes += tail;
        for (std::size_t drop = 1; drop <= bytes.size(); ++drop) {
            DrippingSource source(bytes, drop);
            Buffer buffer(source);
            std::string read;
            try {
                for (Cursor cursor = buffer.cursor(); !cursor.chunk->ended;
                     cursor.at += cursor.rest().size()) {
                    buffer.refill(cursor);
                    read += cursor.rest();
                }
            } catch (const NotText&) {
                read += '!';
            }
            ASSERT_EQ(read, "#\n" + text) << drop << " bytes a read, big-endian: " << big_endian;
        }
    }
}

TEST(Source, ACharacterOfTwoUnitsMayBeCutAnywhere) {
    expect_decoded<char16_t>(u"a\U0001F9E9\n\U0001F9E9", "a\U0001F9E9\n\U0001F9E9");
    expect_decoded<char32_t>(U"a\U0001F9E9", "a\U0001F9E9");
}

TEST(Source, TextThatDoesNotDecodeIsRefusedWhereItFails) {
    expect_decoded<char16_t>({'a', 0xD83E, '\n', 'b'}, "a!");
    expect_decoded<char16_t>({'a', 0xDDE9, 'b'}, "a!");
    expect_decoded<char16_t>({'a', 0xD83E}, "a!");
    expect_decoded<char16_t>(u"a", "a!", "1");
    expect_decoded<char32_t>({'a', 0x110000, 'b'}, "a!");
}

TEST(Source, OnlyTheFirstByteOrderMarkIsDropped) { expect_decoded<char16_t>(u"a\uFEFFb", "a\uFEFFb"); }

}  // namespace
}  // namespace tilebase::detail
