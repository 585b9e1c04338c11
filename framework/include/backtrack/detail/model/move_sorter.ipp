#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/model/move_sorter.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION void sort_keys(KeyedPlaces<std::int64_t>& keys) { sort_keys<std::int64_t>(keys); }

}  // namespace backtrack::detail
