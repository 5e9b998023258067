#include "core/pattern_file.hpp"

#include "core/bytes.hpp"
#include "core/lead.hpp"
#include "core/raw_frames.hpp"
#include "core/table_names.hpp"
#include "core/text.hpp"

namespace tilebase::detail {
namespace {

constexpr std::size_t goal_field_size = 16;
constexpr std::size_t homes_at = Lead::size_for(Metric::Single) + goal_field_size;
constexpr std::size_t histograms_at = homes_at + most_patterns * sizeof(CellSet);
constexpr RawFrames pattern_frames{histograms_at + most_patterns * sizeof(PatternHistogram)};

Patterns patterns_in(const TableBytes& file, std::string_view head) {
    const Board goal = goal_in(file, head);
    std::vector<CellSet> homes;
    for (std::size_t i = 0; i < most_patterns; ++i) {
        homes.push_back(get<CellSet>(head, homes_at + i * sizeof(CellSet)));
    }
    while (!homes.empty() && homes.back() == 0) homes.pop_back();
    if (!Patterns::are_sound(goal, homes)) fail_in_head(file);
    return {goal, homes};
}

}  // namespace

std::vector<std::string> PatternFile::encode(const Patterns& patterns,
                                             std::span<const PatternHistogram> histograms,
                                             std::string_view bits, int threads) {
    std::string head = Lead{Metric::Single, Lead::Kind::Patterns, patterns.goal().shape(),
                            pattern_frames.head_size(bits.size())}
                           .encode();
    for (const Tile tile : patterns.goal().by_cell()) put(head, tile);
    for (const Pattern& pattern : patterns.all()) put(head, pattern.home);
    head.resize(histograms_at);
    for (const PatternHistogram& histogram : histograms) {
        for (const std::uint64_t entries : histogram) put(head, entries);
    }
    return pattern_frames.encode(head, bits, threads);
}

PatternFile::PatternFile(const TableBytes& file)
    : name_(file.name),
      head_(pattern_frames.read_head(file)),
      patterns_(patterns_in(file, head_)),
      frames_(pattern_frames.open(file, head_, patterns_.size(),
                                  [this](std::string_view cause) { fail(cause); })) {}

PatternHistogram PatternFile::histogram(std::size_t pattern) const {
    PatternHistogram histogram{};
    for (std::size_t depth = 0; depth < histogram.size(); ++depth) {
        histogram[depth] = get<std::uint64_t>(
            head_, histograms_at + pattern * sizeof histogram + depth * sizeof(std::uint64_t));
    }
    return histogram;
}

void PatternFile::fail(std::string_view cause) const {
    throw TableWanted(formatted("{}: {}", name_, cause), TableWanted::Why::Damaged, patterns_.goal(),
                      Metric::Single, name_);
}

}  // namespace tilebase::detail
