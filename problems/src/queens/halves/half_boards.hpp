#pragma once

// Lists the half-boards on a set of columns, each as a key: a bit for each of its diagonals that could meet the
// other half. A bottom half is listed as a top one, upside down.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "quarters.hpp"

namespace backtrack::queens::detail {

/// Diagonals that run towards the band, named by where they meet the half's last row. They may be off the board there.
struct Diagonals {
    static constexpr int margin = 16;

    std::uint64_t right = 0;  ///< bit `margin` + column
    std::uint64_t left = 0;   ///< bit `margin` + column + 4

    /// Those of a queen who stands `height` rows above the last. It is negative in the band.
    static Diagonals of(int column, int height) {
        return {std::uint64_t{1} << (margin + column + height),
                std::uint64_t{1} << (margin + column - height + quarter_rows - 1)};
    }

    Diagonals operator|(const Diagonals& other) const { return {right | other.right, left | other.left}; }
    bool meets(const Diagonals& other) const { return ((right & other.right) | (left & other.left)) != 0; }

    /// As a QuarterTable has them, for a quarter whose last row is at `height`.
    std::uint32_t right_at(int height) const { return static_cast<std::uint32_t>(right >> (margin + height)); }
    std::uint32_t left_at(int height) const { return static_cast<std::uint32_t>(left >> (margin - height)); }
};

/// The part of a key that one direction gives: `(word >> from & mask) << to`.
struct Field {
    int from = 0;
    std::uint32_t mask = 0;
    int to = 0;
};

struct HalfBoard {
    std::uint32_t columns = 0;
    Diagonals attacked{};  ///< by the band
    Field right{}, left{};
    int special_column = 0;
    std::uint32_t banned_heights = 0;  ///< a bit for each row in which the queen of that column may not stand
};

/// The most keys that one step of the listing adds.
inline constexpr std::size_t keys_per_step = std::size_t{120} * 120;

/// Fills `buffer`, and calls `take` with its keys whenever it is nearly full, and at the end unless it is empty. The
/// buffer must have room for a step and the slack. `Key` is uint32_t or uint64_t.
template <class Key>
void list_half_boards(const Quarters& quarters, const HalfBoard& half, std::span<Key> buffer,
                      const std::function<void(std::span<Key>)>& take);

}  // namespace backtrack::queens::detail
