// tilebase info: a table's shape, goal, size and histogram.
#include "platform/text.hpp"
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

/// The patterns as the file has them, for its own goal.
void describe_patterns(const PatternFile& file, Format format, Output& out) {
    const Patterns& patterns = file.patterns();
    const Board& goal = patterns.goal();
    if (format == Format::Text) {
        out.write(
            formatted("table    {}\nshape    {}\ngoal     {}\nentries  {}\nsize     {}\n\npattern        "
                      "entries  mean  deepest  tiles\n",
                      printable(file.name()), to_string(goal.shape()), to_string(goal),
                      with_commas(patterns.entries()), counted(file.file_size(), "byte")));
    }
    if (format == Format::Csv) out.write("pattern,distance,entries\n");
    for (std::size_t number = 0; const Pattern& pattern : patterns.all()) {
        const PatternHistogram histogram = file.histogram(number++);
        double mean = 0;
        std::size_t depth = 0;
        for (; depth < histogram.size() && histogram[depth] != 0; ++depth) {
            mean += static_cast<double>(depth * histogram[depth]) / static_cast<double>(pattern.entries());
            if (format == Format::Csv) out.write(formatted("{},{},{}\n", number, depth, histogram[depth]));
            if (format == Format::Jsonl) {
                out.write(formatted("{{\"pattern\":{},\"distance\":{},\"entries\":{}}}\n", number, depth,
                                    histogram[depth]));
            }
        }
        if (format != Format::Text) continue;
        out.write(
            formatted("{:7}{:>15}{:6.1f}{:9} ", number, with_commas(pattern.entries()), mean, depth - 1));
        for (int cell = 0; cell < goal.shape().cells(); ++cell) {
            if ((pattern.home >> cell & 1) != 0) out.write(formatted(" {}", int{goal[cell]}));
        }
        out.write("\n");
    }
}

}  // namespace

void run_info(Session& session) {
    if (const PatternFile* file = session.tables().catalog().pattern_file(session.goal())) {
        return describe_patterns(*file, session.settings().format, session.out());
    }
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
