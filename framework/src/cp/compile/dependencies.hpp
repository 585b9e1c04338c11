#pragma once

#include "aliases.hpp"

namespace backtrack::cp::detail {

/// From the arithmetic and the short equations of `model`. `root` has the variables of `aliases`.
Dependencies find_dependencies(const ModelData& model, const Aliases& aliases, const Store& root);

}  // namespace backtrack::cp::detail
