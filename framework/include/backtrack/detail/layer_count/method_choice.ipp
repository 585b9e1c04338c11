#pragma once

#include <stdexcept>
#include <string>

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/hooks/hook_holder.hpp"
#include "backtrack/detail/layer_count/method_choice.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION Method count_method(const Settings& settings, bool has_table) {
    const auto& [cluster, checkpoint, progress] = settings.hooks;
    const char* const obstacle = !has_table                             ? "a search whose table is switched off"
                                 : settings.observer                    ? "an observer"
                                 : cluster                              ? "a cluster"
                                 : checkpoint && checkpoint->is_shard() ? "shards"
                                 : settings.solution_limit != unlimited ? "a solution limit"
                                 : settings.seed                        ? "shuffled moves"
                                 : settings.accelerators                ? "accelerators"
                                                                        : nullptr;
    Method method = settings.costs.method.value_or(Method::automatic);
    if (const std::optional<bool> has_state = checkpoint ? checkpoint->next_round_has_state() : std::nullopt) {
        if (method == (*has_state ? Method::depth_first : Method::layers)) {
            throw std::invalid_argument("the checkpoint holds a count by another method");
        }
        if (*has_state && obstacle != nullptr) {
            throw std::invalid_argument(std::string("the checkpoint holds a count by layers, which cannot go with ") +
                                        obstacle);
        }
        method = *has_state ? Method::layers : Method::depth_first;
    }
    if (method == Method::layers && obstacle != nullptr) {
        throw std::invalid_argument(std::string("a count by layers cannot go with ") + obstacle +
                                    "; depth-first search can");
    }
    return obstacle != nullptr ? Method::depth_first : method;
}

BACKTRACK_DEFINITION Settings trial_count_settings(Settings settings) {
    settings.hooks = {};
    settings.threads = 1;
    settings.node_limit = nodes_of_trial_count;
    return settings;
}

}  // namespace backtrack::detail
