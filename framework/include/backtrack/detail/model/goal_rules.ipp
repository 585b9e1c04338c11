#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/model/goal_rules.hpp"
#include "backtrack/detail/model/labels.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION Settings settings_for(Purpose purpose, const std::vector<Label>& labels, Settings settings) {
    for (std::size_t rule = 0; rule < labels.size(); ++rule) {
        if (!serves(labels[rule].role, purpose, settings) || settings.outdated.contains(rule)) {
            settings.switched_off.insert(rule);
        }
    }
    return settings;
}

BACKTRACK_DEFINITION Settings for_fewer_solutions(const std::vector<Label>& labels, Settings settings) {
    for (const Role role : {Role::memo, Role::transpositions, Role::dominance}) {
        settings.outdated |= rules_with(labels, role);
    }
    if (!settings.representatives) {
        settings.outdated |= rules_with(labels, Role::symmetry);
    }
    settings.switched_off |= settings.outdated;
    return settings;
}

}  // namespace backtrack::detail
