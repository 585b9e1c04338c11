#pragma once

#include <optional>
#include <span>
#include <string>

#include "term.hpp"

namespace backtrack::flatzinc {

/// What the annotations of a constraint say of its place in the MiniZinc model: the name of its item, or of an
/// expression in that, or else its file and line, as in "roster.mzn line 12".
std::optional<std::string> name_in_model(std::span<const Term> annotations);

/// The name that the author gave the constraint, in a form that a pruner can have.
std::optional<std::string> pruner_name_in_model(std::span<const Term> annotations);

}  // namespace backtrack::flatzinc
