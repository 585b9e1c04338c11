#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/self_checks/mistakes.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION RuleKeepsHistory::RuleKeepsHistory(const std::string& name)
    : Discrediting((name.empty() ? "a rule" : "the pruner '" + name + "'") +
                   " gave another verdict when it was asked about the same node again. A rule must keep no "
                   "history; to remember states, use memoize, transpositions or dominance"),
      pruner(name) {}

BACKTRACK_DEFINITION TableMisleads::TableMisleads(const std::string& name, const std::string& fault)
    : Discrediting("the table '" + name + "' " + fault), table(name) {}

}  // namespace backtrack::detail
