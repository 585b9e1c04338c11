#include "backtrack/cli/request.hpp"

#include <algorithm>

namespace backtrack::cli {

using namespace backtrack::detail;

bool Request::prunes(std::string_view name) const {
    return !pruners || std::ranges::find(*pruners, name) != pruners->end();
}

std::optional<std::chrono::steady_clock::time_point> Request::deadline() const {
    constexpr std::chrono::duration<double> longest = std::chrono::years(100);
    if (!started || !time_limit) {
        return std::nullopt;
    }
    return *started + std::chrono::duration_cast<std::chrono::steady_clock::duration>(std::min(*time_limit, longest));
}

GivesUp Request::gives_up() const {
    if (hooks.cluster) {
        return {};  // all ranks must come to the same search
    }
    return [this] {
        const auto end = deadline();
        return (end && std::chrono::steady_clock::now() >= *end) || (stop_when && stop_when());
    };
}

bool Request::may_skip_search() const {
    return !depth_limit && !node_limit && !solution_limit && !time_limit && !wants_statistics && !is_shard &&
           !hooks.checkpoint && !hooks.cluster;
}

void Request::on_progress(std::function<void(const Progress&)> report, std::chrono::duration<double> period) {
    hooks.progress = make_progress_hook(std::move(report), period.count());
}

void Request::configure(const std::vector<Label>& labels, Settings& settings) const {
    settings.threads = threads;
    settings.device = device.value_or(settings.device);
    settings.stop = stop_when;
    settings.hooks = hooks;
    settings.memory = memory_limit ? memory_limit : settings.memory;
    settings.costs = {.gap = gap.value_or(0), .method = method};
    if (!better_than.empty()) {
        settings.costs.better_than = CostValue(better_than);
    }
    if (on_improvement) {
        settings.costs.on_improvement = [tell = on_improvement](const CostValue& cost) { tell(cost.list()); };
    }
    settings.record_depths = wants_statistics;
    settings.seed = seed ? seed : settings.seed;
    settings.on_full_table = on_full_table;
    if (depth_limit) {
        settings.limit_depth(*depth_limit);
    }
    settings.node_limit = node_limit.value_or(settings.node_limit);
    settings.solution_limit = solution_limit.value_or(settings.solution_limit);
    settings.seconds = time_limit ? time_limit->count() : settings.seconds;
    settings.deadline = deadline();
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
