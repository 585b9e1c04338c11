#pragma once

#include <vector>

#include "backtrack/problems/salesman/distances.hpp"

namespace backtrack::salesman {

/// A short tour from city 0, by iterated local search. It depends on the distances alone. A thousand cities take about
/// a second.
std::vector<int> quick_tour(const Distances& distances);

}  // namespace backtrack::salesman
