#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>

#include "backtrack/backtrack.hpp"

namespace backtrack::permutations {

/// The permutations of 0 to n - 1, in lexicographic order: queens that attack only along columns. A move is the
/// next value. Add constraints to make other permutation problems.
class Permutations {
public:
    static constexpr int max_size = 64;

    struct State {
        int size = 0;                        ///< how many values are placed
        std::array<int, max_size> values{};  ///< the first `size` of them
        std::uint64_t unused = 0;
    };

    explicit Permutations(int n) : n_(n) {
        if (n < 0 || n > max_size) {
            throw std::invalid_argument("a permutation has 0 to 64 values");
        }
    }

    State root() const { return {.unused = low_bits<std::uint64_t>(n_)}; }
    bool is_solution(const State& s) const { return s.unused == 0; }
    auto moves(const State& s) const { return bit_indices(s.unused); }

    void apply(State& s, int value) const {
        s.values[s.size++] = value;
        s.unused ^= std::uint64_t{1} << value;
    }

    void undo(State& s, int value) const {
        s.values[--s.size] = 0;
        s.unused ^= std::uint64_t{1} << value;
    }

private:
    int n_;
};

/// The constraint that makes derangements, of `Permutations` or of `Costas`.
inline constexpr auto no_fixed_point = [](const auto& s, int value) { return value != s.size; };

}  // namespace backtrack::permutations
