#include "query/input/reader.hpp"

#include "core/text.hpp"
#include "query/input/header.hpp"
#include "query/input/json_reader.hpp"
#include "query/input/pairs.hpp"
#include "query/input/table_reader.hpp"
#include "query/input/text_reader.hpp"

namespace tilebase::detail {
namespace {

class ListReader final : public Reader {
public:
    ListReader(std::span<const std::string> boards, const Spelling& spelling)
        : boards_(boards), spelling_(spelling) {}

    bool next(Record& record) override {
        if (done_ == boards_.size()) return false;
        record.start(done_ + 1);
        record.set_board(read_cells(boards_[done_++], spelling_), spelling_);
        return true;
    }

private:
    std::span<const std::string> boards_;
    const Spelling& spelling_;
    std::size_t done_ = 0;
};

/// Consumes the white lines at the start. False if there is nothing else.
bool find_text(Lines& lines) {
    while (const auto line = lines.peek()) {
        if (!trim(line->text).empty()) return true;
        lines.take(*line);
    }
    return false;
}

std::unique_ptr<Reader> choose_reader(Lines& lines, const ReadOptions& options) {
    if (opens_json(lines, options.spelling)) return json_reader(lines, options);
    if (const auto header = take_header(lines, options)) return table_reader(lines, *header, options);
    return text_reader(lines, options);
}

}  // namespace

std::unique_ptr<Reader> open_reader(Lines& lines, const ReadOptions& options) {
    if (!find_text(lines)) return nullptr;
    auto reader = choose_reader(lines, options);
    return options.pairs ? pair_up(std::move(reader)) : std::move(reader);
}

std::unique_ptr<Reader> open_reader(std::span<const std::string> boards, const ReadOptions& options) {
    std::unique_ptr<Reader> reader = std::make_unique<ListReader>(boards, options.spelling);
    return options.pairs ? pair_up(std::move(reader)) : std::move(reader);
}

}  // namespace tilebase::detail
