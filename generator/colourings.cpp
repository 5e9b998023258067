#include "generator/generator.hpp"

namespace tilebase::detail {
namespace {

/// By size, each tile's colour in the goal with the blank last.
struct Pictures {
    Shape shape;
    std::array<std::string_view, 4> by_size;
};

// The best of those tried. Tiles that lie together share a colour, and a picture differs from its mirror
// image, or the second view would tell nothing new.
constexpr std::array<Pictures, 13> pictures{{
    {{2, 5}, {"00112/3344", "01234/5566", "01234/5566", "01234/5566"}},
    {{5, 2}, {"00/12/12/33/4", "01/23/45/56/6", "01/23/45/56/6", "01/23/45/56/6"}},
    {{2, 6}, {"001122/03312", "001122/33445", "001234/55664", "001234/55664"}},
    {{6, 2}, {"00/01/11/22/23/3", "00/12/12/33/44/5", "00/12/13/44/55/6", "00/12/13/44/55/6"}},
    {{3, 4}, {"0011/0213/223", "0012/3412/345", "0012/3415/366", "0012/3415/366"}},
    {{4, 3}, {"001/011/223/23", "001/221/344/35", "001/231/445/66", "001/231/445/66"}},
    {{2, 7}, {"0001122/011222", "0001122/013332", "0011223/044553", "0011223/445566"}},
    {{7, 2}, {"00/00/01/11/12/22/2", "00/01/01/12/23/23/3", "00/01/12/23/34/45/5", "00/11/23/23/44/55/6"}},
    {{3, 5}, {"00011/00211/2221", "00011/02211/2233", "00112/03122/3344", "00112/03142/3355"}},
    {{5, 3}, {"000/001/211/221/21", "000/011/211/223/23", "000/112/132/334/42", "001/011/223/443/55"}},
    {{2, 8}, {"00011122/0011222", "00011122/0033322", "00011222/0133312", "00011122/3334442"}},
    {{8, 2},
     {"00/00/01/11/11/22/22/2", "00/00/01/11/22/22/33/3", "00/00/11/11/22/22/33/3",
      "00/01/11/22/23/33/44/4"}},
    {{4, 4}, {"0001/0021/1221/122", "0001/0021/1221/132", "0011/0213/2233/123", "0012/0112/3442/334"}},
}};

}  // namespace

std::vector<Colouring> colourings(const Board& goal, AxisSize size) {
    std::vector<Colouring> found;
    for (const Axis& axis : Axis::all_of(goal)) {
        std::vector<std::uint8_t> colours;
        for (const char digit :
             std::ranges::find(pictures, axis.shape, &Pictures::shape)->by_size[static_cast<int>(size)]) {
            if (digit != '/') colours.push_back(static_cast<std::uint8_t>(digit - '0'));
        }
        // The blank goes up its column to its own row.
        const int width = axis.shape.columns;
        for (int end = axis.tiles(); end >= (axis.home + 1) * width; end -= width) {
            std::rotate(colours.begin() + end - width, colours.begin() + end - width + 1,
                        colours.begin() + end);
        }
        found.push_back({axis, colours});
    }
    return found;
}

}  // namespace tilebase::detail
