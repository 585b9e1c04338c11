#pragma once

// A count cannot restart, so whatever it is to learn must be learnt before it begins.

#include "plan.hpp"

namespace backtrack::cp::detail {

/// The stages whose tree seems smallest on some milliseconds' worth of random paths: with weights that are learnt on
/// such paths, or without. That depends on nothing but the plan.
Stages stages_by_probes(Plan plan);

}  // namespace backtrack::cp::detail
