// The batch path: after the reader has read one record, a kernel takes those that repeat its layout.
// The reader alone defines meaning and messages; whatever the kernel does not take goes back to it.
#pragma once

#include <vector>

#include "query/batch/rows.hpp"
#include "query/batch/sink.hpp"
#include "query/input/lines.hpp"

namespace tilebase::detail {

class Batch {
public:
    Batch(Sink& sink, int threads, bool simd) : sink_(sink), threads_(threads), simd_(simd) {}

    /// Call before the reader reads a record from `lines`,
    void mark(Lines& lines) {
        start_ = lines.buffer().view().data();
        fills_ = lines.buffer().fills();
        line_ = lines.number();
    }

    /// and after, once that record is answered. Answers and consumes its repeats, and returns their number.
    std::uint64_t follow(Lines& lines, const Record& record, const Lookup& lookup) {
        if (!record.repeatable || lines.buffer().fills() != fills_) return 0;
        if (pause_ == 0) return try_repeats(lines, record, lookup);
        --pause_;
        return 0;
    }

private:
    std::uint64_t try_repeats(Lines& lines, const Record& record, const Lookup& lookup);
    std::uint64_t take_records(Lines& lines, const Record& record, const Lookup& lookup);
    std::uint64_t take_rows(Lines& lines, const Record& record, const Lookup& lookup);
    bool choose_kernel(const std::optional<Layout>& layout, std::string_view ahead, const Lookup& lookup);
    std::size_t answer(std::string_view bytes, std::uint64_t line, std::uint64_t lines_each);

    Sink& sink_;
    int threads_;
    bool simd_;

    const char* start_ = nullptr;
    std::uint64_t fills_ = 0;
    std::uint64_t line_ = 0;

    std::unique_ptr<Kernel> kernel_;
    std::vector<Distance> answers_;
    TextBuffer text_;
    RowGatherer rows_;
    std::uint64_t clean_bytes_ = 0;  // Since the kernel last stopped before the end of the buffer.
    // Each try that fails doubles the records until the next, so files without a layout pay next to nothing.
    std::uint32_t pause_ = 0;
    std::uint32_t next_pause_ = 0;
};

}  // namespace tilebase::detail
