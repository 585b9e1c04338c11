#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/goals/by_frontier.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION void refuse_for_frontier(const Settings& settings, const std::string& method) {
    const Hooks& hooks = settings.hooks;
    const char* const refused = settings.observer                                  ? "an observer"
                                : hooks.cluster                                    ? "a cluster"
                                : hooks.checkpoint && hooks.checkpoint->is_shard() ? "shards"

                                                                                   : nullptr;
    if (refused != nullptr) {
        throw std::invalid_argument(method + " keeps its open nodes in memory, and cannot go with " + refused +
                                    "; depth-first search can");
    }
}

}  // namespace backtrack::detail
