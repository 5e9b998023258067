#include "core/table.hpp"

#include "core/table_names.hpp"
#include "core/text.hpp"

namespace tilebase::detail {

Table::Table(const TableBytes& file)
    : name_(file.name),
      head_(file),
      ranking_(goal()),
      frames_(file, head_.index(),
              {.size = state_count(goal().shape()),
               .frame_bits = frame_bits(goal().shape()),
               .is_sound = [this](std::span<const char> frame) { return is_sound(frame); },
               .fail = [this](std::string_view cause) { fail(cause); }}) {}

bool Table::is_sound(std::span<const char> frame) const {
    unsigned char deepest = 0;
    for (const char distance : frame) deepest = std::max(deepest, static_cast<unsigned char>(distance));
    return deepest <= max_depth(histogram());
}

void Table::at(std::span<const Rank> ranks, Distance* out, int threads) const {
    if (!is_whole()) {
        std::vector<bool> wanted(frame_count(goal().shape()));
        for (const Rank rank : ranks) {
            if (rank != no_rank) wanted[rank >> frame_bits(goal().shape())] = true;
        }
        frames_.need(wanted, threads);
    }
    constexpr std::size_t ahead = 32;
    const char* const bytes = frames_.data();
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        if (i + ahead < ranks.size()) {
            __builtin_prefetch(bytes + (ranks[i + ahead] == no_rank ? 0 : ranks[i + ahead]));
        }
        out[i] = ranks[i] == no_rank ? unsolvable : Distance{static_cast<std::uint8_t>(bytes[ranks[i]])};
    }
}

void Table::fail(std::string_view cause) const {
    throw TableWanted(formatted("{}: {}", name_, cause), TableWanted::Why::Damaged, goal(), metric(), name_);
}

}  // namespace tilebase::detail
