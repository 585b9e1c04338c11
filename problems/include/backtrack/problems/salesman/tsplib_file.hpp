#pragma once

#include <iosfwd>
#include <string_view>

#include "backtrack/problems/salesman/distances.hpp"

namespace backtrack::salesman {

/// The distances of a TSPLIB file of type TSP or ATSP, whose first city is city 0. Throws `InputError`, also if they
/// are not whole or the file has fixed edges; `read_cities` takes those. `encoding` is as for `text::LineReader`.
Distances read_tsplib(std::istream& input, std::string_view encoding = {});

}  // namespace backtrack::salesman
