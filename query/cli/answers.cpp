#include "query/cli/answers.hpp"

#include "core/text.hpp"

namespace tilebase::detail {

std::optional<std::string_view> Answers::next(const std::function<void()>& before_wait) {
    for (;;) {
        cursor_.begin_step();
        const auto line = cursor_.take_line();
        if (line && line->too_long)
            throw Error(formatted("{}:{}: {}", name_, cursor_.line, over_the_limit("line")));
        if (line) ++taken_;
        if (line) return line->text;
        if (cursor_.chunk->ended) return std::nullopt;
        before_wait();
        try {
            buffer_.refill(cursor_);
        } catch (const FileError& error) {
            throw Error(error.what());
        } catch (const NotText& error) {
            throw Error(formatted("{}: {}", name_, error.what()));
        }
    }
}

std::uint64_t Answers::count(std::uint64_t needed) {
    std::uint64_t total = std::min(needed, taken_);
    while (const auto answer = next([] {})) {
        if (!trim(*answer).empty()) total = taken_;
    }
    return total;
}

}  // namespace tilebase::detail
