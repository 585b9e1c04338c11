#pragma once

#include <cstdint>
#include <vector>

#include "backtrack/problems/salesman/place_set.hpp"
#include "backtrack/problems/salesman/square_matrix.hpp"

namespace backtrack::salesman {

/// A time or a duration, as a whole number of the instance's smallest unit, so that times compare exactly.
using Time = std::int64_t;

/// When a visit may start, both ends included.
struct Window {
    Time opens = 0;
    Time closes = 0;

    bool operator==(const Window&) const = default;
};

/// An instance of the travelling salesman problem with time windows. A tour leaves place 0, the depot, when that opens,
/// visits every other place within its window, and is back before the depot closes. Waiting is free.
struct TimedPlaces {
    static constexpr int max_size = PlaceSet::capacity;
    static constexpr Time max_time = 1'000'000'000'000;
    static constexpr int max_decimals = 12;

    SquareMatrix<Time> travel;  ///< with the time spent at the place that is left; the diagonal is not used
    std::vector<Window> windows;
    int decimals = 0;  ///< a `Time` of 1 stands for 10^-decimals
    Time service = 0;  ///< the part of every tour's `travel` that is spent at the places, where a file says so

    int size() const { return travel.size(); }

    /// The `Time` that stands for 1.
    Time unit() const;
};

/// Throws std::invalid_argument unless there is a window for each place, none closes before it opens, no time is
/// negative, and the limits above are kept.
void validate(const TimedPlaces& places);

}  // namespace backtrack::salesman
