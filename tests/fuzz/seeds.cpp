// fuzz_seeds READER_DIR TABLE_DIR SCANNER_DIR: writes the inputs from which the fuzzers start.
#include <fstream>

#include "tests/support/dialects.hpp"
#include "tests/support/outputs.hpp"
#include "tests/support/records.hpp"
#include "tests/support/tables.hpp"

namespace {

using namespace tilebase;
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
    if (argc != 4) return 2;
    int number = 0;
    const auto save = [&](const char* folder, std::string_view bytes) {
        std::ofstream(formatted("{}/seed-{}", folder, number++), std::ios::binary) << bytes;
    };
    std::mt19937 random(1);
    // The first two bytes choose the options.
    const auto save_text = [&](char options, char more, std::string_view text) {
        save(argv[1], formatted("{}{}{}", options, more, text));
    };
    for (const Writing& dialect : dialects) {
        save_text(0, 0, write_in(dialect, random_boards(2, random), random));
    }
    for (const Template& form : templates) {
        const Shape shape = number % 4 == 0 ? Shape{4, 4} : Shape{3, 3};
        const auto records =
            random_values(2, shape, true, styles[number % 5 == 0 ? number % styles.size() : 0], random);
        save_text(form.pairs ? 32 : 0, 0, write_in(form, records));
    }
    save_text(1, 0, "10\n32\n\n2\n1 0\n3 2\n");
    save_text(2, 0, "412503\n4 1 2\n5 0 3\n");
    save_text(32, 0, "Start: 283104765\nGoal:\n1 2 3\n8 0 4\n7 6 5\n");
    save_text(0, 1, "DACGBF.EH\n\n{\"board\": \"103425786\"}\n#N/A\n");
    save_text(0, 2, "0,1,2,3,4,5,6,7,8\n1,0,3,4,2,5,7,8,6\n");
    save_text(0, 8, "id,r1c1,r1c2,r2c1,r2c2\n1,1,0,3,2\n");

    for (int layout = 0; layout < 2 * move_layouts; ++layout) {
        const Worked worked({3, 3}, 3, random);
        std::string text = static_cast<char>(random()) + chatter(random);
        for (const naive::Tiles& board : worked.boards) {
            text += drawn(board, worked.shape, layout % board_layouts);
        }
        save(argv[3], text + "Moves: " + spelled(worked, layout % move_layouts, layout >= move_layouts));
    }
    for (const char* text :
         {"0<think>a</think>\n```\nDRD\n```\n<answer>$\\boxed{\\text{3}}$</answer>\n#### DRD (3 moves)",
          R"(0["\\boxed{D}", "The answer is R.", "### Plan\nD"])",
          "0Goal:\n123456780\n123450786\n123405786\n103425786\nNo valid path\n123456708\nR\n0 "
          "moves\n123456780"}) {
        save(argv[3], text);
    }

    for (const int columns : {2, 3, 4}) save(argv[2], exact_file(Board::blank_last(2, columns)));
    save(argv[2], exact_file(Board::blank_last(2, 3), Metric::Multi));

    std::string frame;
    const std::string packed =
        exact_file(Board::snail(3, 2), Metric::Single, [&](std::span<char> distances, auto) {
            frame = raw_frame({distances.data(), distances.size()});
        });
    constexpr std::size_t head_size = 464;  // For one frame, by docs/table-format.md.
    save(argv[2], resealed(packed.substr(0, head_size) + frame));

    save(argv[2], tiny_pattern_file());
    save(argv[2], tiny_axis_file());
}
