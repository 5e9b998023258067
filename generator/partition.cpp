// Which patterns to make. Tiles that get in each other's way belong together, so compact groups are best.
#include <numeric>

#include "generator/generator.hpp"

namespace tilebase::detail {
namespace {

// Each cell's group as a letter, row by row.

/// The best of those tried, for the blank in a corner, on an edge and in the centre.
constexpr std::array<std::string_view, 3> of_4x4{"abbbabbbaaccaac.", "aaaabaacbbbcbb.c", "aaaabaacbb.cbbbc"};

/// Of six tiles. The first seven are Clausecker's, whose images need 11 patterns. A local search chose 18
/// more, for the most compact partitions with the blank on each other cell.
constexpr std::array<std::string_view, 42> of_5x5{
    ".abbbaabbbaaaccdddccdddcc", ".aabbaabbbaabccdddccdddcc", ".abbbaabbbaccddaccddaccdd",
    ".aabbaaccbaaccbdddcbdddcb", ".abbbaabbbaaaccccccdddddd", ".aabbaabbbaabccccccdddddd",
    ".abbbaabbbacccdacccdadddd", ".aabbcaabbcaabbccdddccddd", ".abbbaaabbaaccbdddccdddcc",
    "a.bbbaabbbaaaccdddccdddcc", "a.abbaaabbccabbccdddccddd", "a.abbaaabbaccbbccdddccddd",
    "a.bbbaaabbaaccbdddccdddcc", "a.bbbaabbbaacddaccddcccdd", "a.bbbaabbbaacddcacddcccdd",
    "a.bbbaaabbcaabdccdddcccdd", "a.abbaaabbacdbbccdddcccdd", "a.abbaaabbacbbdcccddccddd",
    "a.bbbaaabbcaadbcccddccddd", "a.bbbaabbcaaabcdddccdddcc", "a.bbbaabbbaaaccddcccddddc",
    "aa.bbaaabbccabbccdddccddd", "aa.bbaabbbaaccbdddccdddcc", "aa.bbaabbbaacbdcccddccddd",
    "aa.bbabbbbaaaccdddccdddcc", "aa.bbcaabbcaabbccdddccddd", "aa.bbaabbbcaadbcccddccddd",
    "aabbba.bbbaaaccdddccdddcc", "aaabba.bbbaabccdddccdddcc", "aabbba.bbbaacddaccddcccdd",
    "aaabba.bbbaaccbdddccdddcc", "abbbba.abbaaaccdddccdddcc", "aaabba.bbbaacbdcccddccddd",
    "aabbbaa.bbaaccbdddccdddcc", "abbbbaa.bbaaaccdddccdddcc", "aaabbaa.bbcadbbccdddcccdd",
    "aabbbaa.bbcaadbcccddccddd", "aaabbca.bbcaabbccdddccddd", "aabbbaa.bbaaccbddcccddddc",
    "aabbbaabbbaa.ccdddccdddcc", "aabbbaaabbca.dbccdddcccdd", "aabbbaabbbac.ddaccddcccdd"};

/// Those of the list whose blank a symmetry brings to the goal's.
std::vector<Partition> listed(std::span<const std::string_view> list, const Board& goal) {
    std::vector<Partition> found;
    const std::vector<CellMap> maps = cell_maps(goal.shape(), goal.shape());
    for (const std::string_view letters : list) {
        const auto map =
            std::ranges::find(maps, goal.blank(), [&](auto& one) { return one[letters.find('.')]; });
        if (map == maps.end()) continue;
        Partition& groups = found.emplace_back(std::ranges::max(letters) - 'a' + 1);
        for (std::size_t cell = 0; cell < letters.size(); ++cell) {
            if (letters[cell] != '.') groups[letters[cell] - 'a'] |= only_cell((*map)[cell]);
        }
    }
    return found;
}

/// Cuts into runs a path that winds through bands of so many rows, of the shape that `map` leads from.
Partition swept(Shape shape, const CellMap& map, int height, int blank, int tiles) {
    std::vector<int> cells(shape.cells());
    std::iota(cells.begin(), cells.end(), 0);
    std::ranges::stable_sort(cells, {}, [&](int cell) {
        const int band = std::min(cell / shape.columns, shape.rows - 2) / height;
        return std::pair(band, cell % shape.columns * (band % 2 == 0 ? 1 : -1));
    });
    std::erase_if(cells, [&](int cell) { return map[cell] == blank; });
    Partition groups((cells.size() + tiles - 1) / tiles);
    for (int i = 0; const int cell : cells) groups[i++ / tiles] |= only_cell(map[cell]);
    return groups;
}

/// Into groups of at most so many tiles, the best first.
std::vector<Partition> partitions_of(const Board& goal, int tiles) {
    const Shape shape = goal.shape();
    if (tiles == 6 && shape == Shape{4, 4}) return listed(of_4x4, goal);
    if (tiles == 6 && shape == Shape{5, 5}) return listed(of_5x5, goal);
    if (shape.is_compact()) {
        // From the side that is far from the blank: across a square, and along an oblong.
        const Board usual = equivalent_goals(goal).front();
        const std::vector<CellMap> maps = cell_maps(usual.shape(), shape);
        const auto map = std::ranges::find(maps, goal.blank(), [&](auto& one) { return one[usual.blank()]; });
        return {swept(usual.shape(), *map, shape == Shape{4, 4} ? 2 : usual.rows(), goal.blank(), tiles)};
    }
    std::vector<Partition> found;
    for (const Shape from : {shape, Shape{shape.columns, shape.rows}}) {
        for (const CellMap& map : cell_maps(from, shape)) {
            for (const int height : {2, 3, 4}) {
                Partition groups = swept(from, map, height, goal.blank(), tiles);
                std::ranges::sort(groups);
                if (std::ranges::count(found, groups) == 0) found.push_back(std::move(groups));
            }
        }
    }
    const Lattice lattice(shape);
    std::ranges::stable_sort(found, std::greater(), [&](const Partition& groups) {
        int contacts = 0;
        for (const CellSet group : groups) {
            for_each_cell(
                group, [&](int cell) { contacts += std::popcount(lattice.around(only_cell(cell)) & group); });
        }
        return contacts;
    });
    return found;
}

/// With the patterns that it lacks, unless they would make more than `most`.
void add_within(Patterns& patterns, Partition partition, std::size_t most) {
    const Lattice& lattice = patterns.lattice();
    const int blank = Patterns::blank_of(partition);
    // A compact board's file has a pattern for each group, even if two are images of each other.
    const auto is_lacking = [&](CellSet group) {
        return lattice.shape.is_compact() || !patterns.part_for(group, lattice.shape, blank);
    };
    if (patterns.all().size() + std::ranges::count_if(partition, is_lacking) > most) return;
    for (const CellSet group : partition) {
        if (is_lacking(group)) patterns.add(PatternGoal{group, lattice.region(group, blank)});
    }
    patterns.add(std::move(partition));
}

}  // namespace

std::vector<PatternSize> pattern_sizes(Shape shape) {
    const int cells = shape.cells();
    if (shape.is_compact()) return {{std::min(cells / 2, 6)}, {cells / 2}};
    // Enough patterns for two partitions or more: the transposed image of one alone adds little.
    const auto twice = [&](int tiles) {
        return PatternSize{tiles, static_cast<std::size_t>(2 * cells / tiles)};
    };
    if (cells > 36) return {twice(3), twice(4)};
    if (cells > most_file_cells) return {twice(4), twice(5)};
    return {twice(4), twice(5), {6}, {6, 9}, {6, most_patterns, true}};
}

Patterns choose_patterns(const Board& goal, PatternSize size) {
    std::vector<std::vector<Partition>> by_blank;
    for (int blank = 0; size.for_every_goal && blank < goal.shape().cells(); ++blank) {
        const Board other = in_order(goal.shape(), blank);
        const auto is_earlier = [&](const CellMap& map) { return map[blank] < blank; };
        if (std::ranges::any_of(cell_maps(goal.shape(), goal.shape()), is_earlier)) continue;
        by_blank.push_back(partitions_of(other, size.tiles));
    }
    if (!size.for_every_goal) by_blank = {partitions_of(goal, size.tiles)};

    Patterns patterns(goal.shape());
    for (std::size_t turn = 0; turn < most_partitions / by_blank.size(); ++turn) {
        for (const std::vector<Partition>& partitions : by_blank) {
            if (turn < partitions.size()) {
                add_within(patterns, partitions[turn], turn == 0 ? SIZE_MAX : size.patterns);
            }
        }
    }
    return patterns;
}

}  // namespace tilebase::detail
