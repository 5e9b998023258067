#pragma once

#include <memory>
#include <string_view>

#include "core/os/processor.hpp"
#include "query/lookup/layout.hpp"
#include "query/lookup/lookup.hpp"

namespace tilebase::detail {

/// A pure function from bytes to answers, for one layout and one goal. Threads may share it.
class Kernel {
public:
    Kernel(Layout layout, const Lookup& lookup) : layout_(std::move(layout)), lookup_(lookup) {}
    virtual ~Kernel() = default;

    [[nodiscard]] const Layout& layout() const { return layout_; }
    [[nodiscard]] const Lookup& lookup() const { return lookup_; }

    /// Answers the legal boards that repeat the layout, stops at anything else, and returns their number.
    /// `answers` has room for every whole record in `bytes`.
    /// This portable version defines the meaning of the others.
    virtual std::size_t run(std::string_view bytes, Distance* answers) const;

private:
    Layout layout_;
    Lookup lookup_;
};

/// The vectors that fast paths use: the processor's widest, unless `TILEBASE_SIMD` is `128` or `off`.
Simd allowed_simd();

/// The processor must have those vectors.
std::unique_ptr<Kernel> make_kernel(const Layout& layout, const Lookup& lookup, Simd simd);

}  // namespace tilebase::detail
