#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/hooks/navigator.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION void Children::add(std::uint64_t rank, Count weight) {
    ranks.push_back(rank);
    weights.push_back(weight);
}

BACKTRACK_DEFINITION bool Navigator::go_to(const Path& wanted, const std::function<bool()>& gives_up) {
    for (const std::size_t shared = common_prefix(path_, wanted); path_.size() > shared;) {
        leave();
    }
    while (path_.size() < wanted.size() && !(gives_up && gives_up()) && enter(wanted[path_.size()])) {
    }
    return path_.size() == wanted.size();
}

}  // namespace backtrack::detail
