// One zstd frame at a time. Each function that these return keeps a context, and is for one thread.
#pragma once

#include <functional>
#include <span>
#include <string>

namespace tilebase::detail {

/// The most that a frame of this many bytes takes in a file.
std::size_t compressed_bound(std::size_t size);

std::function<std::string(std::span<const char> bytes)> compressor(int level);

/// It returns whether the frame was sound, and filled `into` exactly.
std::function<bool(std::span<const char> frame, std::span<char> into)> inflater();

}  // namespace tilebase::detail
