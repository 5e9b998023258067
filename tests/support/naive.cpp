#include "tests/support/naive.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

namespace naive {
namespace {

struct Deepening {
    std::vector<int> board;
    std::vector<int> homes;  // By tile.
    int cols;
    std::string path{};
    std::vector<std::string> found{};

    [[nodiscard]] int steps_home(int tile, int cell) const {
        const int home = homes[tile];
        return tile == 0 ? 0 : std::abs(home / cols - cell / cols) + std::abs(home % cols - cell % cols);
    }

    void descend(int blank, int before, int steps, int left) {
        if (steps > left) return;
        if (left == 0) return found.push_back(path);
        for (const auto& [letter, cell] :
             {std::pair{'D', blank + cols}, {'L', blank - 1}, {'R', blank + 1}, {'U', blank - cols}}) {
            const bool in_line = cell / cols == blank / cols || cell % cols == blank % cols;
            if (cell < 0 || cell >= std::ssize(board) || cell == before || !in_line) continue;
            const int change = steps_home(board[cell], blank) - steps_home(board[cell], cell);
            std::swap(board[blank], board[cell]);
            path += letter;
            descend(cell, blank, steps + change, left - 1);
            path.pop_back();
            std::swap(board[blank], board[cell]);
        }
    }
};

}  // namespace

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

std::map<std::string, Tiles> slides(const Tiles& board, int cols) {
    std::map<std::string, Tiles> all;
    for (auto [letter, next] : steps(board, cols)) {
        for (int count = 1;; ++count) {
            all[letter + (count == 1 ? "" : std::to_string(count))] = next;
            const auto on = steps(next, cols);
            if (!on.contains(letter)) break;
            next = on.at(letter);
        }
    }
    return all;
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

std::vector<std::string> solutions(const std::vector<int>& board, const std::vector<int>& goal, int cols) {
    Deepening search{board, goal, cols};
    for (int cell = 0; cell < std::ssize(goal); ++cell) search.homes[goal[cell]] = cell;
    int steps = 0;
    for (int cell = 0; cell < std::ssize(board); ++cell) steps += search.steps_home(board[cell], cell);
    for (int bound = steps; search.found.empty(); bound += 2) {
        search.descend(static_cast<int>(std::ranges::find(board, 0) - board.begin()), -1, steps, bound);
    }
    return search.found;
}

Tiles in_order(int cells) {
    Tiles tiles(cells, '\0');
    std::iota(tiles.begin(), tiles.end(), '\0');
    return tiles;
}

}  // namespace naive
