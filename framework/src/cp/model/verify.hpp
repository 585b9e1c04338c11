#pragma once

#include <span>

#include "model_data.hpp"

namespace backtrack::cp::detail {

/// Whether `values`, one for each variable, are a solution. It goes by the meaning of each constraint, and shares no
/// code with the propagators.
bool is_solution(const ModelData& model, std::span<const Value> values);

/// Whether a user's propagator holds if its `variables` have `values`. It is shown no values of other variables.
bool propagator_accepts(const UserFunction& user, std::span<const Operand> variables, std::span<const Value> values);

}  // namespace backtrack::cp::detail
