#pragma once

// How a division is to be counted, on the processor or on a card. Each half-board is reduced to a key, with a bit for
// each diagonal on which it could meet the other half, and the boards are the pairs of keys that share no bit.

#include <array>
#include <cstdint>
#include <optional>
#include <variant>

#include "division.hpp"

namespace backtrack::queens::detail {

inline constexpr int most_half_rows = 12;
inline constexpr int most_shared_diagonals = 2 * (2 * most_half_rows - 1);

/// A side is 0 for the top half and 1 for the bottom one. Row 0 of either half is at the board's edge.
struct Square {
    int side = 0;
    int row = 0;
    int column = 0;
};

/// The squares with `row + column == sum` in the half on side `way`. In the other half the same diagonal has those with
/// `n - 1 - row + column == sum`.
struct Diagonal {
    std::uint8_t way;
    std::uint8_t sum;

    bool operator==(const Diagonal&) const = default;
};

/// What a ranked division settles of its boards' ranks.
struct Ranks {
    std::array<std::uint32_t, 2> left_in_band{};  ///< by side: the band's rows whose queens are on the left
    std::uint32_t lesser = 0;                     ///< of the two column ranks
    std::uint32_t greater = 0;
};

struct Plan {
    int n = 0;
    int rows = 0;                                                            ///< of each half; at least 1
    std::array<std::uint32_t, 2> columns{};                                  ///< by side
    std::array<std::array<std::uint16_t, Halves::max_size>, 2> free_rows{};  ///< by side and column
    std::optional<Ranks> ranks{};
    int key_bits = 0;
    std::array<Diagonal, most_shared_diagonals> key_diagonals{};  ///< by bit

    Diagonal diagonal_through(const Square& square, int way) const {
        return {static_cast<std::uint8_t>(way),
                static_cast<std::uint8_t>((way == square.side ? square.row : n - 1 - square.row) + square.column)};
    }

    /// Takes a diagonal's squares from one half. The keys are left as they were.
    void ban(int side, Diagonal diagonal);

    /// Sets the keys from the free squares.
    void give_key_bits();
};

/// A division's plan, or else its count, if that needs no search. The count of a plan must still be multiplied by the
/// division's weight.
std::variant<Plan, std::uint64_t> plan_of(const Division& division);

}  // namespace backtrack::queens::detail
