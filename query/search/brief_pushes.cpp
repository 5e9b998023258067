// The tree of a board of any size in the multi-tile metric, with a bound that needs no table.
#include "query/search/large_search.hpp"

#include "core/moves.hpp"

namespace tilebase::detail {
namespace {

/// The fewest moves along one axis. A move takes at most one tile over each line between two rows or columns,
/// and no tile over more than one.
class Crossings {
public:
    explicit Crossings(int side) : lines_(side - 1) {}

    void add(int from, int home) {
        for (int line = std::min(from, home); line < std::max(from, home); ++line) {
            ++lines_[line][from < home ? 1 : 0];
        }
        ++far_[from < home ? 1 : 0][std::abs(home - from)];
    }

    /// One tile steps from a place to the next.
    void step(int from, int to, int home) {
        --far_[from < home ? 1 : 0][std::abs(home - from)];
        ++far_[to < home ? 1 : 0][std::abs(home - to)];
        const int line = std::min(from, to);
        lines_[line][home > line ? 1 : 0] += std::abs(home - to) - std::abs(home - from);
    }

    [[nodiscard]] int moves() const {
        int total = 0;
        for (const int way : {0, 1}) {
            int most = 0;
            for (int line = 0; line < std::ssize(lines_); ++line) {
                most = std::max({most, lines_[line][way], far_[way][line + 1] > 0 ? line + 1 : 0});
            }
            total += most;
        }
        return total;
    }

private:
    std::vector<std::array<int, 2>> lines_;           // The tiles that must cross each, either way.
    std::array<std::array<int, max_side>, 2> far_{};  // Those that must go so far.
};

class PushSearch final : public Expander {
public:
    PushSearch(const Board& board, const Board& goal, std::uint64_t nodes)
        : shape_(board.shape()),
          homes_(homes_of(board, goal)),
          blank_(board.blank()),
          across_(shape_.columns),
          down_(shape_.rows),
          nodes_(static_cast<std::int64_t>(nodes * 8 / (shape_.rows + shape_.columns))) {
        for (int cell = 0; cell < shape_.cells(); ++cell) {
            if (cell == blank_) continue;
            across_.add(cell % shape_.columns, homes_[cell] % shape_.columns);
            down_.add(cell / shape_.columns, homes_[cell] / shape_.columns);
        }
    }

    /// The axes take turns.
    int estimate() override {
        const int across = across_.moves();
        const int down = down_.moves();
        return std::max(across + down, 2 * std::max(across, down) - 1);
    }

    Pass run(Aim aim, std::uint64_t /*last_pass*/) override {
        if (aim.bound <= deepest && descend(aim.bound)) return {path_};
        return {.is_cut_short = aim.bound > deepest || nodes_ <= 0};
    }

private:
    /// No search this short gets farther, and the stack stays small.
    static constexpr int deepest = 200;

    void step(Move move, int to) {
        const int home = homes_[to];
        const int columns = shape_.columns;
        if (is_vertical(move)) down_.step(to / columns, blank_ / columns, home / columns);
        if (!is_vertical(move)) across_.step(to % columns, blank_ % columns, home % columns);
        std::swap(homes_[std::exchange(blank_, to)], homes_[to]);
    }

    bool descend(int left) {
        const int needed = estimate();
        if (needed == 0 || needed > left || --nodes_ <= 0) return needed == 0;
        for (const Move move : all_moves) {  // NOLINT(*-use-anyofallof): each turn makes and undoes moves.
            if (!path_.empty() && !may_follow(path_.back(), move, Metric::Multi)) continue;
            const std::size_t size = path_.size();
            while (const auto to = nodes_-- > 0 ? neighbour(shape_, blank_, move) : std::nullopt) {
                step(move, *to);
                path_.push_back(move);
                if (descend(left - 1)) return true;
            }
            for (; path_.size() > size; path_.pop_back()) {
                step(move, *neighbour(shape_, blank_, opposite(move)));
            }
        }
        return false;
    }

    Shape shape_;
    WideTiles homes_;
    int blank_;
    Crossings across_;
    Crossings down_;
    std::int64_t nodes_;
    Path path_;
};

}  // namespace

std::unique_ptr<Expander> expand_pushes_briefly(const Board& board, const Board& goal, std::uint64_t nodes) {
    return std::make_unique<PushSearch>(board, goal, nodes);
}

}  // namespace tilebase::detail
