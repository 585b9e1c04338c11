// The goals that search by frontier: the anytime beam, A* and breadth-first search.
#pragma once

#include <cstdint>
#include <memory>
#include <new>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/detail/frontier/best_first.hpp"
#include "backtrack/detail/frontier/layers.hpp"
#include "backtrack/detail/goals/objective.hpp"
#include "backtrack/detail/goals/undivided.hpp"
#include "backtrack/detail/self_checks/history.hpp"

namespace backtrack::detail {

/// Makes a round of `Layers` or `BestFirst`.
template <class M, class F, class Method>
class FrontierRound final : public ResumableSearch {
public:
    FrontierRound(Objective<M, F>& objective, Method& method, const Settings& settings)
        : ResumableSearch(objective.incumbent.goal_kind(), settings, objective.model.labels),
          objective_(objective),
          method_(method) {}

    /// `parameters` tell this round from all others, for a checkpoint.
    [[gnu::cold]] RunResult run(const std::vector<std::uint64_t>& parameters) {
        objective_.template start_round<true>(round().settings);
        round().parameters = parameters;
        objective_.describe(round());
        RunResult result = run_round(objective_.model, std::move(round()));
        if (result.status != Status::solution_limit) {
            method_.frontier.offer_solution(result.counters);
        }
        result.statistics.table = method_.frontier.statistics(result.counters);
        objective_.series.add(result.statistics);
        return result;
    }

private:
    bool advance(std::uint64_t most, Counters& counters) override {
        if (std::exchange(is_restored_, false)) {
            method_.frontier.heed_incumbent();
        }
        const bool goes_on = method_.advance(most, counters);
        if (goes_on && method_.frontier.is_full()) {
            stop(Status::memory_limit);
        }
        return goes_on;
    }

    void save_to(NumberPacker& out) override {
        if (!is_over()) {
            method_.save(out);
        }
    }

    void restore_from([[maybe_unused]] NumberUnpacker& in) override {
        if constexpr (M::template has_feature<Hookable>) {
            method_.restore(in, round().start.counters);
            is_restored_ = true;
        }
    }

    void flush_counters(Counters& counters) override { method_.frontier.flush_counters(counters); }

    Objective<M, F>& objective_;
    Method& method_;
    bool is_restored_ = false;  ///< and has made no step since
};

/// `method` is its name in a sentence.
[[gnu::cold]] void refuse_for_frontier(const Settings& settings, const std::string& method);

template <class M, class F>
void require_bound_on(const Objective<M, F>& objective, const Settings& settings, const std::string& method) {
    if (!settings.is_on(first_rule_of(objective.model.labels, bound_part<M>))) {
        throw std::invalid_argument(method + " is guided by the pruner 'bound', which is switched off");
    }
}

/// Rounds of twice the width, until one drops no node that could improve.
template <class M, class F>
auto optimize(Objective<M, F>& objective, const Settings& settings, const Beam& beam) {
    constexpr std::uint64_t beam_in_fingerprint = 1;
    if (beam.first_width == 0) {
        throw std::invalid_argument("a beam's first width must be at least 1");
    }
    refuse_for_frontier(settings, "a beam search");
    require_bound_on(objective, settings, "a beam search");
    const M& model = objective.model;
    refuse_history(model, settings);
    const BoundGuide<M> guide(model, settings);
    auto bound = objective.root_bound(settings);
    Layers<M, F, BoundGuide<M>> layers(objective, settings);
    Budget improvements{unlimited, settings.solution_limit};
    for (std::uint64_t width = beam.first_width;; width = std::min(width, unlimited / 4) * 2) {
        Settings round = objective.series.remaining(settings);
        round.solution_limit = improvements.solutions;
        layers.start_round(width);
        const RunResult result = FrontierRound(objective, layers, round).run({beam_in_fingerprint, width});
        improvements = improvements.after(result.counters);
        // What lies below the depth limit has no bound but the root's.
        const bool is_within_limit = result.counters.next_depth == unlimited;
        if (!is_exhausted(result.status)) {
            bound.add(is_within_limit ? layers.open_bound() : std::nullopt);
            return objective.conclude(result.status, bound.cost);
        }
        // From its path, since a checkpoint may have made this round.
        const std::optional<Path>& path = result.counters.dropped;
        const auto dropped =
            path ? std::optional(guide(Expander<M>(model, settings).replay(*path).state, 0)) : std::nullopt;
        if (BoundState bounds{objective.incumbent.window()}; !dropped || !Bounds(bounds, 0).can_improve(*dropped)) {
            layers.frontier.check_cuts(settings, result.statistics);
            return objective.conclude(result.status, bound.cost);
        }
        bound.add(is_within_limit ? dropped : std::nullopt);
    }
}

/// The one round of A* or of breadth-first search.
template <class M, class F, class Method>
auto search_once(Objective<M, F>& objective, const Settings& settings, Method& method) {
    auto bound = objective.root_bound(settings);
    const RunResult result = FrontierRound(objective, method, settings).run({});
    Status status = result.status;
    if (is_exhausted(status)) {
        method.frontier.check_cuts(settings, result.statistics);
    }
    if constexpr (Objective<M, F>::counts_moves) {
        // No path below the depth limit is as short as one above it.
        const std::uint64_t open = is_exhausted(status) ? unlimited : method.open_bound().value_or(0);
        status = status == Status::depth_limit && objective.incumbent.best_cost() ? Status::complete : status;
        bound.add(std::optional(std::min(open, result.counters.next_depth)));
    } else if (status != Status::complete && result.counters.next_depth == unlimited) {
        bound.add(method.open_bound());
    }
    return objective.conclude(status, bound.cost);
}

template <class M, class F>
auto optimize(Objective<M, F>& objective, const Settings& settings, AStar /*method*/) {
    refuse_for_frontier(settings, "A*");
    if constexpr (Objective<M, F>::counts_moves) {
        BestFirst<M, F, HeuristicGuide<M>> best_first(objective, settings);
        return search_once(objective, settings, best_first);
    } else {
        require_bound_on(objective, settings, "A*");
        BestFirst<M, F, BoundGuide<M>> best_first(objective, settings);
        return search_once(objective, settings, best_first);
    }
}

template <class M>
auto optimize(Objective<M, MoveCount>& objective, const Settings& settings, BreadthFirst /*method*/) {
    refuse_for_frontier(settings, "breadth-first search");
    Layers<M, MoveCount, DepthGuide<M>> layers(objective, settings);
    layers.start_round(unlimited);
    return search_once(objective, settings, layers);
}

/// `shortest` by A* or breadth-first search.
template <class M, class Method>
auto shortest_by_frontier(const M& model, Settings settings, Method method) {
    const OptimizeOptions<typename Objective<M, MoveCount>::Found, std::uint64_t> options;
    const CostSettings costs;
    const MoveCount moves;
    settings.solution_limit = unlimited;  // the search ends with its first shortest solution anyway
    Objective<M, MoveCount> objective{model, moves, {Sense::minimize, options, costs}};
    return optimize(objective, settings, method);
}

}  // namespace backtrack::detail
