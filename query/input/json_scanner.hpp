// Finding where JSON values end, so that a list of any length can be read one record at a time.
#pragma once

#include "query/input/buffer.hpp"

namespace tilebase::detail {

inline constexpr int json_depth_limit = 32;

/// Positions count from the first byte of the buffer that is not consumed. It reads on as needed.
class JsonScanner {
public:
    enum class Fault { None, Broken, TooLong, TooDeep };
    struct Extent {
        std::size_t end;
        Fault fault = Fault::None;
    };

    static constexpr int no_byte = -1;

    explicit JsonScanner(Buffer& buffer) : buffer_(buffer) {}

    /// `no_byte` at the end of the input, and past the limit of a record.
    int byte(std::size_t at) {
        while (at <= record_limit) {
            if (at < buffer_.view().size()) return static_cast<unsigned char>(buffer_.view()[at]);
            if (!buffer_.fill()) break;
        }
        return no_byte;
    }

    /// Good until the scanner reads on.
    [[nodiscard]] std::string_view text(std::size_t begin, std::size_t end) const {
        return buffer_.view().substr(begin, end - begin);
    }

    std::size_t skip_space(std::size_t at);

    /// The value at `at`, which lies inside `depth` arrays or objects. It may still be no valid JSON.
    Extent value(std::size_t at, int depth);

    /// Calls `visit(key, value_begin, value_end)` for each member of the valid array or object at `at`.
    /// The key has its quotes; in an array it is empty.
    template <class Visit>
    void for_each_member(std::size_t at, const Visit& visit) {
        const bool object = byte(at) == '{';
        while (byte(at) != ']' && byte(at) != '}') {
            at = skip_space(at + 1);
            if (byte(at) == ']' || byte(at) == '}') return;
            std::string_view key;
            if (object) {
                key = text(at, value(at, 0).end);
                at = skip_space(skip_space(at + key.size()) + 1);
            }
            const std::size_t end = value(at, 0).end;
            visit(key, at, end);
            at = skip_space(end);
        }
    }

private:
    Extent string(std::size_t at);
    static Extent cut_off(std::size_t at) { return {at, at > record_limit ? Fault::TooLong : Fault::Broken}; }

    Buffer& buffer_;
};

}  // namespace tilebase::detail
