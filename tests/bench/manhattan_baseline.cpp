// What a careful programmer would write for boards of any size: recursive IDA* on Manhattan distance and
// linear conflicts, on one thread.
//
//     manhattan_baseline ROWS COLUMNS GOAL_TILE... < boards
//
// Boards are numbers, with 0 for the blank. Each gets its distance and its first optimal solution, or -1.
// Standard error gets the seconds spent on tables (none), those spent searching, and the nodes.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

namespace {

constexpr int longest_side = 100;

/// Each tile is named by its cell in the goal.
struct Puzzle {
    int rows;
    int columns;
    int gap;  // The blank's name.
    std::vector<int> tiles;
    std::string moves;
    std::uint64_t nodes = 0;

    [[nodiscard]] int steps(int from, int to) const {
        return std::abs(from / columns - to / columns) + std::abs(from % columns - to % columns);
    }

    /// Two moves for each tile that must step out of its own line, to leave the others in order.
    [[nodiscard]] int penalty(bool in_row, int line) const {
        std::array<int, longest_side> ends;  // The lowest end of a rising sequence of each length.
        int* top = ends.data();
        int extra = 0;
        const int stride = in_row ? 1 : columns;
        int cell = in_row ? line * columns : line;
        for (int left = in_row ? columns : rows; left > 0; --left, cell += stride) {
            const int tile = tiles[cell];
            if (tile == gap || line != (in_row ? tile / columns : tile % columns)) continue;
            int* const end = std::lower_bound(ends.data(), top, tile);
            extra += end == top ? 0 : 2;
            top = std::max(top, end + 1);
            *end = tile;
        }
        return extra;
    }

    [[nodiscard]] int estimate() const {
        int sum = 0;
        for (int cell = 0; cell < rows * columns; ++cell) {
            if (tiles[cell] != gap) sum += steps(cell, tiles[cell]);
            if (cell < rows) sum += penalty(true, cell);
            if (cell < columns) sum += penalty(false, cell);
        }
        return sum;
    }

    /// A cycle of n cells takes n - 1 swaps.
    [[nodiscard]] bool is_solvable(int blank) const {
        std::vector<bool> seen(tiles.size());
        int parity = steps(blank, gap);
        for (int first = 0; first < rows * columns; ++first) {
            for (int cell = first; !seen[cell]; cell = tiles[cell]) {
                seen[cell] = true;
                parity += cell == first ? 0 : 1;
            }
        }
        return parity % 2 == 0;
    }

    /// `moves` gets the solution backward.
    bool descend(int blank, int previous, int guess, int budget) {
        if (guess == 0) return true;
        const int column = blank % columns;
        const std::array targets{
            blank + columns < rows * columns ? blank + columns : previous, column > 0 ? blank - 1 : previous,
            column + 1 < columns ? blank + 1 : previous, blank >= columns ? blank - columns : previous};
        for (int move = 0; move < 4; ++move) {
            const int target = targets[move];
            if (target == previous) continue;
            ++nodes;
            const int tile = tiles[target];
            const bool in_row = move == 0 || move == 3;
            const int line = in_row ? tile / columns : tile % columns;
            const int before = steps(target, tile) + penalty(in_row, line);
            std::swap(tiles[blank], tiles[target]);
            const int next = guess - before + steps(blank, tile) + penalty(in_row, line);
            if (next < budget && descend(target, blank, next, budget - 1)) {
                moves += "DLRU"[move];
                return true;
            }
            std::swap(tiles[blank], tiles[target]);
        }
        return false;
    }

    std::string answer() {
        const auto blank = static_cast<int>(std::ranges::find(tiles, gap) - tiles.begin());
        if (!is_solvable(blank)) return "-1";
        moves.clear();
        const int guess = estimate();
        int budget = guess;
        while (!descend(blank, -1, guess, budget)) budget += 2;
        return std::to_string(budget) + ' ' + std::string(moves.rbegin(), moves.rend());
    }
};

}  // namespace

int main(int argc, char** argv) {
    std::vector<int> numbers;
    for (int i = 1; i < argc; ++i) numbers.push_back(std::atoi(argv[i]));
    if (argc < 3 || std::max(numbers[0], numbers[1]) > longest_side || argc - 3 != numbers[0] * numbers[1]) {
        std::cerr << "usage: manhattan_baseline ROWS COLUMNS GOAL_TILE... < boards\n";
        return 2;
    }
    std::vector<int> homes(argc - 3);
    for (int cell = 0; cell < argc - 3; ++cell) homes.at(numbers[cell + 2]) = cell;
    Puzzle puzzle{numbers[0], numbers[1], homes.at(0)};

    const auto start = std::chrono::steady_clock::now();
    for (int tile = 0; std::cin >> tile;) {
        puzzle.tiles.push_back(homes.at(tile));
        if (puzzle.tiles.size() < homes.size()) continue;
        std::cout << puzzle.answer() << '\n';
        puzzle.tiles.clear();
    }
    const std::chrono::duration<double> searching = std::chrono::steady_clock::now() - start;
    std::cerr << "0 " << searching.count() << ' ' << puzzle.nodes << '\n';
}
