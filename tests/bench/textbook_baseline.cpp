// textbook_baseline < boards: the 15-puzzle as Korf and Felner (2002) solve it, for the goal with the blank
// first. Recursive IDA* on one thread, over pattern databases of 6, 6 and 3 tiles and their mirror images.
//
// A board is 16 numbers, and can be solved. For each it prints the first optimal solution in alphabetical
// order. Standard error gets the seconds that it spent making tables and searching, and the nodes.
#include <array>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

namespace {

/// By tile: its pattern, and where its cell's four bits are in that pattern's index.
constexpr std::array pattern_of{0, 2, 2, 2, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1};
constexpr std::array shift_of{0, 0, 4, 8, 0, 4, 0, 4, 8, 12, 8, 12, 16, 20, 16, 20};

/// By cell and move: where the blank goes, or -1.
constexpr auto targets = [] {
    std::array<std::array<int, 4>, 16> all{};
    for (int cell = 0; cell < 16; ++cell) {
        all[cell] = {cell < 12 ? cell + 4 : -1, cell % 4 > 0 ? cell - 1 : -1, cell % 4 < 3 ? cell + 1 : -1,
                     cell >= 4 ? cell - 4 : -1};
    }
    return all;
}();

constexpr int mirrored(int cell) { return (cell & 3) << 2 | cell >> 2; }

/// A search by layers over the pattern's index and the blank's cell. A free move stays in its layer.
std::vector<std::uint8_t> make_table(int pattern) {
    const int bits = pattern == 2 ? 12 : 24;
    std::vector<std::uint8_t> table(std::size_t{1} << bits, UINT8_MAX);
    std::vector<bool> done(table.size() * 16);
    std::vector<std::uint32_t> layer{0};
    for (int tile = 1; tile < 16; ++tile) {
        layer[0] |= pattern_of[tile] == pattern ? tile << (shift_of[tile] + 4) : 0;
    }
    for (std::uint8_t cost = 0; !layer.empty(); ++cost) {
        std::vector<std::uint32_t> next_layer;
        while (!layer.empty()) {
            const std::uint32_t state = layer.back();
            layer.pop_back();
            if (done[state]) continue;
            done[state] = true;
            table[state >> 4] = std::min(table[state >> 4], cost);
            for (const int target : targets[state & 15]) {
                if (target < 0) continue;
                int shift = bits;
                while (shift > 0 && static_cast<int>(state >> shift & 15) != target) shift -= 4;
                const std::uint32_t change = (state & 15) ^ target;
                const std::uint32_t after = state ^ (change | change << shift);
                if (!done[after]) (shift == 0 ? layer : next_layer).push_back(after);
            }
        }
        layer.swap(next_layer);
    }
    return table;
}

class Textbook {
public:
    std::string solve(const std::array<int, 16>& board) {
        board_ = board;
        indexes_ = {};
        int blank = 0;
        for (int cell = 0; cell < 16; ++cell) {
            if (board[cell] == 0) blank = cell;
            if (board[cell] != 0) shift_tile(board[cell], 0, cell);
        }
        std::string path(bound(0), ' ');
        while (!descend(blank, -1, path.data(), static_cast<int>(path.size()))) path += "  ";
        return path;
    }

    std::uint64_t nodes = 0;

private:
    void shift_tile(int tile, int from, int to) {
        indexes_[0][pattern_of[tile]] ^= (from ^ to) << shift_of[tile];
        indexes_[1][pattern_of[mirrored(tile)]] ^= mirrored(from ^ to) << shift_of[mirrored(tile)];
    }

    [[nodiscard]] int bound(int view) const {
        return tables_[0][indexes_[view][0]] + tables_[1][indexes_[view][1]] + tables_[2][indexes_[view][2]];
    }

    bool descend(int blank, int came_from, char* path, int moves) {
        ++nodes;
        if (bound(0) > moves || bound(1) > moves) return false;
        for (int move = 0; move < 4 && moves > 0; ++move) {
            const int target = targets[blank][move];
            if (target < 0 || target == came_from) continue;
            *path = "DLRU"[move];
            std::swap(board_[blank], board_[target]);
            shift_tile(board_[blank], target, blank);
            if (descend(target, blank, path + 1, moves - 1)) return true;
            shift_tile(board_[blank], blank, target);
            std::swap(board_[blank], board_[target]);
        }
        return moves == 0;
    }

    std::array<std::vector<std::uint8_t>, 3> tables_{make_table(0), make_table(1), make_table(2)};
    std::array<int, 16> board_{};
    std::array<std::array<std::uint32_t, 3>, 2> indexes_{};  // For the board, and for its mirror image.
};

}  // namespace

int main() {
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;
    const Clock::time_point start = Clock::now();
    Textbook textbook;
    const Clock::time_point made = Clock::now();
    for (std::array<int, 16> board{};;) {
        for (int& tile : board) std::cin >> tile;
        if (!std::cin) break;
        std::cout << textbook.solve(board) << '\n';
    }
    std::cerr << Seconds(made - start).count() << ' ' << Seconds(Clock::now() - made).count() << ' '
              << textbook.nodes << '\n';
}
