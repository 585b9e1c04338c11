#pragma once

#include <backtrack/backtrack.hpp>
#include <bit>
#include <cstdint>
#include <vector>

/// Tilings of a square board, up to 31 wide. A move covers the first empty cell, and is the bit of its partner.
struct Dominoes {
    std::vector<std::uint32_t> partners;  // of each cell, and none of the end

    explicit Dominoes(int side) : partners(side * side + 1) {
        for (int cell = 0; cell < side * side; ++cell) {
            partners[cell] = (cell % side + 1 < side ? 2U : 0U) | (cell / side + 1 < side ? 1U << side : 0U);
        }
    }

    struct State {
        std::uint32_t cell;     // the first that is empty
        std::uint32_t covered;  // a bit for each cell from there on
    };

    State root() const { return {0, 0}; }
    bool is_solution(const State& s) const { return s.cell + 1 == partners.size(); }
    auto moves(const State& s) const { return backtrack::set_bits(partners[s.cell] & ~s.covered); }
    State child(const State& s, std::uint32_t partner) const {
        const std::uint64_t covered = s.covered | partner | 1U;
        const int passed = std::countr_one(covered);
        return {s.cell + passed, static_cast<std::uint32_t>(covered >> passed)};
    }
};

inline auto tilings(int side) {
    const auto profile = [](const Dominoes::State& s) { return std::pair(s.cell, s.covered); };
    return backtrack::search(Dominoes(side)).memoize("profile", profile);
}
