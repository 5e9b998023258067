// The tree of a board in the single-tile metric, bounded by pattern databases.
//
// A *view* is one partition of the tiles, and the highest of the views' sums counts. Views share groups of
// tiles, so a node keeps each group's placing once. A move changes only the groups that have its tile.
#include <bit>
#include <cstring>
#include <map>
#include <numeric>

#include "core/os/processor.hpp"
#include "query/search/passes.hpp"

namespace tilebase::detail {
namespace {

/// The word that has an entry's bit. It is asked for now, and read later.
const char* word_of(const char* bits, const Zones& zones, std::uint32_t zone, unsigned order) {
    const char* const word = bits + 8 * std::size_t{zone * zones.words + order / 64};
    __builtin_prefetch(word);
    return word;
}

/// 1 if the entry is farther from the goal than its neighbour at this distance, else 0.
unsigned is_farther(const char* word, unsigned order, unsigned distance) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, word, sizeof bits);
    return ~(static_cast<unsigned>(bits >> order % 64) ^ (distance + 1) >> 1) & 1;
}

/// The bits only tell up from down, so an entry's distance is the number of steps down to the goal.
template <class Cells>
std::uint16_t steps_down(const Heuristic& heuristic, const Pattern& pattern, Placing<Cells> placing,
                         int blank) {
    const Zones& zones = *pattern.zones;
    const Lattice& lattice = zones.lattice;
    struct Step {
        Placing<Cells> placing;
        int blank;
        const char* word;
    };
    const auto step_to = [&, bits = heuristic.bytes() + pattern.offset](Placing<Cells> to, int vacated) {
        return Step{to, vacated, word_of(bits, zones, zones.zone(zones.set(to.cells), vacated), to.order)};
    };
    Step here = step_to(placing, blank);
    // The distance modulo 4. Its first bit is the parity of the tiles' steps from home.
    const unsigned first = 2 * is_farther(here.word, placing.order, 1) +
                           std::popcount((placing.cells ^ pattern.home) & lattice.dark) % 2;
    for (std::uint16_t steps = 0; steps < 4 * depth_limit; ++steps) {
        const bool is_home = here.placing.cells == pattern.home && here.placing.order == 0;
        if (is_home && (pattern.region >> here.blank & 1) != 0) return steps;
        std::array<Step, 4 * most_pattern_tiles> next;  // NOLINT(*-member-init)
        auto end = next.begin();
        const CellSet region = lattice.region(here.placing.cells, here.blank);
        for_each_cell(here.placing.cells, [&](int from) {
            for_each_cell(lattice.around(only_cell(from)) & region,
                          [&](int to) { *end++ = step_to(zones.moved(here.placing, from, to), from); });
        });
        const auto down = std::find_if(next.begin(), end, [&](const Step& step) {
            return is_farther(step.word, step.placing.order, first - steps) == 0;
        });
        if (down == end) break;
        here = *down;
    }
    heuristic.fail("a pattern's entries do not lead to the goal");
}

/// In the widest vectors that there are. Compilers would call a function, or use narrow ones.
template <class Node>
void copy_node(const Node& from, Node& to) {
    using Block = char __attribute__((vector_size(32), may_alias));
#pragma GCC unroll 32
    for (std::size_t i = 0; i < sizeof(Node) / sizeof(Block); ++i) {
        reinterpret_cast<Block*>(&to)[i] = reinterpret_cast<const Block*>(&from)[i];
    }
}

/// By a set of moves: those moves, a byte each, the last first.
constexpr auto listed_moves = [] {
    std::array<std::array<std::uint8_t, 4>, 16> lists{};
    for (unsigned set = 0; set < lists.size(); ++set) {
        for (int move = 3, count = 0; move >= 0; --move) {
            if ((set >> move & 1) != 0) lists[set][count++] = static_cast<std::uint8_t>(move);
        }
    }
    return lists;
}();

/// A byte of ones for each of the 16 bits that is set.
Sixteen lanes_of(unsigned bits) {
    using Words = std::uint64_t __attribute__((vector_size(16)));
    constexpr Sixteen own{1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const Words copies{(bits & 255) * 0x0101010101010101ULL, (bits >> 8) * 0x0101010101010101ULL};
    return reinterpret_cast<Sixteen>((reinterpret_cast<Sixteen>(copies) & own) == own);
}

/// For boards of up to `MostCells`. A node has room for the placings of `MostGroups`.
template <int MostCells, int MostGroups>
class PatternTree {
public:
    using Cells = std::conditional_t<MostCells <= 32, std::uint32_t, CellSet>;

    struct alignas(32) Node {
        std::array<Placing<Cells>, MostGroups> placings;
        std::array<std::uint8_t, MostCells> tiles;  ///< By cell. A tile's name is its cell in the goal.
        Sixteen slack;  ///< By view: the bound, less the depth and the estimate, in pairs of moves.
        std::uint32_t first_moves;  ///< Two bits each, the first lowest.
        History history;
        std::uint16_t depth;
        std::uint8_t blank;
    };

    static constexpr int most_groups = MostGroups;
    static constexpr int lead_moves = MostCells <= compact_cells ? 28 : 40;
    static constexpr int least_bound_with_leads = lead_moves + 10;
    static constexpr int deep_bound = least_bound_with_leads + 2;
    static constexpr std::uint64_t nodes_per_share = 1;

    PatternTree(const Heuristic& heuristic, const Board& board, const Board& goal, const Means& means,
                std::vector<Partition> views)
        : pruning_(heuristic.pruning(means.prunings)),
          steps_{board.columns(), -1, 1, -board.columns()},
          simd_(means.simd) {
        const WideTiles homes = homes_of(board, goal);
        root_.blank = static_cast<std::uint8_t>(board.blank());
        for (int cell = 0; cell < board.shape().cells(); ++cell) {
            root_.tiles[cell] = static_cast<std::uint8_t>(homes[cell]);
            exits_[cell] = exits_of(board.shape(), cell);
        }
        if (views.empty()) views = heuristic.head().patterns()->partitions_for(goal);
        choose_views(heuristic, goal, std::move(views));
    }

    [[nodiscard]] int estimate() const { return estimates_[0]; }

    [[nodiscard]] std::vector<Node> roots(int bound) const {
        Node node = root_;
        for (std::size_t view = 0; view < estimates_.size(); ++view) {
            // No pass that could end has that much to spare in any view.
            node.slack[view] = static_cast<std::uint8_t>(std::min((bound - estimates_[view]) / 2, 250));
        }
        return {node};
    }

    /// Those with the most slack come to the top.
    void renew(std::vector<Node>& leads) const {
        // Sorting plain keys needs one copy of the sort for all kinds of node, which the page downloads.
        std::vector<std::uint64_t> order;
        for (Node& lead : leads) {
            lead.slack += 1;
            const auto slack = std::bit_cast<std::array<std::uint8_t, most_views>>(lead.slack);
            order.push_back(std::accumulate(slack.begin(), slack.end(), std::uint64_t{0}) << 32 |
                            order.size());
        }
        std::ranges::sort(order);
        std::vector<Node> sorted;
        sorted.reserve(leads.size());
        for (const std::uint64_t key : order) sorted.push_back(leads[static_cast<std::uint32_t>(key)]);
        leads = std::move(sorted);
    }

    /// A node has the bound in its slack.
    std::uint64_t expand_all(const std::vector<Node>& nodes, int /*bound*/,
                             std::vector<Node>& children) const {
        std::uint64_t made = 0;
        std::size_t kept = 0;
        for (std::size_t done = 0; done < nodes.size(); done += batch) {
            const std::size_t count = std::min(batch, nodes.size() - done);
            children.resize(std::max(children.size(), kept + 4 * count + 1));
            kept += expand(&nodes[done], count, &children[kept], made);
        }
        children.resize(kept);
        return made;
    }

    Explored<Node> explore(std::vector<Node>& stack, Aim aim, int lead_depth, std::uint64_t most) const {
        return at_full_speed(simd_, [&] {
            Explored<Node> outcome;
            std::size_t size = stack.size();
            while (size > 0 && outcome.nodes < most) {
                const std::size_t count = std::min(size, batch);
                if (stack.size() < size + 3 * count + 1) stack.resize(size + 6 * count);
                Node* const nodes = &stack[size -= count];
                const std::size_t kept = expand(nodes, count, nodes, outcome.nodes);
                size += kept;
                // A node that has used all its moves and has none left to make is the goal.
                std::size_t goal = kept;
                for (std::size_t i = 0; i < kept; ++i) {
                    goal = nodes[i].depth == aim.bound ? i : goal;
                    if (nodes[i].depth == lead_depth) outcome.leads.push_back(nodes[i]);
                }
                if (goal == kept) continue;
                outcome.goal = nodes[goal];
                size = aim.first ? std::copy(nodes + goal + 1, nodes + kept, stack.data()) - stack.data() : 0;
            }
            stack.resize(size);
            return outcome;
        });
    }

    /// Of the sets of views that have at most so many groups. Some views alone would also let through, at the
    /// bound before this one, just those nodes that have slack in all of them.
    [[nodiscard]] ViewChoice sample_views(int bound, std::size_t width, int room, const Means& means) const {
        const unsigned all = (1U << views_.size()) - 1;
        std::vector<double> sizes(all + 1);
        std::vector<Node> nodes = bound >= estimate() ? roots(bound) : std::vector<Node>();
        std::vector<Node> children;  // One for all depths, since fresh pages would take most of the time.
        for (double weight = 1; !nodes.empty() && nodes[0].depth < bound;) {
            for (const Node& node : nodes) sizes[~bits_of(node.slack == 0) & all] += weight;
            means.report(at_full_speed(simd_, [&] { return expand_all(nodes, bound, children); }));
            nodes.resize(std::min(width, children.size()));
            for (std::size_t i = 0; i < nodes.size(); ++i) {
                nodes[i] = children[(2 * i + 1) * children.size() / (2 * nodes.size())];
            }
            weight *= std::max(1.0, static_cast<double>(children.size()) / static_cast<double>(width));
        }
        for (unsigned view = 1; view <= all; view *= 2) {
            for (unsigned set = view; set <= all; set = (set + 1) | view) sizes[set ^ view] += sizes[set];
        }
        unsigned best = 1;
        for (unsigned set = 2; set <= all; ++set) {
            const auto is_used = [&](const Group& group) { return (group.views & set) != 0; };
            if (sizes[set] < sizes[best] && std::ranges::count_if(groups_, is_used) <= room) best = set;
        }
        ViewChoice found{.nodes = sizes[best]};
        for_each_cell(best, [&](int view) { found.views.push_back(views_[view]); });
        return found;
    }

    static Path moves_of(const Node& node, int count) {
        Path path;
        for (int i = 0; i < count; ++i) path.push_back(all_moves[node.first_moves >> 2 * i & 3]);
        return path;
    }

private:
    /// Larger tables take longer to answer, but the widest nodes would overflow the cache.
    static constexpr std::size_t batch = MostCells == 32 ? 64 : 32;
    static constexpr std::size_t most_views = sizeof(Sixteen);
    /// That have one tile.
    static constexpr std::size_t most_own_groups = std::min<std::size_t>(most_views, MostGroups / 2);

    struct alignas(64) Group {
        const Zones* zones;
        const char* bits;
        unsigned views;                            // A bit for each that has it.
        std::array<std::uint8_t, MostCells> cell;  // Its table's cell for each of the board's.
    };

    /// The groups that have one tile.
    struct OwnGroups {
        std::array<std::uint8_t, most_views> all;
        std::array<std::uint8_t, most_views + 1> by_view;  // Its place in `all`. Past the last view, 0.
        std::uint8_t count;
    };

    /// The strongest on this board, as far as a node has room for their groups.
    void choose_views(const Heuristic& heuristic, const Board& goal, std::vector<Partition> partitions) {
        const Patterns& patterns = *heuristic.head().patterns();
        struct Known {
            Patterns::Part part;
            Placing<Cells> placing{};
            int place = -1;  // In a node.
        };
        std::map<CellSet, Known> known;
        std::multimap<int, Partition, std::greater<>> by_estimate;
        for (Partition& partition : partitions) {
            int estimate = 0;
            for (const CellSet group : partition) {
                if (!known.contains(group)) {
                    const Patterns::Part part = *patterns.part_for(group, goal.shape(), goal.blank());
                    known.emplace(group, Known{part, placing_of(heuristic, part, goal.shape().cells())});
                }
                estimate += known.at(group).placing.distance;
            }
            by_estimate.emplace(estimate, std::move(partition));
        }
        int places = 0;
        for (const auto& [estimate, partition] : by_estimate) {
            const auto is_new = [&](CellSet group) { return known.at(group).place < 0; };
            const std::size_t view = estimates_.size();
            if (view == most_own_groups || places + std::ranges::count_if(partition, is_new) > MostGroups) {
                continue;
            }
            estimates_.push_back(estimate);
            views_.push_back(partition);
            for (const CellSet group : partition) {
                Known& own = known.at(group);
                if (is_new(group)) add_group(heuristic, own.part, own.placing, own.place = places++);
                groups_[own.place].views |= 1U << view;
                for_each_cell(group, [&](int tile) {
                    OwnGroups& groups = own_groups_[tile];
                    const auto place = std::ranges::find(groups.all, own.place) - groups.all.begin();
                    groups.by_view[view] = static_cast<std::uint8_t>(place);
                });
            }
        }
    }

    [[nodiscard]] Placing<Cells> placing_of(const Heuristic& heuristic, const Patterns::Part& part,
                                            int cells) const {
        Placing<Cells> placing{};
        std::array<int, MostCells> numbers{};  // By the table's cell.
        for (int cell = 0; cell < cells; ++cell) {
            if ((part.group >> root_.tiles[cell] & 1) == 0) continue;
            placing.cells |= Cells{1} << part.cell[cell];
            numbers[part.cell[cell]] = place_in(part.pattern->home, part.cell[root_.tiles[cell]]);
        }
        CellSet unplaced = only_cell(part.pattern->zones->tiles) - 1;
        for_each_cell(placing.cells, [&](int cell) {
            placing.order = static_cast<std::uint16_t>(placing.order * std::popcount(unplaced) +
                                                       place_in(unplaced, numbers[cell]));
            unplaced ^= only_cell(numbers[cell]);
        });
        placing.distance = steps_down(heuristic, *part.pattern, placing, part.cell[root_.blank]);
        return placing;
    }

    void add_group(const Heuristic& heuristic, const Patterns::Part& part, Placing<Cells> placing,
                   int place) {
        groups_[place] = {part.pattern->zones.get(), heuristic.bytes() + part.pattern->offset};
        std::copy_n(part.cell.begin(), MostCells, groups_[place].cell.begin());
        root_.placings[place] = placing;
        for_each_cell(part.group, [&](int tile) {
            own_groups_[tile].all.at(own_groups_[tile].count++) = static_cast<std::uint8_t>(place);
        });
    }

    /// One question to one group's table. Its three steps are apart, since each waits for memory.
    struct Look {
        /// The tile on `from` slides to the blank on `to`, which makes `after` of the group's placing.
        void begin(const Group& asked, Placing<Cells> before, unsigned from, unsigned to,
                   Placing<Cells>& after) {
            const unsigned vacated = asked.cell[from];
            const Placing<Cells> moved = asked.zones->moved(before, vacated, asked.cell[to]);
            set = &asked.zones->set(moved.cells);
            group = &asked;
            placing = &(after = moved);
            blank = vacated;
            __builtin_prefetch(set);
        }
        void locate() {
            word = word_of(group->bits, *group->zones, group->zones->zone(*set, blank), placing->order);
        }
        /// Returns the views whose sums the move raises.
        [[nodiscard]] unsigned finish() const {
            const unsigned farther = is_farther(word, placing->order, placing->distance);
            placing->distance = static_cast<std::uint16_t>(placing->distance + 2 * farther - 1);
            return group->views & (0 - farther);
        }

        const Group* group;
        Placing<Cells>* placing;
        union {
            const Zones::Set* set;
            const char* word;
        };
        std::uint32_t blank;
    };

    /// Up to `batch` parents, whose place the children may take. Returns the number of those that are kept.
    /// No branch depends on a node, since none could be predicted.
    std::size_t expand(const Node* parents, std::size_t count, Node* kept_nodes, std::uint64_t& made) const {
        // 1. List the moves: a parent's place times 4, plus a move.
        std::array<std::uint8_t, 4 * batch + 4> moves;  // NOLINT(*-member-init)
        std::size_t children = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const Node& parent = parents[i];
            const unsigned open = exits_[parent.blank] & DuplicatePruning::allowed(parent.history);
            const std::uint32_t four =
                std::bit_cast<std::uint32_t>(listed_moves[open]) + static_cast<std::uint32_t>(i) * 0x04040404;
            std::memcpy(&moves[children], &four, sizeof four);
            children += std::popcount(open);
            pruning_.fetch(parent.history);
        }
        made += children;

        // 2. Ask one view that has no slack. That ends most of the children that will be ended.
        struct Child {
            Look look;
            Placing<Cells> placing;
            const Node* parent;
            const OwnGroups* own;
            std::uint16_t tight;   // The views with no slack,
            std::uint16_t raised;  // and those whose sums have risen.
            std::uint8_t move, from, to, first;
        };
        std::array<Child, 4 * batch> all;  // NOLINT(*-member-init)
        for (std::size_t i = 0; i < children; ++i) {
            Child& child = all[i];
            const Node& parent = *(child.parent = &parents[moves[i] / 4]);
            const unsigned move = child.move = moves[i] % 4;
            const unsigned to = child.to = parent.blank;
            const unsigned from = child.from = static_cast<std::uint8_t>(to + steps_[move]);
            const unsigned tight = child.tight = static_cast<std::uint16_t>(bits_of(parent.slack == 0));
            const OwnGroups& own = *(child.own = &own_groups_[parent.tiles[from]]);
            const unsigned first = child.first = own.by_view[std::countr_zero(tight | 1U << most_views)];
            child.look.begin(groups_[own.all[first]], parent.placings[own.all[first]], from, to,
                             child.placing);
        }
        for (Child& child : std::span(all).first(children)) child.look.locate();
        std::array<Child*, 4 * batch> left;  // NOLINT(*-member-init)
        std::size_t survivors = 0;
        for (Child& child : std::span(all).first(children)) {
            left[survivors] = &child;
            child.raised = static_cast<std::uint16_t>(child.look.finish());
            survivors += (child.raised & child.tight) == 0 ? 1 : 0;
        }

        // 3. Make those that are left, and list their tiles' other groups.
        constexpr std::size_t most_looks = 4 * batch * most_own_groups + most_views;
        std::array<Node, 4 * batch> nodes;                   // NOLINT(*-member-init)
        std::array<std::uint8_t, most_looks> asked, owners;  // NOLINT(*-member-init, *-isolate-declaration)
        std::size_t looks = 0;
        for (std::size_t i = 0; i < survivors; ++i) {
            const Child& child = *left[i];
            const OwnGroups& own = *child.own;
            copy_node(*child.parent, nodes[i]);
            std::memcpy(&asked[looks], own.all.data(), most_views);
            std::memset(&owners[looks], static_cast<int>(i), most_views);
            asked[looks + child.first] = own.all[own.count - 1];
            looks += own.count - 1;
            nodes[i].placings[own.all[child.first]] = child.placing;
        }

        // 4. Ask those groups.
        std::array<Look, most_looks> others;  // NOLINT(*-member-init)
        for (std::size_t k = 0; k < looks; ++k) {
            const Child& child = *left[owners[k]];
            Placing<Cells>& placing = nodes[owners[k]].placings[asked[k]];
            others[k].begin(groups_[asked[k]], placing, child.from, child.to, placing);
        }
        for (Look& look : std::span(others).first(looks)) look.locate();
        for (std::size_t k = 0; k < looks; ++k) {
            left[owners[k]]->raised |= static_cast<std::uint16_t>(others[k].finish());
        }

        // 5. Keep those that every view allows.
        std::size_t kept = 0;
        for (std::size_t i = 0; i < survivors; ++i) {
            const Child& child = *left[i];
            const Node& was = nodes[i];
            Node& node = kept_nodes[kept];
            copy_node(was, node);
            node.tiles[was.blank] = was.tiles[child.from];
            node.slack = was.slack + lanes_of(child.raised);
            node.first_moves = was.first_moves |
                               static_cast<std::uint32_t>(std::uint64_t{child.move}
                                                          << 2 * std::min<int>(was.depth, remembered_moves));
            node.history = pruning_.after(was.history, child.move);
            node.depth = was.depth + 1;
            node.blank = child.from;
            kept += (child.raised & child.tight) == 0 ? 1 : 0;
        }
        return kept;
    }

    std::array<Group, MostGroups> groups_{};
    Node root_{};
    const DuplicatePruning& pruning_;
    std::vector<int> estimates_;  // By view, the highest first.
    std::vector<Partition> views_;
    std::array<int, 4> steps_;
    bool simd_;
    std::array<std::uint8_t, MostCells> exits_{};
    std::array<OwnGroups, MostCells> own_groups_{};  // By tile.
};

using WidestTree = PatternTree<mapped_cells, 48>;

/// Calls `use<Tree>()` with the board's kind of tree. More groups would spare fewer nodes than they cost.
template <class Use>
auto with_tree_for(const Board& board, const Use& use) {
    if (board.is_compact()) return use.template operator()<PatternTree<compact_cells, 6>>();
    return board.shape().cells() <= 32 ? use.template operator()<PatternTree<32, 16>>()
                                       : use.template operator()<WidestTree>();
}

}  // namespace

std::unique_ptr<Expander> expand_by_patterns(const Heuristic& heuristic, const Board& board,
                                             const Board& goal, const Means& means,
                                             std::vector<Partition> views) {
    return with_tree_for(board, [&]<class Tree>() -> std::unique_ptr<Expander> {
        return std::make_unique<BatchedExpander<Tree>>(Tree(heuristic, board, goal, means, std::move(views)),
                                                       means);
    });
}

ViewChoice sample_views(const Heuristic& heuristic, const Board& board, const Board& goal, int bound,
                        std::size_t width, const Means& means) {
    const int groups = with_tree_for(board, []<class Tree>() { return Tree::most_groups; });
    return WidestTree(heuristic, board, goal, means, {}).sample_views(bound, width, groups, means);
}

}  // namespace tilebase::detail
