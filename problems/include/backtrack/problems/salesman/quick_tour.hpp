#pragma once

#include <vector>

#include "backtrack/give_up.hpp"
#include "backtrack/problems/salesman/cities.hpp"

namespace backtrack::salesman {

/// A short tour from city 0, by iterated local search. It depends on the distances alone. A thousand cities take about
/// a second. If it `gives_up`, it returns the best tour so far.
std::vector<int> quick_tour(const Distances& distances, const GivesUp& gives_up = {}, const FixedEdges& fixed = {});

}  // namespace backtrack::salesman
