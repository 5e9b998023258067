#include "generator/compress.hpp"

#include <atomic>

#include "core/os/parallel.hpp"
#include "core/os/zstd.hpp"

namespace tilebase::detail {

std::vector<std::string> compress(const Distances& distances, int threads,
                                  const std::function<void(std::size_t)>& progress) {
    const Shape shape = distances.goal.shape();
    const std::size_t frames = frame_count(shape);
    std::vector<std::string> pieces(1 + frames);
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
    run_threads(static_cast<int>(std::min<std::size_t>(threads, frames)), [&] {
        // Small tables ship inside the program. For large ones, a high level would outlast the search.
        const auto squeeze = compressor(shape.cells() <= small_cells ? 19 : 1);
        for (std::size_t frame = next++; frame < frames; frame = next++) {
            pieces[1 + frame] = squeeze(frame_part(distances.bytes.data(), shape, frame));
            if (progress) progress(++done);
        }
    });
    pieces[0] = TableHead::encode(distances.goal, distances.metric, distances.histogram,
                                  std::span(pieces).subspan(1));
    return pieces;
}

}  // namespace tilebase::detail
