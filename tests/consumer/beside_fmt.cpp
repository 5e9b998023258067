// Tilebase has a copy of fmt that knows no locales. A program's own fmt must not be mixed up with it.
#include <fmt/format.h>

#include <tilebase/tilebase.hpp>

int main() {
    try {
        const bool tilebase_writes = tilebase::Board::parse("103425786").to_string() == "1 0 3/4 2 5/7 8 6";
        // The C locale has no separator for thousands.
        const bool fmt_heeds_the_locale = fmt::format("{:L}", 1234567) == "1234567";
        return tilebase_writes && fmt_heeds_the_locale ? 0 : 1;
    } catch (const std::exception&) {
        return 1;
    }
}
