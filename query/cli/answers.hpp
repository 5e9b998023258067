#pragma once

#include "query/cli/inputs.hpp"

namespace tilebase::detail {

/// A file of answers, one a line. Its faults end the grading, so none leaves here as a FileError.
class Answers {
public:
    explicit Answers(const std::string& path) : name_(name_of(path)), source_(open_source(path)) {}
    Answers(const Answers&) = delete;
    Answers& operator=(const Answers&) = delete;

    [[nodiscard]] const std::string& name() const { return name_; }

    /// Good until the next call; nothing at the end. `before_wait` runs before it may have to wait.
    std::optional<std::string_view> next(const std::function<void()>& before_wait);

    /// Reads to the end. Returns the number of answers, less the empty lines after the first `needed`.
    std::uint64_t count(std::uint64_t needed);

private:
    std::string name_;
    FileSource source_;
    Buffer buffer_{source_};
    Cursor cursor_ = buffer_.cursor();
    std::uint64_t taken_ = 0;
};

}  // namespace tilebase::detail
