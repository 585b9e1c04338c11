#pragma once

// Counting queens by joining top and bottom half-boards. docs/queens.md explains the method.

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <optional>

#include "backtrack/backtrack.hpp"

namespace backtrack::queens {

/// The search places the queens of a band of middle rows, and then gives each free column to the top half or to the
/// bottom half. Such a division stands for all the boards that have it, so this problem can only be counted.
class Halves {
public:
    static constexpr int max_size = 28;

    /// A move is a column while the band is filled, and then one of these for the leftmost free column.
    static constexpr int top = max_size;
    static constexpr int bottom = max_size + 1;

    struct State {
        std::array<std::uint8_t, 4> band{};  ///< the columns of its queens, from the top row down
        int placed = 0;                      ///< how many there are
        std::uint32_t free = 0;              ///< columns, as bits
        std::uint32_t top = 0;
        std::uint32_t bottom = 0;

        bool operator==(const State&) const = default;
    };

    /// With the narrowest band that keeps a division well under a second. Throws std::invalid_argument unless n is
    /// from 0 to `max_size`.
    explicit Halves(int n);

    /// The band has at most 4 rows, and leaves two equal halves of at most 12.
    Halves(int n, int band_rows);

    int size() const { return n_; }

    State root() const { return {.free = low_bits<std::uint32_t>(n_)}; }
    bool is_solution(const State& s) const { return s.free == 0; }
    auto moves(const State& s) const { return bit_indices(in_band(s) ? safe_columns(s) : halves_with_room(s)); }
    State child(State s, int move) const;

    /// The boards with this band and division. If n is odd, reflection in a diagonal swaps the distances of the
    /// middle row's and the middle column's queens from the centre. Those with the former nearer count twice.
    Count multiplicity(const State& s) const;

    /// The same by plain backtracking, for `check`. Nothing once `gives_up`.
    std::optional<Count> recount(const State& s, const std::function<bool()>& gives_up) const;

    /// The weight of a move under the mirror, the flip and the half turn.
    int symmetry(const State& s, int move) const;

    bool in_band(const State& s) const { return s.placed < band_rows_; }

private:
    std::uint32_t safe_columns(const State& s) const;

    std::uint32_t halves_with_room(const State& s) const {
        return (std::popcount(s.top) < half_rows_ ? 1U << top : 0) |
               (std::popcount(s.bottom) < half_rows_ ? 1U << bottom : 0);
    }

    int n_;
    int half_rows_;
    int band_rows_;
};

/// The search with its pruner `symmetry`.
inline auto with_symmetry(const Search<Halves>& plain) {
    return plain.symmetry(
        "symmetry", [&model = plain.problem()](const Halves::State& s, int move) { return model.symmetry(s, move); });
}

}  // namespace backtrack::queens
