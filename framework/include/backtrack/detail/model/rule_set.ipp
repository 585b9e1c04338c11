#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/model/rule_set.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION bool RuleSet::contains(std::size_t rule) const { return std::ranges::binary_search(rules_, rule); }

BACKTRACK_DEFINITION void RuleSet::insert(std::size_t rule) {
    if (!contains(rule)) {
        rules_.insert(std::ranges::lower_bound(rules_, rule), rule);
    }
}

BACKTRACK_DEFINITION RuleSet& RuleSet::operator|=(const RuleSet& other) {
    for (const std::size_t rule : other) {
        insert(rule);
    }
    return *this;
}

BACKTRACK_DEFINITION RuleSet& RuleSet::operator-=(const RuleSet& other) {
    std::erase_if(rules_, [&](std::size_t rule) { return other.contains(rule); });
    return *this;
}

}  // namespace backtrack::detail
