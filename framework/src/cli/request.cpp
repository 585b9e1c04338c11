#include "backtrack/cli/request.hpp"

namespace backtrack::cli {

using namespace backtrack::detail;

void Request::configure(const std::vector<Label>& labels, Settings& settings) const {
    settings.threads = threads;
    settings.stop = stop_when;
    settings.hooks = hooks;
    settings.record_depths = wants_statistics;
    settings.seed = seed ? seed : settings.seed;
    settings.depth_limit = depth_limit.value_or(settings.depth_limit);
    settings.node_limit = node_limit.value_or(settings.node_limit);
    settings.solution_limit = solution_limit.value_or(settings.solution_limit);
    settings.seconds = time_limit ? time_limit->count() : settings.seconds;
    if (pruners) {
        std::vector<std::string> on = names(labels, Family::pruner);
        std::erase_if(on, [&](const std::string& name) { return !prunes(name); });
        settings.switched_off = all_pruners_but(labels, on);
    }
    if (ordering == random_order) {
        settings.seed = seed.value_or(0);
        settings.ordering.reset();
    } else if (ordering) {
        settings.ordering = find_ordering(labels, *ordering);
    }
}

}  // namespace backtrack::cli
