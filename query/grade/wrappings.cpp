#include "query/grade/wrappings.hpp"

#include "query/grade/words.hpp"

namespace tilebase::detail {
namespace {

struct Tag {
    std::size_t begin = npos;
    std::size_t end = npos;
    std::string_view name{};
    bool closes = false;
};

/// The first from `at` on that has one of these names, in any case.
Tag find_tag(std::string_view text, std::size_t at, std::initializer_list<std::string_view> names) {
    for (; (at = text.find('<', at)) != npos; ++at) {
        const bool closes = text.substr(at + 1).starts_with('/');
        const std::size_t first = at + (closes ? 2 : 1);
        for (const std::string_view name : names) {
            const std::size_t end = first + name.size();
            if (end < text.size() && text[end] == '>' && same_word(text.substr(first, name.size()), name)) {
                return {at, end + 1, name, closes};
            }
        }
    }
    return {};
}

Wrapping wrapping_of(std::string_view text, std::size_t begin, std::size_t first, std::size_t last,
                     std::size_t end) {
    return {text.substr(begin, end - begin), text.substr(first, last - first), last < text.size(), false};
}

/// A tag that opens again before it closes was only spoken of.
Wrapping tagged(std::string_view text, Tag open) {
    Tag next;
    while ((next = find_tag(text, open.end, {open.name})).begin != npos && !next.closes) open = next;
    return wrapping_of(text, open.begin, open.end, next.begin, next.end);
}

Wrapping boxed(std::string_view text, std::size_t begin) {
    const std::size_t first = text.find('{', begin) + 1;
    std::size_t last = first;
    for (int depth = 1; last < text.size(); ++last) {
        depth += text[last] == '{' ? 1 : text[last] == '}' ? -1 : 0;
        if (depth == 0) break;
    }
    return wrapping_of(text, begin, first, last, last + 1);
}

Wrapping fenced(std::string_view text, std::size_t begin) {
    const std::size_t first = std::min(text.find_first_not_of('`', begin), text.size());
    const std::size_t last = text.find("```", first);
    Wrapping block = wrapping_of(text, begin, first, last, text.find_first_not_of('`', last));
    block.is_code = true;
    // One word beside the fence names the language, if more follows.
    std::string_view rest = block.inside;
    const std::string_view language = trim(take_line_of(rest));
    if (!contains(language, ' ') && !trim(rest, " \t\r\n").empty()) block.inside = rest;
    return block;
}

}  // namespace

std::vector<Wrapping> wrappings_in(std::string_view text, bool with_code) {
    const auto find_open = [&](std::size_t at) {
        Tag tag;
        while ((tag = find_tag(text, at, {"answer", "final_answer", "solution", "action"})).closes) {
            at = tag.end;
        }
        return tag;
    };
    const auto find_box = [&](std::size_t at) {
        while ((at = text.find("\\boxed", at)) != npos && !contains(text.substr(at + 6, 2), '{')) ++at;
        return at;
    };
    std::vector<Wrapping> found;
    Tag tag = find_open(0);
    std::size_t box = find_box(0);
    std::size_t fence = with_code ? text.find("```") : npos;
    for (std::size_t first = 0; (first = std::min({tag.begin, box, fence})) != npos;) {
        found.push_back(first == box     ? boxed(text, box)
                        : first == fence ? fenced(text, fence)
                                         : tagged(text, tag));
        const std::size_t end = found.back().whole.data() + found.back().whole.size() - text.data();
        if (tag.begin < end) tag = find_open(end);
        if (box < end) box = find_box(end);
        if (fence < end) fence = text.find("```", end);
    }
    return found;
}

std::string_view without_colours(std::string_view text, std::string& room) {
    if (!contains(text, '\x1B')) return text;
    for (std::size_t at = 0; (at = text.find("\x1B[")) != npos;) {
        room += text.substr(0, at);
        text.remove_prefix(std::min(text.find_first_not_of("0123456789;", at + 2), text.size() - 1) + 1);
    }
    return room += text;
}

std::string_view without_thinking(std::string_view text, std::string& room) {
    const auto find_think = [&](std::size_t at) { return find_tag(text, at, {"think", "thinking"}); };
    room.clear();
    std::size_t at = 0;
    for (Tag tag; (tag = find_think(at)).begin != npos; at = tag.end) {
        if (tag.closes) room.clear();
        if (!tag.closes && tag.begin > at) room.append(text.substr(at, tag.begin - at)) += '\n';
        while (!tag.closes && tag.begin != npos) tag = find_think(tag.end);
    }
    const std::string_view rest = text.substr(std::min(at, text.size()));
    return room.empty() ? rest : std::string_view(room.append(rest));
}

}  // namespace tilebase::detail
