#pragma once

// A division is a solution of the search `Halves` or `RankedHalves`, and stands for all the boards that have it.

#include <cstdint>
#include <span>

#include "backtrack/problems/queens/halves.hpp"

namespace backtrack::queens::detail {

/// A band of middle rows with its queens, and the columns of the halves above and below it.
struct Division {
    int n = 0;
    std::span<const std::uint8_t> band{};  ///< a column for each of its rows, from the top down
    std::uint32_t top = 0;
    std::uint32_t bottom = 0;
    std::uint32_t banned_in_middle_column = 0;  ///< a bit for each row of a half, from the band outwards
    /// For even n: a board counts twice if its rows rank below its columns, and not at all if they rank above.
    /// ranked_halves.hpp defines the ranks.
    bool is_ranked = false;
    std::uint64_t weight = 1;  ///< what each board counts for, besides that
};

/// The division whose boards are the `multiplicity` of `s`. It refers to `s`.
Division division_of(int n, const Halves::State& s, bool is_ranked);

/// Its boards with their weights, counted on the processor.
std::uint64_t count_boards(const Division& division);

}  // namespace backtrack::queens::detail
