#pragma once

#include <iosfwd>

#include "backtrack/problems/salesman/timed_places.hpp"

namespace backtrack::salesman {

/// Reads the number of places, the matrix of travel times, and each place's window. Throws `InputError`.
TimedPlaces read_timed_places(std::istream& input);

}  // namespace backtrack::salesman
