#include "plan.hpp"

#include <algorithm>
#include <bit>
#include <compare>
#include <cstdlib>
#include <utility>

#include "backtrack/bits.hpp"

namespace backtrack::queens::detail {

namespace {

std::uint32_t reversed(std::uint32_t word, int bits) {
    std::uint32_t image = 0;
    for (const int bit : bit_indices(word)) {
        image |= 1U << (bits - 1 - bit);
    }
    return image;
}

/// Each bit of a set of rows, as a digit of four bits.
std::uint64_t as_digits(std::uint32_t rows) {
    static constexpr auto of_six = [] {
        std::array<std::uint32_t, 64> table{};
        for (std::uint32_t bits = 1; bits < table.size(); ++bits) {
            table[bits] = table[bits / 2] << 4 | bits % 2;
        }
        return table;
    }();
    return std::uint64_t{of_six[rows / 64]} << 24 | of_six[rows % 64];
}

/// How many free squares a half has on each diagonal of one direction that reaches the other half, from its nearest
/// corner on.
class SquareCounts {
public:
    /// `distance` is the column's from the edge of the board that these diagonals leave on their way to the other half.
    void add_column(std::uint64_t digits, int distance, int rows) {
        const int lost = distance + 1 - rows;  // so many rows are too far from the other half
        digits_ += lost <= 0 ? __uint128_t{digits} << -4 * lost : digits >> 4 * std::min(lost, most_half_rows);
    }

    int operator[](int place) const { return static_cast<int>(digits_ >> 4 * place) & 15; }

private:
    __uint128_t digits_ = 0;
};

}  // namespace

Division division_of(int n, const Halves::State& s, bool is_ranked) {
    Division division{n, std::span(s.band).first(s.placed), s.top, s.bottom, 0, is_ranked};
    // On an odd board the middle row's queen must be nearer the centre than the middle column's; see Halves.
    const int centre = n / 2;
    const int middle_row = s.placed / 2;
    if (const int distance = n % 2 == 0 ? 0 : std::abs(s.band[middle_row] - centre); distance != 0) {
        division.weight = 2;
        division.banned_in_middle_column = low_bits<std::uint32_t>(std::max(distance - middle_row - 1, 0));
        for (int row = 0; row < s.placed; ++row) {
            division.weight = s.band[row] == centre && std::abs(row - middle_row) < distance ? 0 : division.weight;
        }
    }
    return division;
}

void Plan::ban(int side, Diagonal diagonal) {
    for (const int column : bit_indices(columns[side])) {
        const int row = diagonal.way == side ? diagonal.sum - column : n - 1 + column - diagonal.sum;
        if (row >= 0 && row < rows) {
            free_rows[side][column] &= static_cast<std::uint16_t>(~(1U << row));
        }
    }
}

// Lists are divided by their highest bits, which should rule out as many pairs as they can. So all diagonals of the
// more crowded direction come first: they compete for the same queens, and tell more together than the busiest of both
// directions do. Within a direction, a diagonal's bit is the higher the more pairs of squares it has.
void Plan::give_key_bits() {
    std::array<std::array<SquareCounts, 2>, 2> squares;  // by side and way
    for (int side = 0; side < 2; ++side) {
        for (const int column : bit_indices(columns[side])) {
            const std::uint64_t digits = as_digits(free_rows[side][column]);
            squares[side][side].add_column(digits, n - 1 - column, rows);
            squares[side][1 - side].add_column(digits, column, rows);
        }
    }

    constexpr int place_bits = 5;
    constexpr int per_way = 24;  // more than a direction has, and whole vectors
    const int last = 2 * rows - 2;
    std::array<std::array<std::int16_t, per_way>, 2> order;  // pairs of squares, and then the place
    std::array<int, 2> sizes{};
    std::array<int, 2> all_pairs{};
    for (int way = 0; way < 2; ++way) {
        order[way].fill(INT16_MAX);
        for (int place = 0; place <= last; ++place) {
            const int pairs = squares[way][way][place] * squares[1 - way][way][last - place];
            order[way][sizes[way]] = static_cast<std::int16_t>(pairs != 0 ? pairs << place_bits | place : INT16_MAX);
            sizes[way] += pairs != 0 ? 1 : 0;
            all_pairs[way] += pairs;
        }
    }
    key_bits = sizes[0] + sizes[1];
    const int crowded = all_pairs[1] > all_pairs[0] ? 1 : 0;
    for (int way = 0; way < 2; ++way) {
        for (const std::int16_t own : std::span(order[way]).first(sizes[way])) {
            // Counting the lesser ones has no branch, and is quicker than a sort.
            auto bit = static_cast<std::int16_t>(way == crowded ? sizes[1 - way] : 0);
            for (const std::int16_t other : order[way]) {
                bit = static_cast<std::int16_t>(bit + (other < own ? 1 : 0));
            }
            key_diagonals[bit] = {static_cast<std::uint8_t>(way),
                                  static_cast<std::uint8_t>(n - rows + own % (1 << place_bits))};
        }
    }
}

std::variant<Plan, std::uint64_t> plan_of(const Division& division) {
    const int n = division.n;
    const int rows = std::popcount(division.top);
    std::optional<Ranks> ranks;
    if (division.is_ranked) {
        const int side = n / 2;
        const auto ranks_of = [side](std::uint32_t one, std::uint32_t other) {
            const auto rank = [side](std::uint32_t word) {
                return (word ^ word >> 1) & low_bits<std::uint32_t>(side) >> 1;
            };
            return std::pair(std::max(rank(one), rank(other)), std::min(rank(one), rank(other)));
        };
        std::uint32_t upper_columns = division.top;
        std::array<std::uint32_t, 2> left_in_band{};
        for (int row = rows; row < n - rows; ++row) {
            const int column = division.band[row - rows];
            upper_columns |= row < side ? 1U << column : 0;
            left_in_band[row < side ? 0 : 1] |= column < side ? 1U << std::min(row, n - 1 - row) : 0;
        }
        const auto of_columns = ranks_of(upper_columns, reversed(upper_columns >> side, side));
        const auto of_band = ranks_of(left_in_band[0], left_in_band[1]);
        if (rows == 0) {
            return division.weight * (of_band < of_columns ? 2 : of_band == of_columns ? 1 : 0);
        }
        // The band's rows give a rank its highest bits, and may rule the whole division out.
        if (of_band.first >> rows > of_columns.first >> rows) {
            return std::uint64_t{0};
        }
        ranks = {left_in_band, of_columns.second, of_columns.first};
    }
    if (rows == 0 || division.weight == 0) {
        return division.weight;
    }

    Plan plan{n, rows, {division.top, division.bottom}, {}, ranks};
    const auto all_rows = low_bits<std::uint32_t>(rows);
    for (int side = 0; side < 2; ++side) {
        plan.free_rows[side].fill(static_cast<std::uint16_t>(all_rows));
        plan.free_rows[side][n / 2] &=
            static_cast<std::uint16_t>(~reversed(division.banned_in_middle_column & all_rows, rows));
        for (int row = rows; row < n - rows; ++row) {
            for (int way = 0; way < 2; ++way) {
                plan.ban(side, plan.diagonal_through({0, row, division.band[row - rows]}, way));
            }
        }
    }
    plan.give_key_bits();
    return plan;
}

}  // namespace backtrack::queens::detail
