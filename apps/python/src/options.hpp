#pragma once

#include <array>

#include "backtrack/search.hpp"
#include "interpreter.hpp"

namespace backtrack::python {

/// A tree that is never searched.
struct NoProblem {
    static int root() { return 0; }
    static bool is_solution(int /*state*/) { return false; }
    static std::array<int, 0> moves(int /*state*/) { return {}; }
    static int child(int state, int /*move*/) { return state; }
};

/// The limits and switches of a Python search, and the names of its rules in the order that they were added. They are
/// kept in a search of nothing, so that the library's own builders check them.
using Options = Search<NoProblem>;

void bind_options(nb::module_& module);

}  // namespace backtrack::python
