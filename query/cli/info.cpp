// tilebase info and tilebase verify: the commands that are about a table.
#include "core/text.hpp"
#include "query/cli/session.hpp"

namespace tilebase::detail {
namespace {

/// The lines above a histogram or a list of parts. `contents` are those that say how much it holds.
std::string describe(const TableInfo& table, const Board& goal, Metric metric, std::string_view contents) {
    return formatted("table    {}\nshape    {}\ngoal     {}\n{}{}\nsize     {}\n\n", printable(table.name),
                     to_string(goal.shape()), to_string(goal),
                     metric == Metric::Multi ? "metric   multi\n" : "", contents,
                     counted(table.bytes, "byte"));
}

/// Any state at all gets some bar.
std::string bar(std::uint64_t states, std::uint64_t most) {
    constexpr std::uint64_t longest = 60;
    std::string text((states * longest + most - 1) / most, '#');
    return text;
}

/// A pattern or an axis.
struct Part {
    std::vector<std::uint64_t> histogram;
    std::string tiles;
};

std::vector<Part> parts_of(const TableInfo& table) {
    std::vector<Part> parts;
    for (const auto& [tiles, histogram] : table.patterns) {
        parts.push_back({histogram});
        for (const int tile : tiles) parts.back().tiles += formatted(" {}", tile);
    }
    for (const auto& [shape, blank_row, colours, histogram] : table.axes) {
        parts.push_back({histogram});
        for (int cell = 0, place = 0; cell < shape.cells(); ++cell) {
            if (cell % shape.columns == 0) parts.back().tiles += cell == 0 ? ' ' : '/';
            if (cell != (blank_row + 1) * shape.columns - 1) {
                parts.back().tiles += formatted("{}", colours[place++]);
            }
        }
    }
    return parts;
}

/// The patterns or axes as the file has them, for its own goal.
void describe_parts(const TableInfo& table, Format format, Output& out) {
    const bool axes = !table.axes.empty();
    const std::string_view noun = axes ? "axis" : "pattern";
    if (format == Format::Text) {
        out.write(describe(table, table.goal, axes ? Metric::Multi : Metric::Single,
                           "entries  " + with_commas(table.entries)));
        out.write(formatted("{:>7}        entries  mean  deepest  {}\n", noun, axes ? "colours" : "tiles"));
    }
    Rows rows(out, format, {noun, "distance", "entries"});
    rows.head();
    for (std::size_t number = 0; const auto& [histogram, tiles] : parts_of(table)) {
        ++number;
        std::uint64_t entries = 0;
        std::uint64_t moves = 0;
        for (std::size_t depth = 0; depth < histogram.size(); ++depth) {
            entries += histogram[depth];
            moves += depth * histogram[depth];
            if (format != Format::Text) rows.number(number).number(depth).number(histogram[depth]).end();
        }
        if (format != Format::Text) continue;
        const double mean = static_cast<double>(moves) / static_cast<double>(entries);
        out.write(formatted("{:7}{:>15}{:6.1f}{:9} {}\n", number, with_commas(entries), mean,
                            histogram.size() - 1, tiles));
    }
}

}  // namespace

void run_info(Session& session) {
    const TableInfo table = session.tables().table(session.settings().goal());
    const Format format = session.settings().format;
    Output& out = session.out();
    if (!table.patterns.empty() || !table.axes.empty()) return describe_parts(table, format, out);
    const std::vector<std::uint64_t> histogram = session.tables().histogram(session.settings().goal());
    if (format == Format::Text) {
        const std::string contents = formatted("states   {}\nhardest  {}", with_commas(table.entries),
                                               counted(histogram.size() - 1, "move"));
        out.write(describe(table, session.settings().goal(), session.tables().metric(), contents));
        out.write("moves      states\n");
    }
    Rows rows(out, format, {"distance", "states"});
    rows.head();
    for (std::size_t depth = 0; const std::uint64_t states : histogram) {
        if (format != Format::Text) rows.number(depth).number(states).end();
        if (format == Format::Text) {
            out.write(formatted("{:5}{:>12} {}\n", depth, with_commas(states),
                                bar(states, std::ranges::max(histogram))));
        }
        ++depth;
    }
}

void run_verify(Session& session) {
    const TableInfo table = session.tables().table(session.settings().goal());
    const std::string_view things = table.patterns.empty() && table.axes.empty() ? "states" : "entries";
    {
        ProgressBar bar;
        session.tables().verify(session.settings().goal(), [&](std::uint64_t proved) {
            bar.show(formatted("of {} proved", things), proved, table.entries);
        });
    }
    session.out().write(
        formatted("{}: proved all {} {}\n", printable(table.name), with_commas(table.entries), things));
}

}  // namespace tilebase::detail
