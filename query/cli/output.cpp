#include "query/cli/output.hpp"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>
#include <utf8.h>

#include "core/console/program.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

std::string csv_cell(const std::string& text) {
    const bool formula = !text.empty() && contains("=+-@\t\r", text[0]);
    std::string cell = formula ? "'" + text : text;
    if (cell.find_first_of(",;\"\r\n\t") == std::string::npos) return cell;
    std::string quoted;
    for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
    return formatted("\"{}\"", quoted);
}

std::string json_string(const std::string& text) {
    rapidjson::StringBuffer quoted;
    rapidjson::Writer<rapidjson::StringBuffer>(quoted).String(text.data(),
                                                              static_cast<rapidjson::SizeType>(text.size()));
    // JSON allows the controls from U+007F up as they are, but a terminal would act on them.
    std::string value;
    for (const char* at = quoted.GetString(); *at != 0;) {
        const char* const start = at;
        const char32_t code = utf8::unchecked::next(at);
        value += is_control(code) ? formatted("\\u{:04X}", std::uint32_t{code}) : std::string(start, at);
    }
    return value;
}

}  // namespace

std::string text_value(Format format, std::string_view text) {
    return format == Format::Csv ? csv_cell(printable(valid_utf8(text), true))
                                 : json_string(valid_utf8(text));
}

Rows::Rows(Output& out, Format format, Keys keys) : out_(out), format_(format), keys_(std::move(keys)) {
    if (format == Format::Text) return;
    const bool csv = format == Format::Csv;
    leads_.resize(keys_.size());
    ends_.resize(keys_.size() + 1, csv ? "\n" : "}\n");
    for (std::size_t i = keys_.size(); i-- > 0;) {
        const std::string lead =
            csv ? std::string(i == 0 ? 0 : 1, ',') : formatted("{}\"{}\":", i == 0 ? '{' : ',', keys_[i]);
        leads_[i].size = static_cast<std::uint8_t>(lead.copy(leads_[i].bytes.data(), leads_[i].bytes.size()));
        ends_[i] = lead + (csv ? "" : "null") + ends_[i + 1];
    }
}

void Rows::head() {
    if (format_ != Format::Csv) return;
    for (const std::string_view key : keys_) raw(key);
    end();
}

void Rows::keep_goal(const Board& goal) {
    const auto lead = [&](std::size_t key) {
        return std::string_view(leads_[key].bytes.data(), leads_[key].size);
    };
    goal_ = goal;
    const std::string_view quote = format_ == Format::Jsonl ? "\"" : "";
    goal_text_.assign(quote)
        .append(lead(next_ + 1))
        .append(quote)
        .append(goal.to_string())
        .append(quote)
        .append(lead(next_ + 2));
}

Rows& Rows::skip_to(std::string_view key) {
    while (keys_[next_] != key) none();
    return *this;
}

Rows& Rows::error(std::string_view message) {
    skip_to("error");
    return message.empty() ? none() : text(printable(message));
}

}  // namespace tilebase::detail
