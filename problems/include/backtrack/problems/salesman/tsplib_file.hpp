#pragma once

#include <iosfwd>

#include "backtrack/problems/salesman/distances.hpp"

namespace backtrack::salesman {

/// Reads a TSPLIB file of type TSP or ATSP. The file's city 1 is city 0. Throws `InputError`.
Distances read_tsplib(std::istream& input);

}  // namespace backtrack::salesman
