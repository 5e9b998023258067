// How the files that guide a search hold their data: in raw zstd blocks, under a head that ends with their
// index and its own hash. zstd would shrink them by only a fifth, and take longer than most searches do.
#pragma once

#include "core/frame_store.hpp"

namespace tilebase::detail {

struct RawFrames {
    /// For this many bytes of data.
    [[nodiscard]] std::size_t head_size(std::size_t size) const;

    /// The file in pieces: the head, which is padded and finished here, then each frame.
    [[nodiscard]] std::vector<std::string> encode(std::string head, std::string_view data, int threads) const;

    [[nodiscard]] std::string read_head(const TableBytes& file) const;
    /// `head` must outlive the store, and `fail` must throw.
    [[nodiscard]] FrameStore open(const TableBytes& file, std::string_view head, std::size_t size,
                                  const std::function<void(std::string_view cause)>& fail) const;

    std::size_t index_at;  ///< In the head.
};

}  // namespace tilebase::detail
