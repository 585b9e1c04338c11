#include "node_listing.hpp"

#include <fmt/ranges.h>

#include <atomic>

namespace backtrack::cli::detail {

namespace {

/// The walk of a count sees every node, once the rules that only serve counts are off.
Answer list_nodes(const Task& count, const Request& request, const Emit& emit) {
    using namespace backtrack::detail;
    const analysis::Subject subject = count.runner(request).subject();
    const analysis::detail::Erased& inside = analysis::detail::erased(subject);
    Settings settings = settings_for(Purpose::list, inside.labels, inside.settings);
    std::uint64_t listed = 0;
    std::atomic<bool> has_enough = false;
    settings.threads = 1;
    settings.solution_limit = unlimited;
    settings.stop = [&] { return has_enough || (request.stop_when && request.stop_when()); };
    std::vector<std::string> moves;
    const analysis::detail::Result result = inside.observe(settings, [&](const analysis::detail::ErasedEvent& event) {
        if (has_enough || (event.kind != EventKind::node && event.kind != EventKind::solution)) {
            return;
        }
        moves.resize(event.depth);
        if (event.depth > 0) {
            moves.back() = event.move();
        }
        if (event.depth == request.depth_limit) {
            const std::string state = event.node();
            const bool goes_on = emit({state.empty() ? fmt::format("{}", fmt::join(moves, " ")) : state,
                                       {{"moves", Value::List(moves.begin(), moves.end())}, {"state", state}}});
            has_enough = ++listed == request.solution_limit || !goes_on;
        }
    });
    const Status status = listed == request.solution_limit       ? Status::solution_limit
                          : result.status == Status::depth_limit ? Status::complete
                                                                 : result.status;
    return {status, result.statistics, listed};
}

}  // namespace

Selection select_node_listing(const Requirements& wanted, const Instance& instance) {
    Selection selection = std::move(select_tasks(wanted, instance).back());
    const Task count =
        select_tasks({wanted.command, selection.strategy, Verb::count, wanted.request}, instance).front().task;
    selection.task = running(
        selection.task, [count](const Request& request, const Emit& emit) { return list_nodes(count, request, emit); });
    return selection;
}

}  // namespace backtrack::cli::detail
