// fuzz_seeds READER_DIR TABLE_DIR: writes the inputs from which the fuzzers start.
#include <fstream>

#include "core/goal.hpp"
#include "query/solve/builtin.hpp"
#include "tests/support/dialects.hpp"

namespace {

using namespace tilebase::detail;

/// A zstd frame of one raw block and no checksum, so that a changed byte is a changed distance.
std::string raw_frame(std::string_view bytes) {
    const auto byte = [](std::size_t value) { return static_cast<char>(value); };
    const std::size_t block = bytes.size() << 3 | 1;
    return formatted("\x28\xB5\x2F\xFD{}{}{}{}{}{}", byte(0), byte(0), byte(block), byte(block >> 8),
                     byte(block >> 16), bytes);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    int number = 0;
    const auto save = [&](const char* folder, std::string_view bytes) {
        std::ofstream(formatted("{}/seed-{}", folder, number++), std::ios::binary) << bytes;
    };
    std::mt19937 random(1);
    for (const Dialect& dialect : dialects) {
        save(argv[1], formatted("{}{}", '\0', write_in(dialect, random_boards(3, random), random)));
    }
    save(argv[1], "\001 10\n32\n\n2\n1 0\n3 2\n");
    save(argv[1], "\002 412503\n4 1 2\n5 0 3\n");
    save(argv[1], " Start: 283104765\nGoal:\n1 2 3\n8 0 4\n7 6 5\n");

    for (const char* name : {"2x2.tb.zst", "2x3.tb.zst", "2x4.tb.zst"}) save(argv[2], builtin_table(name));
    const Distances distances = search(goal_board(GoalName::Snail, {3, 2}), 1);
    const std::array frames{raw_frame({distances.bytes.data(), distances.bytes.size()})};
    save(argv[2], TableHead::encode(distances.goal, distances.histogram, frames) + frames[0]);
}
