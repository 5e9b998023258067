#include "core/os/zstd.hpp"

#include <zstd.h>
#include <zstd_errors.h>

#include <memory>

#include "core/text.hpp"
#include "tilebase/errors.hpp"

namespace tilebase::detail {
namespace {

std::size_t with_memory(std::size_t result) {
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    return result;
}

std::size_t checked(std::size_t result) {
    if (ZSTD_isError(with_memory(result)) != 0) throw Error(formatted("zstd: {}", ZSTD_getErrorName(result)));
    return result;
}

}  // namespace

// The function of this name would link the whole compressor into a program that only inflates.
std::size_t compressed_bound(std::size_t size) { return ZSTD_COMPRESSBOUND(size); }

std::function<std::string(std::span<const char>)> compressor(int level) {
    const std::shared_ptr<ZSTD_CCtx> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    checked(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level));
    // For other tools, which know nothing of the index. Only ZSTD_compress2 heeds this flag.
    checked(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1));
    return [context, room = std::string()](std::span<const char> bytes) mutable {
        room.resize(ZSTD_compressBound(bytes.size()));
        return room.substr(
            0, checked(ZSTD_compress2(context.get(), room.data(), room.size(), bytes.data(), bytes.size())));
    };
}

std::function<bool(std::span<const char>, std::span<char>)> inflater() {
    const std::shared_ptr<ZSTD_DCtx> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    return [context](std::span<const char> frame, std::span<char> into) {
        return with_memory(ZSTD_decompressDCtx(context.get(), into.data(), into.size(), frame.data(),
                                               frame.size())) == into.size();
    };
}

}  // namespace tilebase::detail
