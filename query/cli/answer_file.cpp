#include "query/cli/answer_file.hpp"

#include "core/text.hpp"

namespace tilebase::detail {
namespace {

/// A regular file that is open only while it is read, since a class may have more files than can be open.
class ReopenedSource final : public Source {
public:
    explicit ReopenedSource(std::string path) : path_(std::move(path)) {}

    std::size_t read(std::span<char> into) override {
        const File file(path_);
        if (file.size() < offset_) throw FileError(path_, "the file shrank while it was being read");
        const std::size_t got = file.read_at(offset_, into);
        offset_ += got;
        return got;
    }
    [[nodiscard]] bool ready(int /*milliseconds*/) const override { return true; }

private:
    std::string path_;
    std::uint64_t offset_ = 0;
};

std::unique_ptr<Source> open_answers(const std::string& path, bool one_of_several) {
    auto source = std::make_unique<FileSource>(open_source(path));
    if (!one_of_several || path == "-" || source->regular_file() == nullptr) return source;
    return std::make_unique<ReopenedSource>(path);
}

}  // namespace

AnswerFile::AnswerFile(const std::string& path, std::function<void(std::string_view)> complain)
    : name_(name_of(path)), complain_(std::move(complain)) {
    try {
        source_ = open_answers(path, complain_ != nullptr);
        cursor_ = buffer_.emplace(*source_, answer_limit).cursor();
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
