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
#include "backtrack/detail/model/history.hpp"

namespace backtrack::detail {

/// Makes a round of `Layers` or `BestFirst`. To the schedule it is one worker whose interval stays the whole tree
/// until it is done, so that limits, progress and checkpoints need nothing of their own. Its threads are its own
/// affair.
template <class M, class F, class Method>
class FrontierRound final : public Goal {
public:
    FrontierRound(Objective<M, F>& objective, Method& method, const Settings& settings)
        : objective_(objective), method_(method), nodes_left_(settings.node_limit), settings_(settings) {
        // A round that a checkpoint left unfinished starts again, so the nodes that it had done must not use up the
        // limit.
        settings_.node_limit = unlimited;
        settings_.threads = 1;
    }

    GoalKind kind() const override { return objective_.incumbent.goal_kind(); }

    std::unique_ptr<Worker> make_worker() override { return make_unique_as<Worker, OnlyWorker>(*this); }

    /// `parameters` tell this round from all others, for a checkpoint.
    [[gnu::cold]] RunResult run(const std::vector<std::uint64_t>& parameters) {
        objective_.template start_round<true>(settings_);
        Round round{.goal = *this,
                    .settings = settings_,
                    .labels = objective_.model.labels,
                    .remembers_states = true,
                    .parameters = parameters};
        objective_.incumbent.describe(round);
        RunResult result = run_round(objective_.model, std::move(round));
        if (result.status != Status::solution_limit) {
            method_.frontier.offer_solution(result.counters);
        }
        result.statistics.table = method_.frontier.statistics(result.counters);
        objective_.series.add(result.statistics);
        return result;
    }

private:
    class OnlyWorker final : public Worker {
    public:
        explicit OnlyWorker(FrontierRound& round) : round_(round) {}

    private:
        PauseRequest& pause_request() override { return pause_request_; }

        void begin(const Task& /*task*/, Slice& /*slice*/) override {}

        bool advance(std::uint64_t /*steps*/, const Budget& /*room*/, Slice& slice) override {
            std::uint64_t& nodes_left = round_.nodes_left_;
            if (nodes_left == 0) {
                slice.stop = Status::node_limit;
                return false;
            }
            try {
                const std::uint64_t before = slice.counters.nodes;
                is_over_ = !round_.method_.advance(nodes_left, slice.counters);
                nodes_left -= slice.counters.nodes - before;
            } catch (const std::bad_alloc&) {
                slice.stop = Status::memory_limit;
            }
            return !is_over_ && !slice.stop;
        }

        void end(Slice& slice) override {
            round_.method_.frontier.flush_counters(slice.counters);
            slice.rest = is_over_ ? std::nullopt : std::optional(Interval{});
        }

        FrontierRound& round_;
        PauseRequest pause_request_;
        bool is_over_ = false;
    };

    Objective<M, F>& objective_;
    Method& method_;
    std::uint64_t nodes_left_;
    Settings settings_;
};

/// `method` is its name in a sentence.
[[gnu::cold]] void refuse_for_frontier(const Settings& settings, const std::string& method, bool takes_checkpoint);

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
    refuse_for_frontier(settings, "a beam search", true);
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
        if (result.status != Status::complete && result.status != Status::depth_limit) {
            bound.add(is_within_limit ? layers.open_bound() : std::nullopt);
            return objective.conclude(result.status, bound.cost);
        }
        // From its path, since a checkpoint may have made this round.
        const std::optional<Path>& path = result.counters.dropped;
        const auto dropped =
            path ? std::optional(guide(Expander<M>(model, settings).replay(*path).state, 0)) : std::nullopt;
        if (BoundState bounds{objective.incumbent.window()}; !dropped || !Bounds(bounds, 0).can_improve(*dropped)) {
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
    if constexpr (Objective<M, F>::counts_moves) {
        // No path below the depth limit is as short as one above it.
        const bool is_exhausted = status == Status::complete || status == Status::depth_limit;
        status = is_exhausted && objective.incumbent.best_cost() ? Status::complete : status;
        const std::uint64_t open = is_exhausted ? unlimited : method.open_bound().value_or(0);
        bound.add(std::optional(std::min(open, result.counters.next_depth)));
    } else if (status != Status::complete && result.counters.next_depth == unlimited) {
        bound.add(method.open_bound());
    }
    return objective.conclude(status, bound.cost);
}

template <class M, class F>
auto optimize(Objective<M, F>& objective, const Settings& settings, AStar /*method*/) {
    refuse_for_frontier(settings, "A*", false);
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
    refuse_for_frontier(settings, "breadth-first search", false);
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
