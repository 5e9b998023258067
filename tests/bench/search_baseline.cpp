// A baseline: one breadth-first search for each query, over strings in a hash map.
#include <iostream>
#include <queue>
#include <string>
#include <unordered_map>

namespace {

int solve(const std::string& start) {
    std::unordered_map<std::string, int> distances{{start, 0}};
    std::queue<std::string> queue;
    for (queue.push(start); !queue.empty(); queue.pop()) {
        const std::string board = queue.front();
        const int distance = distances[board];
        if (board == "123456780") return distance;
        const auto blank = static_cast<int>(board.find('0'));
        for (const int cell :
             {blank - 3, blank + 3, blank % 3 > 0 ? blank - 1 : -1, blank % 3 < 2 ? blank + 1 : -1}) {
            if (cell < 0 || cell > 8) continue;
            std::string next = board;
            std::swap(next[blank], next[cell]);
            if (distances.emplace(next, distance + 1).second) queue.push(next);
        }
    }
    return -1;
}

}  // namespace

int main() {
    std::string board;
    for (char cell = 0; std::cin >> cell;) {
        board += cell;
        if (board.size() < 9) continue;
        std::cout << solve(board) << '\n';
        board.clear();
    }
}
