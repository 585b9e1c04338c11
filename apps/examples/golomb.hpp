#pragma once

#include <array>
#include <backtrack/backtrack.hpp>
#include <cstdint>
#include <ranges>
#include <vector>

/// Golomb rulers: marks on a line, no two pairs of them the same distance apart. A move is the gap to the next mark.
struct Golomb {
    using Set = __uint128_t;
    static constexpr int max_length = 127;  // enough for 14 marks

    int marks;

    struct State {
        int placed;
        int length;
        Set behind;     // the distances from the last mark to every mark
        Set distances;  // between all pairs
    };

    State root() const { return {1, 0, 1, 0}; }
    bool is_solution(const State& s) const { return s.placed == marks; }
    auto moves(const State& s) const { return std::views::iota(1, is_solution(s) ? 1 : max_length - s.length + 1); }

    State child(const State& s, int gap) const {
        return {s.placed + 1, s.length + gap, s.behind << gap | 1, s.distances | s.behind << gap};
    }
};

/// The search for rulers with one more mark than `shortest` has lengths for: `shortest[k]` is the length of the
/// shortest ruler with k gaps.
inline auto rulers(const std::vector<int>& shortest) {
    using State = Golomb::State;
    const int marks = static_cast<int>(shortest.size()) + 1;
    std::array<int, 16> to_come{};  // the marks after the next make a ruler of their own
    for (int placed = 1; placed < marks; ++placed) {
        to_come[placed] = shortest[marks - placed - 1];
    }
    return backtrack::search(Golomb{marks})
        .prune_rest_if("too-long",
                       [to_come](const State& s, int gap, const backtrack::Bounds& bounds) {
                           return !bounds.can_improve(s.length + gap + to_come[s.placed]);
                       })
        .where([](const State& s, int gap) { return (s.behind << gap & s.distances) == 0; });
}

inline constexpr auto ruler_length = [](const Golomb::State& s) { return s.length; };
