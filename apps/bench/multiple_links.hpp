#pragma once

#include <cstdint>

#include "backtrack/problems/exact_cover/matrix.hpp"

namespace backtrack::bench {

/// Counts the covers of a matrix with multiplicities and no colours, by a hand-written Algorithm M.
std::uint64_t count_by_algorithm_m(const exact_cover::Matrix& matrix);

}  // namespace backtrack::bench
