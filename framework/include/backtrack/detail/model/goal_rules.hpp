// Which rules serve which goals.
#pragma once

#include <vector>

#include "backtrack/detail/model/model.hpp"
#include "backtrack/detail/model/settings.hpp"

namespace backtrack::detail {

/// What a goal wants of the solutions. `shortest` wants a first one, and `list` wants each.
enum class Purpose { count, first, optimize, list };

inline bool serves(Role role, Purpose purpose, const Settings& settings) {
    switch (role) {
        case Role::symmetry:
            return purpose == Purpose::count || settings.representatives;
        case Role::memo:
            return purpose == Purpose::count;
        case Role::transpositions:
            return purpose == Purpose::first;
        case Role::dominance:
            return purpose == Purpose::optimize;
        default:
            return true;
    }
}

/// `settings` with the rules switched off that do not serve the purpose.
Settings settings_for(Purpose purpose, const std::vector<Label>& labels, Settings settings);

/// `settings` with the rules outdated that let one subtree stand for another.
Settings for_fewer_solutions(const std::vector<Label>& labels, Settings settings);

}  // namespace backtrack::detail
