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

bool Batch::choose_kernel(Lines& lines, const Record& record, const Lookup& lookup) {
    const std::string_view ahead = lines.buffer().view();
    const auto layout = Layout::of({start_, ahead.data()}, record);
    if (!layout || ahead.size() < worthwhile_run * layout->size()) return false;
    for (std::size_t i = 0; i < worthwhile_run; ++i) {
        if (!layout->repeated_by(ahead.data() + i * layout->size())) return false;
    }
    if (!kernel_ || kernel_->layout() != *layout || kernel_->lookup().goal() != lookup.goal()) {
        kernel_ = make_kernel(*layout, lookup, simd_);
    }
    return true;
}

std::uint64_t Batch::try_layout(Lines& lines, const Record& record, const Lookup& lookup) {
    if (!choose_kernel(lines, record, lookup)) {
        pause_ = next_pause_;
        next_pause_ = std::min(2 * next_pause_ + 1, longest_pause);
        return 0;
    }
    next_pause_ = 0;
    const Layout& layout = kernel_->layout();
    const std::uint64_t lines_before = record.line - line_;
    const auto skip = [&](std::uint64_t count) {
        lines.skip_repeats(count * layout.size(), count * layout.line_ends());
        return count;
    };

    const std::string_view bytes = lines.buffer().view();
    const std::size_t whole_records = bytes.size() / layout.size();
    if (answers_.size() < whole_records) answers_.resize(whole_records);
    const std::size_t count = kernel_->run(bytes, answers_.data());
    text_.clear();
    sink_.render({*kernel_, bytes.data(), std::span(answers_).first(count), lines.number() + lines_before},
                 text_);
    sink_.write(text_.view());
    skip(count);

    clean_bytes_ = count == whole_records ? clean_bytes_ + bytes.size() : 0;
    const File* file = lines.buffer().plain_file();
    if (clean_bytes_ < long_run || threads_ == 1 || file == nullptr) return count;
    clean_bytes_ = 0;
    const std::uint64_t offset = file->skip(0) - lines.buffer().view().size();
    return count +
           skip(answer_slices(*file, offset, lines.number() + lines_before, *kernel_, threads_, sink_));
}

}  // namespace tilebase::detail
