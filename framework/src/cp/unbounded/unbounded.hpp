#pragma once

// A variable that was declared with no bounds is searched within artificial ones. A search of the whole tree then
// answers the question only if nothing is lost beyond them. That is worked out here, over all the integers.

#include <cstdint>
#include <optional>

#include "cp/model/model_data.hpp"

namespace backtrack::cp::detail {

/// A variable beyond whose artificial bounds there may be a solution that differs in what is not hidden.
std::optional<std::int32_t> variable_that_hides_solutions(const ModelData& model);

/// Whether the model has no solution at all if it has none within the artificial bounds. Only solutions whose objective
/// beats `cost` count, if that is given.
bool is_refuted_by_search(const ModelData& model, std::optional<Value> cost);

}  // namespace backtrack::cp::detail
