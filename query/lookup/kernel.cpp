#include "query/lookup/kernel.hpp"

#include <charconv>
#include <cstring>

#include "core/os/environment.hpp"
#include "core/text.hpp"
#include "query/lookup/kernel_vectors.hpp"

namespace tilebase::detail {

std::size_t Kernel::run(std::string_view bytes, Distance* answers) const {
    const std::size_t records = bytes.size() / layout_.size();
    for (std::size_t count = 0; count < records; ++count) {
        const char* record = bytes.data() + count * layout_.size();
        const Tiles tiles = layout_.tiles(record);
        if (!layout_.repeated_by(record) || !is_legal(tiles, layout_.shape.cells())) return count;
        answers[count] = lookup_.distance(Board::unchecked(layout_.shape, tiles));
    }
    return records;
}

namespace {

class VectorKernel final : public Kernel {
public:
    VectorKernel(const Layout& layout, const Lookup& lookup, Simd simd)
        : Kernel(layout, lookup),
          simd_(simd),
          plan_{.cells = layout.shape.cells(),
                .record_size = layout.size(),
                .zero = layout.zero,
                .blank = layout.blank,
                .distances = lookup.all().data()} {
        if (layout.pattern.find_first_not_of('\0') != std::string::npos) {
            for (int i = 0; i < 32; ++i) patterns_ += layout.pattern;
            plan_.patterns = patterns_.data();
        }
        std::vector<std::pair<std::size_t, int>> by_place;
        for (int i = 0; i < plan_.cells; ++i) {
            plan_.names[i] = static_cast<std::int8_t>(lookup.reduction().name(i));
            plan_.bits[i] = static_cast<std::int8_t>(i == 0 ? 0 : 1 << (i - 1));
            plan_.odd[i] = static_cast<std::int8_t>(lookup.ranking().odd_at(i));
            by_place.emplace_back(layout.places[lookup.reduction().source(i)], i);
        }
        std::ranges::sort(by_place);
        for (const auto& [place, table_cell] : by_place) add_to_window(place, table_cell);
    }

    std::size_t run(std::string_view bytes, Distance* answers) const override {
        const std::size_t count = with_vector_size(simd_, [&](auto size) {
            return look_up_blocks<size()>(plan_, bytes.data(), bytes.size(), answers);
        });
        return count + Kernel::run(bytes.substr(count * layout().size()), answers + count);
    }

private:
    void add_to_window(std::size_t place, int table_cell) {
        if (plan_.window_count == 0 || place >= plan_.windows[plan_.window_count - 1].offset + 16) {
            VectorPlan::Window& fresh = plan_.windows[plan_.window_count++];
            fresh.offset = place;
            for (auto& order : fresh.order) std::ranges::fill(order, -1);
        }
        VectorPlan::Window& window = plan_.windows[plan_.window_count - 1];
        for (int i = 0; i < 8; ++i) {
            window.order[i][table_cell < 8 ? table_cell : 8 + i] =
                static_cast<std::int8_t>(place - window.offset);
        }
    }

    Simd simd_;
    std::string patterns_;
    VectorPlan plan_;
};

}  // namespace

Simd allowed_simd() {
    const std::string wish = lowercase(environment("TILEBASE_SIMD"));
    return std::min(widest_simd(), wish == "off" ? Simd::Off : wish == "128" ? Simd::Narrow : Simd::Wide);
}

std::unique_ptr<Kernel> make_kernel(const Layout& layout, const Lookup& lookup, Simd simd) {
    if (simd == Simd::Off) return std::make_unique<Kernel>(layout, lookup);
    return std::make_unique<VectorKernel>(layout, lookup, simd);
}

namespace {

/// Copied as one word, whatever its size.
struct DistanceText {
    std::array<char, 3> bytes;
    std::uint8_t size;
};
static_assert(sizeof(DistanceText) == distance_text_size);

/// By the distance plus 1, for those of up to two characters.
constexpr auto texts = [] {
    std::array<DistanceText, 101> table{{{{'-', '1', '\n'}, 3}}};
    const auto digit = [](int value) { return static_cast<char>('0' + value); };
    for (int d = 0; d < 100; ++d) {
        table[d + 1] = d < 10 ? DistanceText{{digit(d), '\n'}, 2}
                              : DistanceText{{digit(d / 10), digit(d % 10), '\n'}, 3};
    }
    return table;
}();

}  // namespace

char* write_distance(char* out, Distance distance) {
    if (distance >= 100) return std::copy_n("\n", 1, std::to_chars(out, out + 3, distance).ptr);
    const DistanceText& text = texts[distance + 1];
    std::memcpy(out, &text, sizeof text);
    return out + text.size;
}

char* write_distances(char* out, std::span<const Distance> distances, Simd simd) {
    if (simd != Simd::Off) {
        return with_vector_size(simd, [&](auto size) {
            return write_distance_blocks<size()>(out, distances.data(), distances.size());
        });
    }
    for (const Distance distance : distances) out = write_distance(out, distance);
    return out;
}

}  // namespace tilebase::detail
