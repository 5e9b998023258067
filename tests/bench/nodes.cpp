// nodes GOAL METRIC < boards: searches them on one thread, and prints the nodes for each board and the
// nanoseconds for each node. Making or reading the tables is not counted.
#include <iostream>
#include <tilebase/tilebase.hpp>

int main(int argc, char** argv) {
    using Clock = std::chrono::steady_clock;
    if (argc != 3) return 2;
    try {
        std::uint64_t nodes = 0;
        const auto count = [&](const tilebase::Progress& progress) {
            nodes += progress.nodes;
            return true;
        };
        const tilebase::Tablebase tables =
            tilebase::Tablebase(tilebase::metric_named(argv[2])).with({.threads = 1, .keep_going = count});
        const tilebase::Board goal = tilebase::Board::parse(argv[1]);
        std::vector<tilebase::Board> boards;
        for (std::string line; std::getline(std::cin, line);) {
            boards.push_back(tilebase::Board::parse(line, goal.rows(), goal.columns()));
        }
        static_cast<void>(
            tables.sample(goal, {.least_depth = 1, .most_depth = 1}));  // Its search needs the tables.
        nodes = 0;

        std::vector<tilebase::Distance> distances(boards.size());
        const Clock::time_point start = Clock::now();
        tables.distances(boards, distances, goal);
        const std::chrono::duration<double, std::nano> time = Clock::now() - start;
        std::cout << nodes / boards.size() << ' ' << time.count() / static_cast<double>(nodes) << '\n';
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
