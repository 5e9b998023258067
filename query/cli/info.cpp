// tilebase info: a table's shape, goal, size and histogram.
#include "core/text.hpp"
#include "query/cli/session.hpp"

namespace tilebase::detail {
namespace {

std::string describe(const Lookup& lookup) {
    const Table& table = lookup.table();
    const Shape shape = lookup.goal().shape();
    return formatted(
        "table    {}\nshape    {}\ngoal     {}\nstates   {}\nhardest  {}\nsize     {}\n\nmoves      states\n",
        printable(table.name()), to_string(shape), to_string(lookup.goal()), with_commas(state_count(shape)),
        counted(max_depth(table.histogram()), "move"), counted(table.file_size(), "byte"));
}

/// Any state at all gets some bar.
std::string bar(std::uint64_t states, std::uint64_t most) {
    constexpr std::uint64_t longest = 60;
    std::string text((states * longest + most - 1) / most, '#');
    return text;
}

}  // namespace

void run_info(Session& session) {
    const Lookup lookup = session.tables().catalog().lookup(session.goal());
    const std::vector<std::uint64_t> histogram = session.tables().histogram(session.goal());
    const Format format = session.settings().format;
    Output& out = session.out();
    if (format == Format::Text) out.write(describe(lookup));
    if (format == Format::Csv) out.write("distance,states\n");
    for (std::size_t depth = 0; depth < histogram.size(); ++depth) {
        const std::uint64_t states = histogram[depth];
        switch (format) {
            case Format::Csv: out.write(formatted("{},{}\n", depth, states)); break;
            case Format::Jsonl:
                out.write(formatted("{{\"distance\":{},\"states\":{}}}\n", depth, states));
                break;
            case Format::Text:
                out.write(formatted("{:5}{:>12} {}\n", depth, with_commas(states),
                                    bar(states, std::ranges::max(histogram))));
        }
    }
}

}  // namespace tilebase::detail
