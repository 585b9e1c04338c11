#pragma once

#include <cstdint>

#include "backtrack/problems/exact_cover/matrix.hpp"

namespace backtrack::bench {

struct Danced {
    std::uint64_t solutions = 0;
    std::uint64_t nodes = 0;
};

/// Counts by a hand-written recursion on dancing links, over the same tree as `exact_cover::Covering`. Throws
/// std::invalid_argument if the matrix has colours.
Danced dance(const exact_cover::Matrix& matrix);

}  // namespace backtrack::bench
