#pragma once

#include "query/cli/inputs.hpp"

namespace tilebase::detail {

/// A file of answers, one a line. No fault of it leaves here as a FileError, which would be the puzzles'.
class AnswerFile {
public:
    /// A fault throws an Error. With `complain`, that hears of it instead, and the file ends there.
    AnswerFile(const std::string& path, std::function<void(std::string_view)> complain);
    AnswerFile(const AnswerFile&) = delete;
    AnswerFile& operator=(const AnswerFile&) = delete;

    /// Is the next line, or the end, at hand? Then taking it does not wait, and leaves the earlier ones good.
    [[nodiscard]] bool ready() const;
    /// Nothing at the end.
    std::optional<std::string_view> next();

    /// Reads to the end. Returns the number of answers, less the empty lines after the first `needed`.
    std::uint64_t count(std::uint64_t needed);

private:
    std::optional<std::string_view> read();
    void fail(const std::string& message);

    std::string name_;
    std::function<void(std::string_view)> complain_;
    std::unique_ptr<Source> source_;
    std::optional<Buffer> buffer_;  // Nothing after a fault.
    Cursor cursor_;
    std::uint64_t taken_ = 0;
};

}  // namespace tilebase::detail
