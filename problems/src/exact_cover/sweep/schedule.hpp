#pragma once

#include <limits>
#include <vector>

#include "backtrack/problems/exact_cover/matrix.hpp"
#include "color_codes.hpp"

namespace backtrack::exact_cover::detail {

/// What follows from an order of the primary items: when each option is tried, and when each item is in the boundary.
struct Schedule {
    static constexpr int never = std::numeric_limits<int>::max();

    /// The first step that has an option with an item, and the last that needs to know whether one was chosen.
    struct Span {
        int first = never;
        int last = -1;

        /// A step chooses one option at most, so an item that matters at only one step needs no record.
        bool needs_bits() const { return first < last; }
    };

    /// `items` has each primary item once.
    Schedule(const Matrix& matrix, const ColorCodes& codes, std::vector<int> items);

    std::vector<int> order;           ///< the primary item of each step
    std::vector<int> step_of_option;  ///< `never` for one with no primary item
    std::vector<Span> spans;          ///< of each item

    /// Whether the spans that hold any one step have at most `Sweep::width_limit` bits.
    bool fits = true;

    /// The sum over the steps of 2 to the power of the boundary's bits. It is infinite unless `fits`.
    double most_subproblems = 1;
};

}  // namespace backtrack::exact_cover::detail
