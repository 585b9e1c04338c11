#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/model/history.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION void Verdicts::require_same(const Verdicts& again, const std::vector<Label>& labels) const {
    for (std::size_t rule = 0; rule < std::min(cuts.size(), again.cuts.size()); ++rule) {
        if (cuts[rule] != again.cuts[rule]) {
            throw RuleKeepsHistory(labels[rule].name);
        }
    }
    if (entered != again.entered) {
        throw RuleKeepsHistory();
    }
}

BACKTRACK_DEFINITION RuleKeepsHistory::RuleKeepsHistory(const std::string& name)
    : std::logic_error((name.empty() ? "a rule" : "the pruner '" + name + "'") +
                       " gave another verdict when it was asked about the same node again. A rule must keep no "
                       "history; to remember states, use memoize, transpositions or dominance"),
      pruner(name) {}

}  // namespace backtrack::detail
