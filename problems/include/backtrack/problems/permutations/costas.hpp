#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>

#include "backtrack/backtrack.hpp"

namespace backtrack::permutations {

/// Costas arrays: permutations in which no two pairs of values the same distance apart have the same difference.
/// A move is the next value.
class Costas {
public:
    static constexpr int max_size = 32;

    /// What the first so many values leave for the next.
    struct Level {
        std::uint32_t unused;
        std::uint32_t open;                                   ///< unused, and repeating no difference
        std::array<std::uint64_t, max_size + 1> differences;  ///< for each distance, bit `zero + difference`
    };

    /// Keeping a level for each size leaves nothing to undo.
    struct State {
        int size = 0;                        ///< how many values are placed
        std::array<int, max_size> values{};  ///< the first `size` of them
        std::array<Level, max_size + 1> levels{};
    };

    explicit Costas(int n) : n_(n) {
        if (n < 0 || n > max_size) {
            throw std::invalid_argument("a Costas array has 0 to 32 values");
        }
    }

    State root() const {
        State s;
        s.levels[0].unused = s.levels[0].open = low_bits<std::uint32_t>(n_);
        return s;
    }

    bool is_solution(const State& s) const { return s.size == n_; }
    auto moves(const State& s) const { return bit_indices(s.levels[s.size].open); }

    void apply(State& s, int value) const {
        const int place = s.size;
        const Level& before = s.levels[place];
        Level& after = s.levels[place + 1];
        std::uint64_t repeats = 0;
        int nearer = value;
        for (int distance = 1; distance <= place; ++distance) {
            const int other = s.values[place - distance];
            after.differences[distance] = before.differences[distance] | std::uint64_t{1} << (zero + value - other);
            repeats |= after.differences[distance] >> (zero - nearer);
            nearer = other;
        }
        after.unused = before.unused ^ 1U << value;
        after.open = after.unused & ~static_cast<std::uint32_t>(repeats);
        s.values[place] = value;
        s.size = place + 1;
    }

    void undo(State& s, int /*value*/) const { --s.size; }

private:
    static constexpr int zero = max_size - 1;

    int n_;
};

}  // namespace backtrack::permutations
