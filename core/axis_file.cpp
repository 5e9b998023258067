#include "core/axis_file.hpp"

#include "core/bytes.hpp"
#include "core/lead.hpp"
#include "core/raw_frames.hpp"
#include "core/table_names.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

constexpr std::size_t most_axes = 2;
constexpr std::size_t colourings_at = Lead::size_for(Metric::Multi) + max_cells;
constexpr std::size_t axis_histograms_at = colourings_at + most_axes * max_cells;
constexpr RawFrames axis_frames{axis_histograms_at + most_axes * sizeof(AxisHistogram)};

std::vector<AxisIndex> indexes_in(const TableBytes& file, std::string_view head, const Board& goal) {
    std::vector<AxisIndex> indexes;
    for (const Axis& axis : Axis::all_of(goal)) {
        const std::string_view colours =
            head.substr(colourings_at + indexes.size() * max_cells, axis.tiles());
        const Colouring colouring{axis, {colours.begin(), colours.end()}};
        if (!colouring.is_sound()) fail_in_head(file);
        indexes.emplace_back(colouring);
    }
    return indexes;
}

}  // namespace

std::vector<std::string> AxisFile::encode(const Board& goal, std::span<const AxisIndex> indexes,
                                          std::span<const AxisHistogram> histograms, std::string_view tables,
                                          int threads) {
    std::string head =
        Lead{Metric::Multi, Lead::Kind::Patterns, goal.shape(), axis_frames.head_size(tables.size())}
            .encode();
    for (const Tile tile : goal.by_cell()) put(head, tile);
    for (std::size_t i = 0; i < indexes.size(); ++i) {
        head.resize(colourings_at + i * max_cells);
        for (const std::uint8_t colour : indexes[i].colouring().colours) put(head, colour);
    }
    head.resize(axis_histograms_at);
    for (const AxisHistogram& histogram : histograms) {
        for (const std::uint64_t entries : histogram) put(head, entries);
    }
    return axis_frames.encode(head, tables, threads);
}

AxisFile::AxisFile(const TableBytes& file)
    : name_(file.name),
      head_(axis_frames.read_head(file)),
      goal_(goal_in(file, head_)),
      indexes_(indexes_in(file, head_, goal_)),
      frames_(axis_frames.open(file, head_, size_of(indexes_),
                               [this](std::string_view cause) { fail(cause); })) {}

AxisHistogram AxisFile::histogram(std::size_t table) const {
    AxisHistogram histogram{};
    for (std::size_t depth = 0; depth < histogram.size(); ++depth) {
        histogram[depth] = get<std::uint64_t>(
            head_, axis_histograms_at + table * sizeof histogram + depth * sizeof(std::uint64_t));
    }
    return histogram;
}

std::vector<AxisTable> AxisFile::tables(int threads) const {
    return tables_in(indexes_, frames_.all(threads).data());
}

void AxisFile::fail(std::string_view cause) const {
    throw TableWanted(formatted("{}: {}", name_, cause), TableWanted::Why::Damaged, goal_, Metric::Multi,
                      name_);
}

}  // namespace tilebase::detail
