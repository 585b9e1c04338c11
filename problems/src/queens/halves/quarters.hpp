#pragma once

// Every way to put up to five queens in consecutive rows, looked up by their columns.

#include <array>
#include <bit>
#include <cstdint>
#include <mutex>
#include <vector>

namespace backtrack::queens::detail {

inline constexpr int quarter_rows = 5;

/// Arrays are longer than their contents by this much, so that a vector may be loaded or stored whole at their end.
inline constexpr std::size_t vector_slack = 64;

/// The placements of one number of rows. Only those that use column 0 are kept; the others are shifts of them.
///
/// A queen in column c that stands j rows above the last has bit c + j of `right`, and bit c - j + 4 of `left`. If hers
/// is the ith of the columns, she has bit 5 i + j of `squares`.
struct QuarterTable {
    std::vector<std::uint32_t> right, left, squares;
    std::vector<std::uint32_t> starts;  ///< by `rank_of` the columns, and one more
};

inline constexpr auto binomials = [] {
    std::array<std::array<std::uint32_t, 32>, quarter_rows> table{};
    table[0].fill(1);
    for (std::size_t chosen = 1; chosen < table.size(); ++chosen) {
        for (std::size_t from = 1; from < table[chosen].size(); ++from) {
            table[chosen][from] = table[chosen][from - 1] + table[chosen - 1][from - 1];
        }
    }
    return table;
}();

/// The place of a set that holds column 0 among all such sets of its size, in the order of their bits.
inline std::uint32_t rank_of(std::uint32_t columns) {
    std::uint32_t rank = 0;
    columns >>= 1;
    for (std::size_t chosen = 1; columns != 0; columns &= columns - 1, ++chosen) {
        rank += binomials[chosen][std::countr_zero(columns)];
    }
    return rank;
}

/// The next greater word with as many bits. `bits` must not be 0.
inline std::uint32_t next_combination(std::uint32_t bits) {
    const std::uint32_t filled = bits | (bits - 1);
    return (filled + 1) | (((~filled & (filled + 1)) - 1) >> (std::countr_zero(bits) + 1));
}

/// The tables for one width of board. Each is made when it is first needed, by whichever thread needs it.
class Quarters {
public:
    explicit Quarters(int columns) : columns_(columns) {}

    const QuarterTable& of(int rows) const;

private:
    int columns_;
    mutable std::array<std::once_flag, quarter_rows + 1> made_;
    mutable std::array<QuarterTable, quarter_rows + 1> tables_;
};

}  // namespace backtrack::queens::detail
