#pragma once

#include <vector>

#include "query/input/record.hpp"

namespace tilebase::detail {

/// Copies the board's field out of a table's rows, end to end, which gives a kernel records of one width.
class RowGatherer {
public:
    /// Many blocks for a kernel, and one more record, since it needs some bytes after its last block.
    static constexpr std::size_t most_rows = 513;

    /// The fields of up to `most` rows at the start of `text`, as far as the promise of `field` reaches.
    /// Good until the next call.
    std::string_view gather(std::string_view text, const Record::Field& field, std::size_t most);

    /// The bytes in the first `rows` of those rows.
    [[nodiscard]] std::size_t size_of(std::size_t rows) const { return rows == 0 ? 0 : ends_[rows - 1]; }

private:
    std::vector<char> fields_;
    std::vector<std::size_t> ends_;
};

}  // namespace tilebase::detail
