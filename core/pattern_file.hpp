// A file of pattern tables, format version 2; docs/table-format.md is the reference.
#pragma once

#include "core/frame_store.hpp"
#include "core/pattern.hpp"

namespace tilebase::detail {

/// Threads may share it. Every fault is a TableError.
class PatternFile {
public:
    /// The file in pieces: its head, then each frame.
    static std::vector<std::string> encode(const Patterns& patterns,
                                           std::span<const PatternHistogram> histograms,
                                           std::string_view bits, int threads);

    explicit PatternFile(const TableBytes& file);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const Patterns& patterns() const { return patterns_; }
    [[nodiscard]] PatternHistogram histogram(std::size_t pattern) const;
    [[nodiscard]] std::uint64_t file_size() const { return frames_.file_size(); }

    /// Reads and checks all of them, since one search touches thousands of places.
    [[nodiscard]] std::span<const char> bits(int threads) const { return frames_.all(threads); }

    /// Throws, as a table that must be written again.
    [[noreturn]] void fail(std::string_view cause) const;

private:
    std::string name_;
    std::string head_;
    Patterns patterns_;
    FrameStore frames_;
};

}  // namespace tilebase::detail
