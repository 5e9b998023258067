#include "query/cli/answer_file.hpp"

#include "platform/text.hpp"

namespace tilebase::detail {

AnswerFile::AnswerFile(const std::string& path, std::function<void(std::string_view)> complain)
    : name_(name_of(path)), complain_(std::move(complain)) {
    try {
        cursor_ = buffer_.emplace(source_.emplace(open_source(path)), answer_limit).cursor();
    } catch (const FileError& error) {
        fail(error.what());
    }
}

bool AnswerFile::ready() const {
    if (!buffer_) return true;
    cursor_.begin_step();
    const auto line = cursor_.peek_line();
    return line ? !line->too_long : cursor_.chunk->ended;
}

std::optional<std::string_view> AnswerFile::next() {
    try {
        return buffer_ ? read() : std::nullopt;
    } catch (const FileError& error) {
        fail(error.what());
    } catch (const NotText& error) {
        fail(formatted("{}: {}", name_, error.what()));
    }
    return std::nullopt;
}

std::optional<std::string_view> AnswerFile::read() {
    for (;; buffer_->refill(cursor_)) {
        cursor_.begin_step();
        const auto line = cursor_.take_line();
        if (line && line->too_long) break;
        if (line) ++taken_;
        if (line) return line->text;
        if (cursor_.chunk->ended) return std::nullopt;
    }
    fail(formatted("{}:{}: {}", name_, cursor_.line, over_the_limit("line", answer_limit)));
    return std::nullopt;
}

void AnswerFile::fail(const std::string& message) {
    buffer_.reset();
    if (!complain_) throw Error(message);
    complain_(message);
}

std::uint64_t AnswerFile::count(std::uint64_t needed) {
    std::uint64_t total = std::min(needed, taken_);
    while (const auto answer = next()) {
        if (!trim(*answer).empty()) total = taken_;
    }
    return total;
}

}  // namespace tilebase::detail
