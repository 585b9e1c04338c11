#pragma once

#include <cstdint>
#include <span>

#include "backtrack/problems/salesman/square_matrix.hpp"

namespace backtrack::salesman {

/// An instance of the travelling salesman problem: the distance from each city to each other. The diagonal is 0.
using Distances = SquareMatrix<std::int32_t>;

/// A sum of distances.
using Length = std::int64_t;

inline constexpr int max_cities = 3000;

/// Throws std::invalid_argument unless there are from 1 to `max_cities`, the diagonal is 0 and no distance is negative.
void validate(const Distances& distances);

bool is_symmetric(const Distances& distances);

/// From the first city of `tour` through the others, and back.
Length tour_length(const Distances& distances, std::span<const int> tour);

}  // namespace backtrack::salesman
