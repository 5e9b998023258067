#include "query/search/axis_guides.hpp"

#include "core/text.hpp"
#include "generator/axis_search.hpp"
#include "generator/colourings.hpp"

namespace tilebase::detail {
namespace {

std::shared_ptr<const AxisGuide> make_axis_guide(const std::vector<Colouring>& colourings, int threads,
                                                 const std::function<void()>& pulse) {
    struct Made {
        AxisTables tables;
        AxisGuide guide;
    };
    Crew crew(thread_count(threads));
    const auto made =
        std::make_shared<Made>(Made{search_axes(colourings, crew, [&](std::uint64_t) { pulse(); })});
    made->guide.tables = tables_in(made->tables.indexes, made->tables.bytes.data());
    made->guide.fail = [](std::string_view cause) {
        throw TableError(formatted("the tables in memory: {}", cause));
    };
    return {made, &made->guide};
}

/// An entry takes about as long to make as two nodes. Whoever has needed a quarter of that is likely to need
/// the rest.
std::uint64_t nodes_to_earn(const std::vector<Colouring>& colourings) {
    std::uint64_t entries = 0;
    for (const Colouring& colouring : colourings) entries += colouring.entries();
    return entries / 2;
}

}  // namespace

AxisGuides::AxisGuides(const Board& goal, int threads)
    : to_come_{colourings(goal, AxisSize::Medium), colourings(goal, AxisSize::Small)},
      best_(make_axis_guide(colourings(goal, AxisSize::Tiny), threads, [] {})) {}

std::shared_ptr<const AxisGuide> AxisGuides::best(bool is_long, int threads,
                                                  const std::function<void()>& pulse) {
    const std::lock_guard lock(mutex_);
    if (!is_long || to_come_.empty() || nodes_ < nodes_to_earn(to_come_.back())) return best_;
    // Tables that fail must be earned again, or they could take every board's time.
    nodes_ = 0;
    try {
        best_ = make_axis_guide(to_come_.back(), threads, pulse);
        to_come_.pop_back();
    } catch (const std::bad_alloc&) {
        // The search is only slower without them.
    }
    return best_;
}

}  // namespace tilebase::detail
