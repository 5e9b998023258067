// The score of a board, counted term by term. The tuning tool fits this sum, and `Score` must agree with it.
#pragma once

#include "query/quick/score.hpp"

namespace tilebase::detail::quick {

inline int errand_at(const Jumble& jumble, Point at) {
    if (!jumble.has(at)) return wall_errand;
    const int cell = jumble.cell(at);
    return cell == jumble.blank ? blank_errand : Errands::code(jumble.point(jumble.homes[cell]) - at);
}

inline void count_tile(const Terms& terms, const Jumble& jumble, int cell, std::span<std::int64_t> sums) {
    const Point at = jumble.point(cell);
    const Point home = jumble.point(jumble.homes[cell]);
    const auto [remote, outer] = terms.traits(home);
    int term = group::travel;
    for (const int measure : travel(home - at)) {
        for (const int trait : {8, remote, outer}) sums[term++] += measure * trait;
    }
    sums[way_term(home - at)] += unit;
    const auto gap_to = [&](Point other) { return jumble.point(jumble.homes[jumble.cell(other)]) - home; };
    const auto is_tile = [&](Point other) { return jumble.has(other) && jumble.cell(other) != jumble.blank; };
    for (int side = 4; side < 8; ++side) {
        if (is_tile(at + around[side])) sums[gap_term(side, Gaps::code(gap_to(at + around[side])))] += unit;
    }
    // Two tiles conflict if both are in their home row, or column, and in the wrong order.
    for (Point other = at; home.row == at.row && jumble.has(other); ++other.column) {
        if (is_tile(other) && gap_to(other).row == 0 && gap_to(other).column < 0) {
            sums[group::conflict] += unit;
        }
    }
    for (Point other = at; home.column == at.column && jumble.has(other); ++other.row) {
        if (is_tile(other) && gap_to(other).column == 0 && gap_to(other).row < 0) {
            sums[group::conflict] += unit;
        }
    }
}

/// Adds each term's number to its entry of `sums`.
inline void count_terms(const Terms& terms, const Jumble& jumble, std::span<std::int64_t> sums) {
    for (int cell = 0; cell < jumble.shape.cells(); ++cell) {
        if (cell != jumble.blank) count_tile(terms, jumble, cell, sums);
        const Point at = jumble.point(cell);
        const int own = errand_at(jumble, at);
        for (int side = 0; side < 8; ++side) {
            if (side < 4 && jumble.has(at + around[side])) continue;
            sums[errands_term(side, own, errand_at(jumble, at + around[side]))] += unit;
        }
    }
    const Point blank = jumble.point(jumble.blank);
    sums[terms.blank_term(blank)] += unit;
    sums[group::pull + 1] += unit * (blank - jumble.blank_home()).steps();
    const Field values = terms.field(jumble);
    int pull = 0;
    for (int region = 0; region < regions; ++region) {
        int term = group::field;
        for (int knot = 0; knot < knots; ++knot) {
            for (const int trait : terms.region_traits(region)) {
                sums[term++] += terms.load(values[region], knot) * trait;
            }
        }
        pull += terms.busy(values[region]) * terms.reach(blank, region);
    }
    sums[group::pull] += pull >> 4;
}

}  // namespace tilebase::detail::quick
