#pragma once

#include <iosfwd>
#include <string_view>

#include "backtrack/problems/salesman/timed_places.hpp"

namespace backtrack::salesman {

/// Reads a matrix of travel times with the windows below it, LKH-3's form of TSPLIB, or Solomon's columns. Throws
/// `InputError`. `encoding` is as for `text::LineReader`, and `metric` as in `CityFileOptions`.
TimedPlaces read_timed_places(std::istream& input, std::string_view encoding = {}, std::string_view metric = {});

}  // namespace backtrack::salesman
