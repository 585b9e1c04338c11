#pragma once

#include <functional>
#include <string>

#include "backtrack/problems/flatzinc/flatzinc_file.hpp"
#include "term.hpp"

namespace backtrack::flatzinc {

/// Adds what one annotation of the solve item asks for: phases, hints, restarts or a neighbourhood. `pass_over` is told
/// the name of each part that is not known. Throws std::invalid_argument.
void add_search(const Term& annotation, FlatModel& flat, const std::function<void(const std::string&)>& pass_over);

}  // namespace backtrack::flatzinc
