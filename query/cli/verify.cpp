// tilebase verify: proves a table right.
#include "query/solve/tables/verify.hpp"

#include "platform/text.hpp"
#include "query/cli/session.hpp"

namespace tilebase::detail {

void run_verify(Session& session) {
    const Catalog& catalog = session.tables().catalog();
    const auto prove = [&](const auto& table, std::uint64_t total, std::string_view things) {
        {
            ProgressBar bar;
            verify(table, session.settings().threads,
                   [&](std::uint64_t proved) { bar.show(formatted("of {} proved", things), proved, total); });
        }
        session.out().write(
            formatted("{}: proved all {} {}\n", printable(table.name()), with_commas(total), things));
    };
    if (const PatternFile* file = catalog.pattern_file(session.goal())) {
        return prove(*file, file->patterns().entries(), "entries");
    }
    const Table& table = catalog.lookup(session.goal()).table();
    prove(table, state_count(table.goal().shape()), "states");
}

}  // namespace tilebase::detail
