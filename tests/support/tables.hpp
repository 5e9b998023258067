// Table files for tests, as bytes. Only tables.cpp knows how the product encodes them.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "tilebase/tilebase.hpp"

namespace tilebase::detail {

std::string read_file(const std::string& path);

/// A file that lies in memory. What has opened it may outlive it.
class MemoryFile {
public:
    explicit MemoryFile(std::string_view bytes);
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile();

    [[nodiscard]] std::string path() const;

private:
    int descriptor_;
};

/// Uses the table file of these bytes, on one thread.
Tablebase opened(std::string_view bytes);

/// A timeout that is over at once, on a clock so slow that the short while after it never is.
inline Effort out_of_time() {
    using Seconds = std::chrono::duration<double>;
    return {.timeout = Seconds(1e-10),
            .clock = [reads = std::make_shared<std::atomic<int>>()] { return Seconds(1e-9 * ++*reads); }};
}

// These files have valid hashes, whatever is wrong with their entries.

/// May change the distance of each rank, and the number of states at each distance.
using SpoilExact = std::function<void(std::span<char> distances, std::span<std::uint64_t> histogram)>;
std::string exact_file(const Board& goal, Metric metric = Metric::Single, const SpoilExact& spoil = {});

/// A wrong entry is one bit, which the seed chooses. A wrong histogram is that of the second table.
enum class Flaw { None, WrongEntry, WrongHistogram };
/// For a goal of at least 8 cells. Above 16, its patterns have only four tiles.
std::string pattern_file(const Board& goal, Flaw flaw = Flaw::None, unsigned seed = 0);
/// The smallest axis tables of a goal of at least 10 cells.
std::string axis_file(const Board& goal, Flaw flaw = Flaw::None, unsigned seed = 0);

/// Of one frame, for the fuzzer to start from.
std::string tiny_pattern_file();
std::string tiny_axis_file();

/// Treats the bytes as a table of one frame, and makes its hashes and its size fit.
std::string resealed(std::string bytes);

}  // namespace tilebase::detail
