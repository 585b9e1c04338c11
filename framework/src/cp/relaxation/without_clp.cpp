// For a build of the library on a machine that lacks Clp.

#include "simplex.hpp"

namespace backtrack::cp::detail {

const bool has_simplex = false;

std::unique_ptr<Simplex> make_simplex() { return nullptr; }

}  // namespace backtrack::cp::detail
