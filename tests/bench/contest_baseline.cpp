// A baseline: the usual contest solution. One reverse search at start-up, Cantor ranks, and scanf.
#include <array>
#include <cstdio>
#include <vector>

namespace {

using Grid = std::array<int, 9>;

int cantor(const Grid& grid) {
    int rank = 0;
    for (int i = 0; i < 9; ++i) {
        rank *= 9 - i;
        for (int j = i + 1; j < 9; ++j) rank += grid[j] < grid[i] ? 1 : 0;
    }
    return rank;
}

bool read(Grid& g) {
    return std::scanf("%d %d %d %d %d %d %d %d %d", g.data(), &g[1], &g[2], &g[3], &g[4], &g[5], &g[6], &g[7],
                      &g[8]) == 9;
}

}  // namespace

int main() {
    std::vector<int> distances(362880, -1);
    std::vector<Grid> queue{{1, 2, 3, 4, 5, 6, 7, 8, 0}};
    distances[cantor(queue[0])] = 0;
    for (std::size_t head = 0; head < queue.size(); ++head) {
        const Grid grid = queue[head];
        const int distance = distances[cantor(grid)];
        int zero = 0;
        while (grid[zero] != 0) ++zero;
        for (const int step : {-3, -1, 1, 3}) {
            const int to = zero + step;
            if (to < 0 || to > 8 || (to / 3 != zero / 3 && to % 3 != zero % 3)) continue;
            Grid next = grid;
            std::swap(next[zero], next[to]);
            int& known = distances[cantor(next)];
            if (known >= 0) continue;
            known = distance + 1;
            queue.push_back(next);
        }
    }
    for (Grid grid{}; read(grid);) std::printf("%d\n", distances[cantor(grid)]);
}
