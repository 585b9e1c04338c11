#pragma once

// The meaning of each FlatZinc constraint: the builtins, and the globals that our MiniZinc library passes on.

#include <span>
#include <string_view>

#include "term.hpp"

namespace backtrack::flatzinc {

/// Throws std::invalid_argument for an unknown name, and for arguments that do not fit it.
cp::Constraint constraint_for(std::string_view name, std::span<const Term> arguments);

/// The name of a constraint, less any `_reif` or `_imp`.
std::string_view without_reification(std::string_view name);

/// That `truth` is true exactly if `plain` holds or, if it `is_half`, only if. One that `is_logic` is tied to it by two
/// implications.
cp::Constraint reified(const cp::Constraint& plain, const Term& truth, bool is_half, bool is_logic);

// These throw std::invalid_argument.

void require_arity(std::string_view name, std::size_t wanted, std::size_t given);

/// Of a sum whose first two arguments are its coefficients and its variables.
std::size_t count_terms(std::span<const Term> arguments);

}  // namespace backtrack::flatzinc
