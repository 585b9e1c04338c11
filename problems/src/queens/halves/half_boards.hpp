#pragma once

// Lists the half-boards on a set of columns, each as a key. A bottom half is listed as a top one, upside down, so row 0
// is always at the board's edge.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "keys.hpp"
#include "plan.hpp"

namespace backtrack::queens::detail {

/// Sorts half-boards by the rank of their rows, and drops those above `greater`. ranked_halves.hpp defines ranks.
struct RankLimits {
    std::uint32_t left_in_band = 0;  ///< the band's rows on this side of the middle whose queens are on the left
    std::uint32_t lesser = 0;
    std::uint32_t greater = 0;
};

struct HalfBoard {
    /// For each byte of a key, what each diagonal adds to it.
    using KeyBits = std::array<std::array<std::uint8_t, 48>, key_bytes>;

    int n = 0;
    std::uint32_t columns = 0;                                ///< as many as it has rows, and at least one
    std::array<std::uint16_t, Halves::max_size> free_rows{};  ///< by column
    int key_bits = 0;
    KeyBits rising{};   ///< by row + column
    KeyBits falling{};  ///< by row + n - 1 - column
    std::optional<RankLimits> ranks{};
};

/// In the order of these members. If the limits are equal, those at them are `at_greater`. With no limits, all are
/// `below_lesser`.
struct HalfBoards {
    Keys below_lesser, at_lesser, between, at_greater;

    Keys below_greater() const { return below_lesser.first(below_lesser.size + at_lesser.size + between.size); }
};

HalfBoards list_half_boards(const HalfBoard& half, KeyStore& store);

}  // namespace backtrack::queens::detail
