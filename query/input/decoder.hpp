// Stage 1: bytes to text.
#pragma once

#include <string>

#include "query/input/source.hpp"

namespace tilebase::detail {

/// The input is an archive, a workbook or some other binary file.
class NotText : public Error {
public:
    using Error::Error;
};

/// Drops a byte order mark and turns UTF-16 into UTF-8. Other bytes pass as they are. Throws NotText.
class Decoder final : public Source {
public:
    explicit Decoder(Source& source) : source_(source) {}

    /// `into` must hold at least a page.
    std::size_t read(std::span<char> into) override;
    [[nodiscard]] const File* plain_file() const override {
        return encoding_ == Encoding::Bytes ? source_.plain_file() : nullptr;
    }

private:
    enum class Encoding { Unknown, Bytes, Utf16Little, Utf16Big };

    std::size_t read_source(std::span<char> into);
    std::size_t read_start(std::span<char> into);
    std::size_t read_utf16(std::span<char> into);

    Source& source_;
    Encoding encoding_ = Encoding::Unknown;
    bool ended_ = false;  // A terminal would wait for input again after its end.
    std::string undecoded_;
};

}  // namespace tilebase::detail
