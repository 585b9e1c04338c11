#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/model/rule_evaluator.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION void add_cuts(const std::vector<Label>& labels, const std::uint64_t* by_part, GroupState* groups,
                                   std::vector<std::uint64_t>& by_rule) {
    by_rule.resize(labels.size());
    for (std::size_t rule = 0, index = 0; rule < labels.size(); ++rule) {
        const std::size_t part = labels[rule].part;
        index = rule != 0 && labels[rule - 1].part == part ? index + 1 : 0;
        const bool is_in_group = groups != nullptr && groups[part].cuts.size() > 1;
        by_rule[rule] += is_in_group ? std::exchange(groups[part].cuts[index], 0) : by_part[part];
    }
}

}  // namespace backtrack::detail
