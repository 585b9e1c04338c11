#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/model/expander.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION void throw_unstable_moves() {
    throw std::logic_error(
        "a state's moves differed when its path was replayed: they must depend on the path alone, and `undo` must "
        "restore order as well as contents");
}

}  // namespace backtrack::detail
