#include "query/input/json_scanner.hpp"

namespace tilebase::detail {
namespace {

bool is_space(int c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }
bool opens(int c) { return c == '[' || c == '{'; }
bool closes(int c) { return c == ']' || c == '}'; }

}  // namespace

std::size_t JsonScanner::skip_space(std::size_t at) {
    while (is_space(byte(at))) ++at;
    return at;
}

JsonScanner::Extent JsonScanner::string(std::size_t at) {
    for (++at;; ++at) {
        const int c = byte(at);
        if (c == '"') return {at + 1};
        if (c == no_byte || c == '\n' || c == '\r') return cut_off(at);
        if (c == '\\' && byte(at + 1) >= ' ') ++at;
    }
}

JsonScanner::Extent JsonScanner::value(std::size_t at, int depth) {
    if (byte(at) == '"') return string(at);
    if (!opens(byte(at))) {
        const std::size_t start = at;
        for (int c = byte(at); c != no_byte && !is_space(c) && !closes(c) && c != ',';) c = byte(++at);
        return at == start || at > record_limit ? cut_off(at) : Extent{at};
    }
    const int outside = depth;
    for (int previous = ','; /* until it closes */; at = skip_space(at)) {
        const int c = byte(at);
        if (c == no_byte) return cut_off(at);
        if (opens(c)) {
            // Without this, a record that lacks its end would swallow the records after it.
            if (previous != ',' && previous != ':' && previous != '[') return {at, Fault::Broken};
            if (++depth > json_depth_limit) return {at, Fault::TooDeep};
        }
        if (closes(c) && --depth == outside) return {at + 1};
        const Extent token = c == '"' ? string(at) : Extent{at + 1};
        if (token.fault != Fault::None) return token;
        at = token.end;
        previous = c;
    }
}

}  // namespace tilebase::detail
