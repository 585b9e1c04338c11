#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/self_checks/cut_samples.hpp"
#include "backtrack/detail/self_checks/mistakes.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION void throw_lost_solution(const Label& table, std::uint64_t depth) {
    throw TableMisleads(
        table.name,
        "cut a state at depth " + std::to_string(depth) + " that leads to a solution which the search missed. " +
            (table.role == Role::dominance ? "Its key leaves something out, or its test lets a worse state dominate"
                                           : "Its key must hold all that decides what can follow a state"));
}

}  // namespace backtrack::detail
