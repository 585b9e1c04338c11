#include "jobs.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "backtrack/bits.hpp"

namespace backtrack::queens::gpu {

namespace {

using detail::Plan;

static_assert(most_columns == Halves::max_size && most_half_rows == detail::most_half_rows);

/// Each prefix fills whole groups of keys, so short lists can afford only few prefixes.
int tables_for(int key_bits, int rows) {
    const int prefix_bits = std::clamp(2 * rows - 11, 0, 11);
    return std::clamp((key_bits - prefix_bits + table_bits - 1) / table_bits, least_tables, most_tables);
}

/// The columns start on the side of the board that has fewer of them, so that the near part settles the rank.
Half half_of(const Plan& plan, int side) {
    const int on_left = std::popcount(plan.columns[side] & low_bits<std::uint32_t>(plan.n / 2));
    const bool starts_left = 2 * on_left < plan.rows;
    Half half{};
    half.ranking_columns = static_cast<std::uint16_t>(std::min(on_left, plan.rows - on_left));
    half.flipped_rows = static_cast<std::uint16_t>((plan.ranks ? plan.ranks->left_in_band[side] : 0) |
                                                   (starts_left ? 0 : low_bits<std::uint32_t>(plan.rows)));
    int place = 0;
    for (const int column : bit_indices(plan.columns[side])) {
        const int index = starts_left ? place : plan.rows - 1 - place;
        half.columns[index] = static_cast<std::uint8_t>(column);
        half.free_rows[index] = plan.free_rows[side][column];
        ++place;
    }
    return half;
}

/// In the first plan a column's queen is in one of `rows`, and in the second she is not. The keys are left as they
/// were.
std::array<Plan, 2> split_column(const Plan& plan, int side, int column, std::uint32_t rows) {
    std::array<Plan, 2> plans{plan, plan};
    plans[0].free_rows[side][column] &= static_cast<std::uint16_t>(rows);
    plans[1].free_rows[side][column] &= static_cast<std::uint16_t>(~rows);
    return plans;
}

std::vector<detail::Square> free_squares_on(const Plan& plan, int side, detail::Diagonal diagonal) {
    std::vector<detail::Square> squares;
    for (const int column : bit_indices(plan.columns[side])) {
        for (const int row : bit_indices(std::uint32_t{plan.free_rows[side][column]})) {
            if (plan.diagonal_through({side, row, column}, diagonal.way) == diagonal) {
                squares.push_back({side, row, column});
            }
        }
    }
    return squares;
}

}  // namespace

Job job_of(const Plan& plan) {
    Job job{.halves = {half_of(plan, 0), half_of(plan, 1)},
            .key_places = {},
            .n = static_cast<std::uint8_t>(plan.n),
            .rows = static_cast<std::uint8_t>(plan.rows),
            .key_bits = static_cast<std::uint8_t>(plan.key_bits),
            .tables = static_cast<std::uint8_t>(tables_for(plan.key_bits, plan.rows)),
            .lesser_rank = static_cast<std::uint16_t>(plan.ranks ? plan.ranks->lesser : UINT16_MAX),
            .greater_rank = static_cast<std::uint16_t>(plan.ranks ? plan.ranks->greater : UINT16_MAX)};
    for (int bit = 0; bit < plan.key_bits; ++bit) {
        const auto [way, sum] = plan.key_diagonals[bit];
        job.key_places[way][sum] = static_cast<std::uint8_t>(bit + 1);
    }
    return job;
}

// It takes a diagonal on which one half has the fewest squares. A queen on one of those drives the other half off the
// diagonal, and without her the first half is a square nearer to leaving it.
std::array<Plan, 2> split_for_shorter_keys(const Plan& plan) {
    std::vector<detail::Square> fewest;
    for (const detail::Diagonal diagonal : std::span(plan.key_diagonals).first(plan.key_bits)) {
        for (int side = 0; side < 2; ++side) {
            if (const auto squares = free_squares_on(plan, side, diagonal);
                fewest.empty() || squares.size() < fewest.size()) {
                fewest = squares;
            }
        }
    }
    const detail::Square chosen = fewest.front();
    std::array<Plan, 2> plans = split_column(plan, chosen.side, chosen.column, 1U << chosen.row);
    for (int way = 0; way < 2; ++way) {
        plans[0].ban(1 - chosen.side, plan.diagonal_through(chosen, way));
    }
    std::ranges::for_each(plans, &Plan::give_key_bits);
    return plans;
}

std::array<Plan, 2> split_for_shorter_list(const Plan& plan, int side) {
    // Of columns with equally many rows it takes the outermost, so the two parts get shorter in turn.
    const Half half = half_of(plan, side);
    int freest = 0;
    for (int turn = 1; turn < plan.rows; ++turn) {
        const int index = turn % 2 == 0 ? turn / 2 : plan.rows - 1 - turn / 2;
        freest = std::popcount(half.free_rows[index]) > std::popcount(half.free_rows[freest]) ? index : freest;
    }
    std::uint32_t rows = half.free_rows[freest];
    for (int dropped = std::popcount(rows) / 2; dropped != 0; --dropped) {
        rows &= rows - 1;
    }
    std::array<Plan, 2> plans = split_column(plan, side, half.columns[freest], rows);
    std::ranges::for_each(plans, &Plan::give_key_bits);
    return plans;
}

}  // namespace backtrack::queens::gpu
