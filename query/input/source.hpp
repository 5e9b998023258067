// Stage 0: where bytes come from.
#pragma once

#include <functional>
#include <span>

#include "core/file.hpp"

namespace tilebase::detail {

class Source {
public:
    virtual ~Source() = default;

    /// Waits for at least one byte. 0 is the end.
    virtual std::size_t read(std::span<char> into) = 0;

    /// The regular file whose bytes `read` hands on unchanged, if there is one.
    [[nodiscard]] virtual const File* plain_file() const { return nullptr; }
};

/// A file, pipe or terminal. Throws FileError, also for a file that shrinks while it is read.
class FileSource final : public Source {
public:
    /// `before_wait` runs before any read that might have to wait.
    FileSource(File file, std::function<void()> before_wait);

    std::size_t read(std::span<char> into) override;
    [[nodiscard]] const File* plain_file() const override { return size_ ? &file_ : nullptr; }

private:
    File file_;
    std::optional<std::uint64_t> size_;
    std::function<void()> before_wait_;
};

}  // namespace tilebase::detail
