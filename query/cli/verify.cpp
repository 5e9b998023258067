// tilebase verify: proves a table right.
#include "query/lib/verify.hpp"

#include "core/text.hpp"
#include "query/cli/session.hpp"

namespace tilebase::detail {

void run_verify(Session& session) {
    const Table& table = session.lookup().table();
    const Rank states = state_count(table.goal().shape);
    {
        ProgressBar bar;
        verify(table, session.settings().threads,
               [&](Rank proved) { bar.show("of states proved", proved, states); });
    }
    session.out().write(concat(printable(table.name()), ": proved all ", counted(states, "state"), "\n"));
}

}  // namespace tilebase::detail
