#include "core/raw_frames.hpp"

#include "core/bytes.hpp"
#include "core/lead.hpp"
#include "core/os/parallel.hpp"

namespace tilebase::detail {
namespace {

/// One block of zstd, and small enough to stay in the cache while it is checked.
constexpr int raw_frame_bits = 17;
constexpr std::size_t raw_frame_size = std::size_t{1} << raw_frame_bits;
constexpr std::size_t longest_head = std::size_t{1} << 20;

constexpr std::size_t frames_for(std::size_t size) { return (size + raw_frame_size - 1) / raw_frame_size; }

std::string raw_frame(std::string_view bytes) {
    std::string frame;
    frame.reserve(bytes.size() + 13);
    put(frame, std::uint32_t{0xFD2FB528});
    put(frame, std::uint8_t{0xA0});  // One segment, whose size follows in four bytes.
    put(frame, static_cast<std::uint32_t>(bytes.size()));
    put(frame, static_cast<std::uint32_t>(bytes.size() << 3 | 1));  // The last block, and raw: three bytes.
    frame.pop_back();
    frame.append(bytes);
    return frame;
}

}  // namespace

std::size_t RawFrames::head_size(std::size_t size) const {
    return index_at + FrameIndex::size_for(frames_for(size)) + sizeof(std::uint64_t);
}

std::vector<std::string> RawFrames::encode(std::string head, std::string_view data, int threads) const {
    std::vector<std::string> pieces(1 + frames_for(data.size()));
    parallel_for(pieces.size() - 1, threads, [&](std::size_t frame) {
        pieces[1 + frame] = raw_frame(data.substr(frame * raw_frame_size, raw_frame_size));
    });
    head.resize(index_at);
    FrameIndex::encode(head, head_size(data.size()), std::span(pieces).subspan(1));
    put(head, hash_of(head));
    pieces[0] = std::move(head);
    return pieces;
}

std::string RawFrames::read_head(const TableBytes& file) const {
    return detail::read_head(file, head_size(1), longest_head);
}

FrameStore RawFrames::open(const TableBytes& file, std::string_view head, std::size_t size,
                           const std::function<void(std::string_view cause)>& fail) const {
    if (head.size() != head_size(size)) fail("the header is damaged");
    return {file,
            FrameIndex(head.substr(index_at, FrameIndex::size_for(frames_for(size)))),
            {.size = size,
             .frame_bits = raw_frame_bits,
             .is_sound = [](std::span<const char>) { return true; },
             .fail = fail}};
}

}  // namespace tilebase::detail
