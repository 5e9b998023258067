// What stands in for the environment, zstd and the built-in tables in a bare build, such as WebAssembly. A
// small table takes less time to make than to download, and is then kept as it is.
#include <numeric>

#include "core/os/environment.hpp"
#include "core/os/zstd.hpp"
#include "core/table_file.hpp"
#include "generator/generator.hpp"
#include "query/builtin.hpp"

namespace tilebase::detail {

std::string_view environment(const char*) { return ""; }
std::optional<std::string> tables_folder() { return std::nullopt; }
std::string make_tables_folder() { throw Error("this build has no tables folder"); }
std::vector<std::string> tables_folders() { return {}; }

std::size_t compressed_bound(std::size_t size) { return size; }

std::function<std::string(std::span<const char>)> compressor(int) {
    return [](std::span<const char> bytes) { return std::string(bytes.begin(), bytes.end()); };
}

std::function<bool(std::span<const char>, std::span<char>)> inflater() {
    return [](std::span<const char> frame, std::span<char> into) {
        std::ranges::copy(frame, into.begin());
        return frame.size() == into.size();
    };
}

TableBytes small_table(const Board& usual_goal, Metric metric) {
    const std::vector<std::string> pieces = encode(search_boards(usual_goal, metric, 1), 1);
    const auto bytes =
        std::make_shared<std::string>(std::accumulate(pieces.begin(), pieces.end(), std::string()));
    return {table_name(usual_goal, metric), bytes->size(),
            [bytes](std::uint64_t offset, std::span<char> into) {
                return bytes->copy(into.data(), into.size(), static_cast<std::size_t>(offset));
            }};
}

}  // namespace tilebase::detail
