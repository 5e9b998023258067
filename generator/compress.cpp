#include "generator/compress.hpp"

#include <zstd.h>
#include <zstd_errors.h>

#include <atomic>
#include <memory>

#include "core/text.hpp"
#include "platform/parallel.hpp"
#include "tilebase/errors.hpp"

namespace tilebase::detail {
namespace {

std::size_t checked(std::size_t result) {
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    if (ZSTD_isError(result) != 0) throw Error(formatted("zstd: {}", ZSTD_getErrorName(result)));
    return result;
}

class Compressor {
public:
    explicit Compressor(int level) {
        if (!context_) throw std::bad_alloc();
        checked(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, level));
        // For other tools, which know nothing of the index. Only ZSTD_compress2 heeds this flag.
        checked(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1));
    }

    std::string operator()(std::span<const char> part) {
        room_.resize(ZSTD_compressBound(part.size()));
        return room_.substr(
            0, checked(ZSTD_compress2(context_.get(), room_.data(), room_.size(), part.data(), part.size())));
    }

private:
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
    std::string room_;
};

}  // namespace

std::vector<std::string> compress(const Distances& distances, int threads,
                                  const std::function<void(std::size_t)>& progress) {
    const Shape shape = distances.goal.shape();
    const std::size_t frames = frame_count(shape);
    std::vector<std::string> pieces(1 + frames);
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
    run_threads(static_cast<int>(std::min<std::size_t>(threads, frames)), [&] {
        // Small tables ship inside the program. For large ones, a high level would outlast the search.
        Compressor compressor(shape.cells() <= small_cells ? 19 : 1);
        for (std::size_t frame = next++; frame < frames; frame = next++) {
            pieces[1 + frame] = compressor(frame_part(distances.bytes.data(), shape, frame));
            if (progress) progress(++done);
        }
    });
    pieces[0] = TableHead::encode(distances.goal, distances.histogram, std::span(pieces).subspan(1));
    return pieces;
}

}  // namespace tilebase::detail
