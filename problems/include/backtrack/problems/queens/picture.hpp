#pragma once

#include <span>
#include <string>

#include "backtrack/problems/queens/puzzle.hpp"

namespace backtrack::queens {

/// An SVG document of a solution, given as each row's column. Given queens are red, and blocked squares crossed out.
std::string to_svg(const Puzzle& puzzle, std::span<const int> columns);

}  // namespace backtrack::queens
