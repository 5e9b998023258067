#include "core/pattern_file.hpp"

#include "core/bytes.hpp"
#include "core/lead.hpp"
#include "core/table_names.hpp"
#include "platform/parallel.hpp"
#include "platform/text.hpp"

namespace tilebase::detail {
namespace {

/// One block of zstd, and small enough to stay in the cache while it is checked.
constexpr int pattern_frame_bits = 17;
constexpr std::size_t frame_size = std::size_t{1} << pattern_frame_bits;

constexpr std::size_t goal_field_size = 16;
constexpr std::size_t homes_at = Lead::size_for(Metric::Single) + goal_field_size;
constexpr std::size_t histograms_at = homes_at + most_patterns * sizeof(CellSet);
constexpr std::size_t frame_index_at = histograms_at + most_patterns * sizeof(PatternHistogram);
constexpr std::size_t longest_head = std::size_t{1} << 20;

constexpr std::size_t frames_for(std::size_t size) { return (size + frame_size - 1) / frame_size; }
constexpr std::size_t head_size(std::size_t frames) {
    return frame_index_at + FrameIndex::size_for(frames) + sizeof(std::uint64_t);
}

/// zstd would shrink these bits by only a fifth, and take longer to read them than most searches take.
std::string raw_frame(std::string_view bytes) {
    std::string frame;
    frame.reserve(bytes.size() + 12);
    put(frame, std::uint32_t{0xFD2FB528});
    put(frame, std::uint8_t{0xA0});  // One segment, whose size follows in four bytes.
    put(frame, static_cast<std::uint32_t>(bytes.size()));
    put(frame, static_cast<std::uint32_t>(bytes.size() << 3 | 1));  // The last block, and raw: three bytes.
    frame.pop_back();
    return frame.append(bytes);
}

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
    const std::size_t frames = frames_for(bits.size());
    std::vector<std::string> pieces(1 + frames);
    parallel_for(frames, threads, [&](std::size_t frame) {
        pieces[1 + frame] = raw_frame(bits.substr(frame * frame_size, frame_size));
    });

    std::string head =
        Lead{Metric::Single, Lead::Kind::Patterns, patterns.goal().shape(), head_size(frames)}.encode();
    for (const Tile tile : patterns.goal().by_cell()) put(head, tile);
    for (const Pattern& pattern : patterns.all()) put(head, pattern.home);
    head.resize(histograms_at);
    for (const PatternHistogram& histogram : histograms) {
        for (const std::uint64_t entries : histogram) put(head, entries);
    }
    head.resize(frame_index_at);
    FrameIndex::encode(head, head_size(frames), std::span(pieces).subspan(1));
    put(head, hash_of(head));
    pieces[0] = head;
    return pieces;
}

PatternFile::PatternFile(const TableBytes& file)
    : name_(file.name),
      head_(read_head(file, head_size(1), longest_head)),
      patterns_(patterns_in(file, head_)),
      frames_(file, index(),
              {.size = patterns_.size(),
               .frame_bits = pattern_frame_bits,
               .is_sound = [](std::span<const char>) { return true; },
               .fail = [this](std::string_view cause) { fail(cause); }}) {}

FrameIndex PatternFile::index() const {
    const std::size_t frames = frames_for(patterns_.size());
    if (head_.size() != head_size(frames)) fail("the header is damaged");
    return FrameIndex(std::string_view(head_).substr(frame_index_at, FrameIndex::size_for(frames)));
}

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
