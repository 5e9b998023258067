// tilebase verify: proves a table right.
#include "query/solve/verify.hpp"

#include "core/text.hpp"
#include "query/cli/session.hpp"

namespace tilebase::detail {

void run_verify(Session& session) {
    const Table& table = session.tables().catalog().lookup(session.goal()).table();
    const Rank states = state_count(table.goal().shape());
    {
        ProgressBar bar;
        verify(table, session.settings().threads,
               [&](Rank proved) { bar.show("of states proved", proved, states); });
    }
    session.out().write(formatted("{}: proved all {}\n", printable(table.name()), counted(states, "state")));
}

}  // namespace tilebase::detail
