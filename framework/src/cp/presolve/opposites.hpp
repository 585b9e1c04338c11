#pragma once

// Rewrites a model for a search that wants one best solution. Some solutions may be lost, but never all the best, and
// each that is left is a solution of the model as it was.

#include <optional>
#include <vector>

#include "cp/model/model_data.hpp"

namespace backtrack::cp::detail {

/// Nothing if there is nothing to gain. The variables stay as they are, and those in `branched` lose no solutions.
std::optional<ModelData> with_opposites(const ModelData& model, const std::vector<IntVar>& branched);

}  // namespace backtrack::cp::detail
