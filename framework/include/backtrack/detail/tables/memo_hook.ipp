#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/self_checks/mistakes.hpp"
#include "backtrack/detail/tables/memo_hook.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION void throw_wrong_count(const Label& table, std::uint64_t depth, const BigCount& stored,
                                            const BigCount& recounted) {
    throw TableMisleads(table.name, "holds " + to_string(stored) + " solutions for the key of a state at depth " +
                                        std::to_string(depth) + ", but a recount gives " + to_string(recounted) +
                                        ". The key must hold all that decides what can follow a state");
}

}  // namespace backtrack::detail
