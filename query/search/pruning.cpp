#include "query/search/pruning.hpp"

#include <bit>
#include <numeric>

namespace tilebase::detail {
namespace {

/// Two bits each, the latest lowest, under a 1. So shorter sequences are less, and then earlier ones.
using Moves = std::uint32_t;

template <class Visit>
void for_each_move(Moves moves, const Visit& visit) {
    for (int shift = static_cast<int>(std::bit_width(moves)) - 3; shift >= 0; shift -= 2) {
        visit(moves >> shift & 3);
    }
}

/// A board without edges. It wraps around, too far away for any sequence to notice.
struct Torus {
    Torus() { std::iota(tiles.begin(), tiles.end(), 0); }

    void slide(unsigned move) {
        const auto from = static_cast<std::uint8_t>(blank + std::array{16, -1, 1, -16}[move]);
        const auto hash_on = [tile = tiles[from]](std::uint64_t cell) {
            const std::uint64_t mixed = (cell << 8 | tile) * 0x9E3779B97F4A7C15;
            return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93;
        };
        hash ^= hash_on(from) ^ hash_on(blank);
        std::swap(tiles[std::exchange(blank, from)], tiles[from]);
    }

    std::array<std::uint8_t, 256> tiles{};
    std::uint8_t blank = 0;
    std::uint64_t hash = 0;
};

struct Route {
    std::uint64_t hash;  // Of what it does.
    Moves moves;
    std::array<std::int8_t, 4> reach;  // The farthest that the blank goes, in each direction.

    [[nodiscard]] bool can_replace(const Route& other) const {
        const auto outcome = [](Moves played) {
            Torus torus;
            for_each_move(played, [&](unsigned move) { torus.slide(move); });
            return torus.tiles;
        };
        return std::ranges::equal(reach, other.reach, std::less_equal()) &&
               outcome(moves) == outcome(other.moves);
    }
};

/// Lists the routes of one length that fit on a shape, and that the pruning so far allows.
struct Walker {
    void extend(Route route, History history, int down, int right, int left) {
        if (left == 0) return routes.push_back(route);
        for (unsigned move = 0; move < 4; ++move) {
            const int row = down + std::array{1, 0, 0, -1}[move];
            const int column = right + std::array{0, -1, 1, 0}[move];
            auto reach = route.reach;
            reach[move] =
                std::max(reach[move], static_cast<std::int8_t>(std::array{row, -column, column, -row}[move]));
            const auto [shorter, longer] = std::minmax({reach[0] + reach[3], reach[1] + reach[2]});
            const bool fits = shorter < shape.rows && longer < shape.columns;
            if (!fits || (DuplicatePruning::allowed(history) >> move & 1) == 0) continue;
            torus.slide(move);
            extend({torus.hash, route.moves << 2 | move, reach}, pruning.after(history, move), row, column,
                   left - 1);
            torus.slide(3 - move);
        }
    }

    Shape shape;
    const DuplicatePruning& pruning;
    std::vector<Route>& routes;
    Torus torus{};
};

/// Aho and Corasick's automaton. A state is the longest end of the moves so far that starts a duplicate.
std::vector<std::array<History, 4>> automaton_of(const std::vector<Moves>& duplicates) {
    std::vector<std::array<History, 4>> next(1);
    std::vector<unsigned> banned(1);
    for (const Moves duplicate : duplicates) {
        History state = 0;
        for_each_move(duplicate >> 2, [&](unsigned move) {
            if (next[state][move] == 0) {
                next[state][move] = static_cast<History>(next.size());
                next.emplace_back();
                banned.push_back(0);
            }
            state = next[state][move];
        });
        banned[state] |= 1U << (duplicate & 3);
    }
    // Breadth first, each state with its own longest end that is one too.
    std::vector<std::pair<History, History>> queue{{0, 0}};
    for (std::size_t i = 0; i < queue.size(); ++i) {
        const auto [state, end] = queue[i];
        banned[state] |= banned[end];
        for (unsigned move = 0; move < 4; ++move) {
            const History shorter = state == 0 ? 0 : next[end][move];
            if (next[state][move] != 0) queue.emplace_back(next[state][move], shorter);
            if (next[state][move] == 0) next[state][move] = shorter;
        }
    }
    for (auto& states : next) {
        for (History& state : states) state = state << 4 | banned[state];
    }
    return next;
}

}  // namespace

DuplicatePruning::DuplicatePruning(Shape shape, int longest) : next_(1) {
    const auto is_less = [](const Route& a, const Route& b) {
        return a.hash != b.hash ? a.hash < b.hash : a.moves < b.moves;
    };
    std::array<std::vector<Route>, 2> by_parity;
    std::vector<Moves> duplicates;
    for (int length = 0; length <= longest; ++length) {
        std::vector<Route>& routes = by_parity[length % 2];
        const auto shorter = std::ssize(routes);
        Walker{shape, *this, routes}.extend({0, 1, {}}, 0, 0, 0, length);
        std::sort(routes.begin() + shorter, routes.end(), is_less);
        std::ranges::inplace_merge(routes, routes.begin() + shorter, is_less);
        for (auto first = routes.begin(), later = first; later != routes.end(); ++later) {
            if (later->hash != first->hash) first = later;
            const auto replaces = [&](const Route& earlier) { return earlier.can_replace(*later); };
            if (later->moves >> 2 * length != 0 && std::any_of(first, later, replaces)) {
                duplicates.push_back(later->moves);
            }
        }
        next_ = automaton_of(duplicates);
    }
}

const DuplicatePruning& Prunings::of(Shape shape, int longest) {
    constexpr int widest = 6;  // More room would add next to nothing.
    const auto [rows, columns] = std::minmax({std::min(shape.rows, widest), std::min(shape.columns, widest)});
    const std::lock_guard lock(mutex_);
    return made_.try_emplace({rows, columns, longest}, Shape{rows, columns}, longest).first->second;
}

}  // namespace tilebase::detail
