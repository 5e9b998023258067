#include "query/solve/kernel.hpp"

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

std::unique_ptr<Kernel> make_kernel(const Layout& layout, const Lookup& lookup, bool simd) {
    auto kernel = simd ? avx2_kernel(layout, lookup) : nullptr;
    return kernel ? std::move(kernel) : std::make_unique<Kernel>(layout, lookup);
}

}  // namespace tilebase::detail
