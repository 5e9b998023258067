#include "tests/support/tables.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <numeric>
#include <random>
#include <system_error>

#include "core/table_file.hpp"
#include "generator/generator.hpp"

namespace tilebase::detail {
namespace {

std::string file_of(const Table& table) {
    const std::vector<std::string> pieces = encode(table, 1);
    return std::accumulate(pieces.begin(), pieces.end(), std::string());
}

void flip_bit(char* bytes, std::size_t bit) {
    bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ 1 << bit % 8);
}

std::string file_of_patterns(const Board& goal, const Patterns& patterns, Flaw flaw, unsigned seed) {
    Crew crew(1);
    Table bits = search_patterns(goal, patterns, crew);
    if (flaw == Flaw::WrongHistogram) ++bits.head.histograms[1][3];
    if (flaw == Flaw::WrongEntry) {
        std::mt19937 random(seed);
        const Pattern& pattern = patterns.all()[seed % 2];
        const std::size_t zone = random() % pattern.zones->count;
        flip_bit(bits.bytes.data() + pattern.offset + zone * pattern.zones->words * 8,
                 random() % pattern.zones->orders);
    }
    return file_of(bits);
}

std::string file_of_axes(const Board& goal, const std::vector<Colouring>& colours, Flaw flaw, unsigned seed) {
    Crew crew(1);
    Table made = search_axes(goal, colours, crew);
    if (flaw == Flaw::WrongHistogram) ++made.head.histograms[1][3];
    if (flaw == Flaw::WrongEntry) {
        std::mt19937 random(seed);
        flip_bit(made.bytes.data() + seed % 2 * (*made.head.axes())[0].size(),
                 random() % (2 * std::size_t{(*made.head.axes())[seed % 2].entries()}));
    }
    return file_of(made);
}

}  // namespace

std::string read_file(const std::string& path) {
    std::string bytes(std::filesystem::file_size(path), '\0');
    std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    return bytes;
}

MemoryFile::MemoryFile(std::string_view bytes) : descriptor_(::memfd_create("table", MFD_CLOEXEC)) {
    if (::write(descriptor_, bytes.data(), bytes.size()) != std::ssize(bytes)) {
        throw std::system_error(errno, std::generic_category(), "a file in memory");
    }
}

MemoryFile::~MemoryFile() { ::close(descriptor_); }

std::string MemoryFile::path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

Tablebase opened(std::string_view bytes) { return Tablebase(MemoryFile(bytes).path()).with({.threads = 1}); }

std::string exact_file(const Board& goal, Metric metric, const SpoilExact& spoil) {
    Table found = search_boards(goal, metric, 1);
    if (spoil) spoil({found.bytes.data(), found.head.size()}, found.head.histograms[0]);
    return file_of(found);
}

std::string pattern_file(const Board& goal, Flaw flaw, unsigned seed) {
    const PatternSize size =
        goal.is_compact() ? pattern_sizes(goal.shape()).back() : PatternSize{4, 20, true};
    return file_of_patterns(goal, choose_patterns(goal, size), flaw, seed);
}

std::string axis_file(const Board& goal, Flaw flaw, unsigned seed) {
    return file_of_axes(goal, colourings(goal, AxisSize::Tiny), flaw, seed);
}

std::string tiny_pattern_file() {
    const Board goal = Board::blank_last(2, 3);
    return file_of_patterns(goal, choose_patterns(goal, {3}), Flaw::None, 0);
}

std::string tiny_axis_file() {
    const Board goal = Board::blank_last(3, 3);
    return file_of_axes(goal, {{Axis::of(goal, false), {0, 0, 1, 0, 1, 1, 2, 2}}}, Flaw::None, 0);
}

// The offsets are those of docs/table-format.md.
std::string resealed(std::string bytes) {
    if (bytes.size() < 22) return bytes;
    std::size_t frame_hash = bytes[16] == 2 ? 3122 : 440;
    if (bytes[16] == 3) frame_hash = bytes[21] == 1 ? 2128 : 444;
    const std::size_t file_size = frame_hash + 8;
    const std::size_t head_hash = file_size + 8;
    const std::size_t frame = head_hash + 8;
    if (bytes.size() < frame) return bytes;
    const auto put = [&](std::size_t at, std::uint64_t value) {
        std::memcpy(&bytes[at], &value, sizeof value);
    };
    put(frame_hash, hash_of(bytes.substr(frame)));
    put(file_size, bytes.size());
    put(head_hash, hash_of(bytes.substr(0, head_hash)));
    return bytes;
}

}  // namespace tilebase::detail
