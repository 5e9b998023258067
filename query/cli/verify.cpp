// tilebase verify: proves a table right.
#include "core/text.hpp"
#include "query/cli/session.hpp"

namespace tilebase::detail {

void run_verify(Session& session) {
    const TableInfo table = session.tables().table(session.goal());
    const std::string_view things = table.patterns.empty() && table.axes.empty() ? "states" : "entries";
    {
        ProgressBar bar;
        session.tables().verify(session.goal(), [&](std::uint64_t proved) {
            bar.show(formatted("of {} proved", things), proved, table.entries);
        });
    }
    session.out().write(
        formatted("{}: proved all {} {}\n", printable(table.name), with_commas(table.entries), things));
}

}  // namespace tilebase::detail
