#pragma once

#include <memory>

#include "bindings/python/convert.hpp"

namespace tilebase::python {

/// Many boards: an array of numbers, which is read where it lies, or a list of anything that is a board.
/// Only making and destroying it needs the GIL.
class Rows {
public:
    /// `noun` names one of them in messages. An array must be numpy's, in the machine's byte order.
    Rows(nb::handle rows, std::string noun, std::optional<std::string> blank);

    [[nodiscard]] std::size_t size() const { return array_ ? array_->shape[0] : listed_.size(); }

    /// Calls `use` with a row. A BoardError from either names the row.
    template <class Use>
    auto with(std::size_t row, const Use& use) const {  // NOLINT(*-nodiscard): it may only check.
        return naming(row, [&] { return use(array_ ? read(row) : listed_[row]); });
    }

    /// In an array, all rows have one shape.
    [[nodiscard]] bool is_array() const { return array_ != nullptr; }
    /// The cells of an array's rows of this shape, end to end, in place or in `room`.
    /// A value that no tile has becomes 255.
    std::span<const Tile> tiles(std::size_t first, std::size_t count, Shape shape,
                                std::vector<Tile>& room) const;

private:
    struct Release {
        void operator()(Py_buffer* buffer) const;
    };

    template <class Work>
    [[nodiscard]] auto naming(std::size_t row, const Work& work) const -> decltype(work()) {
        try {
            return work();
        } catch (const BoardError& error) {
            throw BoardError(noun_ + " " + std::to_string(row) + ": " + error.what());
        }
    }
    template <class Visit>
    void with_type(const Visit& visit) const;
    [[nodiscard]] Given read(std::size_t row) const;

    std::string noun_;
    std::optional<std::string> blank_;
    std::vector<Given> listed_;
    std::unique_ptr<Py_buffer, Release> array_;
    char kind_ = 0;  // numpy's letter.
    // Within a board. One that is flat has one row.
    Py_ssize_t rows_ = 1, row_stride_ = 0, columns_ = 0, column_stride_ = 0;
};

}  // namespace tilebase::python
