#include "query/batch/batch.hpp"

#include "query/batch/slices.hpp"

namespace tilebase::detail {
namespace {

/// A kernel is made only where this many records in a row repeat its layout.
constexpr std::size_t worthwhile_run = 8;
constexpr std::uint32_t longest_pause = 255;
/// Threads start only after this many clean bytes: what they read past a fault is wasted.
constexpr std::uint64_t long_run = std::uint64_t{1} << 20;

}  // namespace

std::uint64_t Batch::try_repeats(Lines& lines, const Record& record, const Lookup& lookup) {
    std::uint64_t count = take_records(lines, record, lookup);
    if (count == 0) count = take_rows(lines, record, lookup);
    if (count < worthwhile_run) {
        pause_ = next_pause_;
        next_pause_ = std::min(2 * next_pause_ + 1, longest_pause);
    } else {
        next_pause_ = 0;
    }
    return count;
}

/// Records of one fixed width.
std::uint64_t Batch::take_records(Lines& lines, const Record& record, const Lookup& lookup) {
    const std::string_view ahead = lines.buffer().view();
    if (!choose_kernel(Layout::of({start_, ahead.data()}, record), ahead, lookup)) return 0;
    const Layout& layout = kernel_->layout();
    const std::uint64_t lines_before = record.line - line_;
    const auto skip = [&](std::uint64_t count) {
        lines.skip(count * layout.size(), count * layout.line_ends());
        return count;
    };
    const std::uint64_t count = skip(answer(ahead, lines.number() + lines_before, layout.line_ends()));

    clean_bytes_ = count == ahead.size() / layout.size() ? clean_bytes_ + ahead.size() : 0;
    const File* file = lines.buffer().plain_file();
    if (clean_bytes_ < long_run || threads_ == 1 || file == nullptr) return count;
    clean_bytes_ = 0;
    const std::uint64_t offset = file->skip(0) - lines.buffer().view().size();
    return count +
           skip(answer_slices(*file, offset, lines.number() + lines_before, *kernel_, threads_, sink_));
}

/// A table's rows, in which only the board's field has a fixed width.
std::uint64_t Batch::take_rows(Lines& lines, const Record& record, const Lookup& lookup) {
    if (!record.field) return 0;
    const auto layout = Layout::of(record.field->text, record);
    if (!layout) return 0;  // Before gathering, which takes room for many fields of this width.
    const auto gather = [&](std::size_t most) {
        return rows_.gather(lines.buffer().view(), *record.field, most);
    };
    if (!choose_kernel(layout, gather(worthwhile_run), lookup)) return 0;
    for (std::uint64_t total = 0;;) {
        const std::size_t count = answer(gather(RowGatherer::most_rows), lines.number(), 1);
        lines.skip(rows_.size_of(count), count);
        total += count;
        if (count < RowGatherer::most_rows) return total;
    }
}

bool Batch::choose_kernel(const std::optional<Layout>& layout, std::string_view ahead, const Lookup& lookup) {
    if (!layout || ahead.size() < worthwhile_run * layout->size()) return false;
    for (std::size_t i = 0; i < worthwhile_run; ++i) {
        if (!layout->repeated_by(ahead.data() + i * layout->size())) return false;
    }
    if (!kernel_ || kernel_->layout() != *layout || kernel_->lookup().goal() != lookup.goal()) {
        kernel_ = make_kernel(*layout, lookup, simd_);
    }
    return true;
}

std::size_t Batch::answer(std::string_view bytes, std::uint64_t line, std::uint64_t lines_each) {
    answers_.resize(std::max(answers_.size(), bytes.size() / kernel_->layout().size()));
    const std::size_t count = kernel_->run(bytes, answers_.data());
    text_.clear();
    sink_.render({*kernel_, bytes.data(), std::span(answers_).first(count), line, lines_each}, text_);
    sink_.write(text_.view());
    return count;
}

}  // namespace tilebase::detail
