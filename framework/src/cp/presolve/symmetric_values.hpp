#pragma once

// Variables that are only ever compared for equality with each other, like the colours of a graph, can have their
// values renamed. It may also matter that the greatest of them is small, since the renaming uses the least values.

#include "freedoms.hpp"
#include "restrictions.hpp"

namespace backtrack::cp::detail {

/// In each set, variables that must differ from the most others before them come first.
std::vector<Restrictions::Interchangeable> find_symmetric_values(const MergedModel& merged,
                                                                 const std::vector<Freedom>& freedoms);

}  // namespace backtrack::cp::detail
