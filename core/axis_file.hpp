// A file of axis tables, in format version 3; docs/table-format.md is the reference.
#pragma once

#include "core/axis.hpp"
#include "core/frame_store.hpp"

namespace tilebase::detail {

/// Threads may share it. Every fault is a TableError.
class AxisFile {
public:
    /// The file in pieces: its head, then each frame. There is an index and a histogram for each of
    /// `Axis::all_of(goal)`, and their tables lie end to end.
    static std::vector<std::string> encode(const Board& goal, std::span<const AxisIndex> indexes,
                                           std::span<const AxisHistogram> histograms, std::string_view tables,
                                           int threads);

    explicit AxisFile(const TableBytes& file);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const Board& goal() const { return goal_; }
    [[nodiscard]] const std::vector<AxisIndex>& indexes() const { return indexes_; }
    [[nodiscard]] AxisHistogram histogram(std::size_t table) const;
    [[nodiscard]] std::uint64_t file_size() const { return frames_.file_size(); }

    /// Reads and checks all of them, since one search touches thousands of places.
    [[nodiscard]] std::vector<AxisTable> tables(int threads) const;

    /// Throws, as a table that must be written again.
    [[noreturn]] void fail(std::string_view cause) const;

private:
    std::string name_;
    std::string head_;
    Board goal_;
    std::vector<AxisIndex> indexes_;
    FrameStore frames_;
};

}  // namespace tilebase::detail
