// tilebase info: a table's shape, goal, size and histogram.
#include "core/text.hpp"
#include "query/cli/session.hpp"

namespace tilebase::detail {
namespace {

std::string right_aligned(const std::string& text, std::size_t width) {
    return std::string(width - text.size(), ' ') + text;
}

std::string describe(const Lookup& lookup) {
    const Table& table = lookup.table();
    const Shape shape = lookup.goal().shape;
    return concat("table    ", printable(table.name()), "\n",                        //
                  "shape    ", to_string(shape), "\n",                               //
                  "goal     ", to_string(lookup.goal()), "\n",                       //
                  "states   ", with_commas(state_count(shape)), "\n",                //
                  "hardest  ", counted(max_depth(table.histogram()), "move"), "\n",  //
                  "size     ", counted(table.file_size(), "byte"), "\n\n",           //
                  "moves      states\n");
}

/// Any state at all gets some bar.
std::string bar(std::uint64_t states, std::uint64_t most) {
    constexpr std::uint64_t longest = 60;
    std::string text((states * longest + most - 1) / most, '#');
    return text;
}

}  // namespace

void run_info(Session& session) {
    const Lookup lookup = session.lookup();
    const Histogram& histogram = lookup.table().histogram();
    const Format format = session.settings().format;
    Output& out = session.out();
    if (format == Format::Text) out.write(describe(lookup));
    if (format == Format::Csv) out.write("distance,states\n");
    for (int depth = 0; depth <= max_depth(histogram); ++depth) {
        const std::uint32_t states = histogram[depth];
        switch (format) {
            case Format::Csv: out.write(concat(depth, ",", states, "\n")); break;
            case Format::Jsonl:
                out.write(concat(R"({"distance":)", depth, R"(,"states":)", states, "}\n"));
                break;
            case Format::Text:
                out.write(concat(right_aligned(concat(depth), 5), right_aligned(with_commas(states), 12), " ",
                                 bar(states, std::ranges::max(histogram)), "\n"));
        }
    }
}

}  // namespace tilebase::detail
