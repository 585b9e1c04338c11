#pragma once

// Checks what bounds an objective, or narrows a model for it, against a list of all the model's solutions.

#include <cstdint>
#include <vector>

#include "backtrack/cp/cp.hpp"

namespace cp_test {

/// `solutions` are the values of `variables` in all those of `model`, sorted. It gives the model a random sum to
/// minimise or maximise. The linear relaxation must then lose no solution within a limit, and each part of a portfolio
/// must find the optimum by itself.
void check_bounds(backtrack::cp::Model model, const backtrack::cp::Variables& variables,
                  const std::vector<std::vector<backtrack::cp::Value>>& solutions, std::uint64_t seed);

}  // namespace cp_test
