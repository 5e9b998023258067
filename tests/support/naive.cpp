#include "tests/support/naive.hpp"

#include <numeric>
#include <queue>

namespace naive {

std::map<char, Tiles> steps(const Tiles& board, int cols) {
    const auto blank = static_cast<int>(board.find('\0'));
    std::map<char, Tiles> after;
    const auto add = [&](char letter, int cell) {
        Tiles& next = after[letter] = board;
        std::swap(next[blank], next[cell]);
    };
    if (blank + cols < std::ssize(board)) add('D', blank + cols);
    if (blank % cols > 0) add('L', blank - 1);
    if (blank % cols < cols - 1) add('R', blank + 1);
    if (blank >= cols) add('U', blank - cols);
    return after;
}

std::unordered_map<Tiles, int> distances(const Tiles& goal, int cols) {
    std::unordered_map<Tiles, int> found{{goal, 0}};
    std::queue<Tiles> queue;
    for (queue.push(goal); !queue.empty(); queue.pop()) {
        const int distance = found[queue.front()];
        for (const auto& [letter, next] : steps(queue.front(), cols)) {
            if (found.emplace(next, distance + 1).second) queue.push(next);
        }
    }
    return found;
}

Tiles in_order(int cells) {
    Tiles tiles(cells, '\0');
    std::iota(tiles.begin(), tiles.end(), '\0');
    return tiles;
}

}  // namespace naive
