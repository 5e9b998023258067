// What every format version starts with, and ends its head with.
#pragma once

#include "core/board.hpp"
#include "core/frame_store.hpp"

namespace tilebase::detail {

/// Do the bytes start as a table of any version does?
bool starts_as_table(std::string_view bytes);

struct Lead {
    enum class Kind : std::uint8_t { Exact, Patterns };

    /// From version 3 on it names the metric and the kind.
    static constexpr std::size_t size_for(Metric metric) { return metric == Metric::Single ? 20 : 24; }

    /// Throws TableError unless the file is a table of a known version.
    static Lead of(const TableBytes& file);
    [[nodiscard]] std::string encode() const;

    [[nodiscard]] std::size_t size() const { return size_for(metric); }

    Metric metric;
    Kind kind;
    Shape shape;
    std::size_t head_size;  ///< Of the whole skippable frame.
};

/// The head, if it has a size from `least` to `most` and its last bytes are the hash of the others.
std::string read_head(const TableBytes& file, std::size_t least, std::size_t most);

/// The goal that follows the lead.
Board goal_in(const TableBytes& file, std::string_view head);

[[noreturn]] void fail_in_head(const TableBytes& file, std::string_view cause = "the header is damaged");

}  // namespace tilebase::detail
