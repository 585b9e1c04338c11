#pragma once

#include <backtrack/backtrack.hpp>
#include <cstdint>

/// The subsets of `n` things that have `k` members.
struct Subsets {
    int n;
    int k;

    struct State {
        std::uint32_t later;  // the things after the last one chosen
        int chosen;
    };

    State root() const { return {(1U << n) - 1, 0}; }
    bool is_solution(const State& s) const { return s.chosen == k; }
    auto moves(const State& s) const { return backtrack::set_bits(s.chosen == k ? 0U : s.later); }
    State child(const State& s, std::uint32_t thing) const { return {s.later & ~(2 * thing - 1), s.chosen + 1}; }
};
