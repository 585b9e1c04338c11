#include "backtrack/analysis/detail/erased.hpp"

#include "backtrack/detail/model/labels.hpp"

namespace backtrack::analysis::detail {

bool Erased::is_served_by(Role role) const { return serves(role, purpose_of(kind), settings); }

Settings Erased::goal_settings() const { return settings_for(purpose_of(kind), labels, settings); }

RuleSet Erased::rules_on(Role role) const { return rules_with(labels, role) - goal_settings().switched_off; }

std::optional<std::size_t> Erased::table() const {
    const RuleSet tables = rules_on(Role::memo) | rules_on(Role::transpositions) | rules_on(Role::dominance);
    return tables.empty() ? std::nullopt : std::optional(*tables.begin());
}

}  // namespace backtrack::analysis::detail
