#pragma once

#include <algorithm>
#include <array>
#include <backtrack/backtrack.hpp>
#include <bit>
#include <cstdint>
#include <vector>

/// Golomb rulers: marks on a line, no two pairs of them the same distance apart. A move is the gap to the next mark.
struct Golomb {
    // Distances below 64 are enough: two equal longer ones would overlap, and so have equal short ones at their ends.
    using Set = std::uint64_t;

    int marks;  // up to 12, for which gaps below 64 are enough

    struct State {
        int to_place;
        int length;
        Set behind;     // the distances from the last mark to every mark
        Set distances;  // between all pairs, and 0
        Set blocked;    // the gaps that would repeat one
    };

    State root() const { return {marks - 1, 0, 1, 1, 1}; }
    bool is_solution(const State& s) const { return s.to_place == 0; }

    auto moves(const State& s) const { return backtrack::bit_indices(is_solution(s) ? 0 : ~s.blocked); }

    State child(const State& s, int gap) const {
        const Set distances = s.distances | s.behind << gap;
        return {s.to_place - 1, s.length + gap, s.behind << gap | 1, distances, s.blocked >> gap | distances};
    }
};

/// `shortest[k]` is the length of the shortest ruler with k gaps. This is the search for the next one.
inline auto rulers(const std::vector<int>& shortest) {
    std::array<int, 12> known{};
    std::ranges::copy(shortest, known.begin());
    return backtrack::search(Golomb{static_cast<int>(shortest.size()) + 1})
        .prune_rest_if("too-long", [known](const Golomb::State& s, int gap, const backtrack::Bounds& bounds) {
            // The next mark and those after it make a ruler of their own.
            return !bounds.can_improve(s.length + gap + known[s.to_place - 1]);
        });
}

inline constexpr auto ruler_length = [](const Golomb::State& s) { return s.length; };

/// The gaps to come all differ, and none is a distance that the ruler has.
inline constexpr auto least_length = [](const Golomb::State& s) {
    int length = s.length;
    Golomb::Set unused = ~s.distances;
    for (int gaps = s.to_place; gaps > 0; --gaps, unused &= unused - 1) {
        length += std::countr_zero(unused);
    }
    return length;
};
