#include "core/table_format.hpp"

#include <numeric>

#include "core/bytes.hpp"
#include "core/lead.hpp"

namespace tilebase::detail {
namespace {

constexpr std::size_t goal_size = 12;  // For good, whatever the other limits become.

constexpr std::size_t histogram_at(Metric metric) { return Lead::size_for(metric) + goal_size; }
constexpr std::size_t index_at(Metric metric) { return histogram_at(metric) + sizeof(Histogram); }

constexpr std::size_t head_size(Shape shape, Metric metric) {
    return index_at(metric) + FrameIndex::size_for(frame_count(shape)) + sizeof(std::uint64_t);
}

std::string checked_head(const TableBytes& file) {
    const Lead lead = Lead::of(file);
    if (lead.kind != Lead::Kind::Exact || lead.shape.cells() > int{goal_size}) fail_in_head(file);
    return read_head(file, head_size(lead.shape, lead.metric), head_size(lead.shape, lead.metric));
}

}  // namespace

int max_depth(const Histogram& histogram) {
    int depth = table_depth_limit - 1;
    while (depth > 0 && histogram[depth] == 0) --depth;
    return depth;
}

std::string TableHead::encode(const Board& goal, Metric metric, const Histogram& histogram,
                              std::span<const std::string> frames) {
    std::string bytes =
        Lead{metric, Lead::Kind::Exact, goal.shape(), head_size(goal.shape(), metric)}.encode();
    for (std::size_t cell = 0; cell < goal_size; ++cell) put(bytes, goal.by_cell()[cell]);
    for (const std::uint32_t states : histogram) put(bytes, states);
    FrameIndex::encode(bytes, head_size(goal.shape(), metric), frames);
    put(bytes, hash_of(bytes));
    return bytes;
}

TableHead::TableHead(const TableBytes& file)
    : bytes_(checked_head(file)), metric_(Lead::of(file).metric), goal_(goal_in(file, bytes_)) {
    for (std::size_t depth = 0; depth < histogram_.size(); ++depth) {
        histogram_[depth] = get<std::uint32_t>(bytes_, histogram_at(metric_) + depth * sizeof(std::uint32_t));
    }
    if (std::accumulate(histogram_.begin(), histogram_.end(), std::uint64_t{0}) !=
        state_count(goal_.shape())) {
        fail_in_head(file);
    }
}

FrameIndex TableHead::index() const {
    return FrameIndex(
        std::string_view(bytes_).substr(index_at(metric_), FrameIndex::size_for(frame_count(goal_.shape()))));
}

}  // namespace tilebase::detail
