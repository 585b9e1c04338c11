#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/self_checks/history.hpp"
#include "backtrack/detail/self_checks/mistakes.hpp"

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

BACKTRACK_DEFINITION void throw_history_of(const std::vector<Label>& labels, std::size_t rule) {
    throw RuleKeepsHistory(rule < labels.size() ? labels[rule].name : std::string());
}

}  // namespace backtrack::detail
