// Optimisation and free search, as rounds of `first()`.

#include "backtrack/cp/solve.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "node.hpp"
#include "weights.hpp"

namespace backtrack::cp::detail {

namespace {

using backtrack::detail::Settings;
using backtrack::detail::unlimited;

/// 1, 1, 2, 1, 1, 2, 4 and so on, for `index` from 1.
std::uint64_t luby(std::uint64_t index) {
    while (!std::has_single_bit(index + 1)) {
        index -= std::bit_floor(index) - 1;
    }
    return (index + 1) / 2;
}

class Rounds {
public:
    Rounds(const Tree& tree, const Settings& settings, SolveOptions options, const FindFirst& find_first)
        : base_(TreeAccess::plan(tree)),
          objective_(base_.recipe->model->objective),
          settings_(settings),
          options_(std::move(options)),
          find_first_(find_first) {
        if (const auto& limit = settings.costs.better_than; limit && !options_.better_than) {
            if (limit->size != 1) {
                throw std::invalid_argument("the cost to beat must be one number");
            }
            const long double within = std::clamp<long double>(limit->parts[0], -value_limit - 1, value_limit + 1);
            options_.better_than = static_cast<Value>(maximizes() ? std::floor(within) : std::ceil(within));
        }
        options_.gap = options_.gap != 0 ? options_.gap : settings.costs.gap;
        if (std::isnan(options_.gap) || options_.gap < 0 || options_.gap >= 1) {
            throw std::invalid_argument("the gap must be from 0 to below 1");
        }
        if (!objective_ && (options_.better_than || options_.gap != 0 || options_.on_improvement)) {
            throw std::invalid_argument("the model has no objective, so it takes no cost to beat, gap or improvements");
        }
        if (objective_ && is_shard()) {
            throw std::invalid_argument(
                "a model with an objective cannot be sharded: each round needs the answer of the last");
        }
        if (objective_ && !base_.network->root_failure) {
            const View view = base_.network->views[objective_->variable];
            const Variable& v = base_.network->root[view.variable];
            best_.bound = (maximizes() ? v.max : v.min) + view.offset;
        }
    }

    Solved run() {
        const Recipe& recipe = *base_.recipe;
        const bool learns = recipe.is_free || std::ranges::any_of(recipe.phases, [](const Phase& phase) {
                                return phase.variable_choice == domain_over_weight;
                            });
        const Status status =
            learns && !is_shard() ? learn_and_search() : *improve(plan_for(recipe.is_free), unlimited);
        if (status == Status::complete) {
            best_.bound = best_.cost;
        }
        return series_.outcome(std::move(best_), status);
    }

private:
    bool maximizes() const { return objective_ && objective_->maximizes; }
    bool is_shard() const { return settings_.hooks.checkpoint && settings_.hooks.checkpoint->is_shard(); }

    Plan plan_for(bool is_free) const {
        Plan plan = base_;
        plan.stages = make_stages(*base_.recipe, *base_.network, {false, is_free, weights_});
        return plan;
    }

    Settings settings_for(const Plan& plan) const {
        Settings round = series_.remaining(settings_);
        round.solution_limit = unlimited;
        round.costs = {};
        if (plan.failures != nullptr) {
            // Each rank of a cluster does this for itself, and all must come to the same end.
            if (round.hooks.cluster) {
                round.seconds = std::numeric_limits<double>::infinity();
                round.stop = nullptr;
            }
            round.threads = 1;
            round.hooks = {};
        }
        return round;
    }

    /// One round, for a solution that is at least `step` better than the best. Its nodes are taken from `budget`. The
    /// status is nothing if that ran out.
    std::pair<std::optional<Solution>, std::optional<Status>> find_better(Plan plan, Value step,
                                                                          std::uint64_t& budget) {
        if (const std::optional<Value> limit = best_.cost ? best_.cost : options_.better_than) {
            plan.bound = {{objective_->variable},
                          maximizes() ? Relation::at_least : Relation::at_most,
                          clamped(*limit) + (maximizes() ? step : -step)};
        }
        Settings round = settings_for(plan);
        const bool has_own_limit = budget < round.node_limit;
        round.node_limit = std::min(round.node_limit, budget);
        auto outcome = find_first_(TreeAccess::make(std::move(plan)), round);
        const Status status = outcome.status();
        series_.add(outcome.statistics());
        budget -= budget == unlimited ? 0 : std::min(budget, outcome.statistics().nodes);
        return {std::move(outcome).so_far(),
                status == Status::node_limit && has_own_limit ? std::nullopt : std::optional(status)};
    }

    /// For an objective that has improved often and by little: asks for steps that double, and halve where they are too
    /// long. The status, if that ends the search.
    std::optional<Status> leap(const Plan& plan, std::uint64_t budget) {
        for (Value step = 2; step > 1;) {
            std::uint64_t left = budget;
            auto [found, status] = find_better(plan, step, left);
            if (!found && status != Status::complete && status != Status::depth_limit) {
                return status;
            }
            step = found ? std::min(2 * step, value_limit) : step / 4;
            if (found) {
                best_.solution = std::move(found);
                if (const std::optional<Status> end = note_improvement()) {
                    return end;
                }
            }
        }
        return std::nullopt;
    }

    /// Takes each solution of `plan` that beats the last. Nothing if `budget` nodes were not enough to end the search.
    std::optional<Status> improve(Plan plan, std::uint64_t budget) {
        for (;;) {
            auto [found, status] = find_better(plan, 1, budget);
            if (!found) {
                return status;
            }
            if (!settings_.reorders() && settings_.depth_limit == unlimited) {
                plan.guide = TreeAccess::node(found->state).telling_moves();
            }
            best_.solution = std::move(found);
            if (const std::optional<Status> end = objective_ ? note_improvement() : status) {
                return end;
            }
        }
    }

    /// The status, if the best solution ends the search.
    std::optional<Status> note_improvement() {
        const Value cost = best_.solution->state[{objective_->variable}];
        best_.cost = cost;
        if (options_.on_improvement) {
            options_.on_improvement(*best_.solution, cost);
        }
        if (settings_.costs.on_improvement) {
            settings_.costs.on_improvement(cost);
        }
        const Value distance = magnitude(cost - *best_.bound);
        if (distance == 0) {
            return Status::complete;
        }
        if (static_cast<long double>(distance) <= options_.gap * static_cast<long double>(magnitude(cost))) {
            return Status::gap_limit;
        }
        return ++improvements_ == settings_.solution_limit ? std::optional(Status::solution_limit) : std::nullopt;
    }

    /// One short search on one thread, whose failures go into the weights.
    std::optional<Status> learn(std::uint64_t budget) {
        const Network& network = *base_.network;
        Failures failures = no_failures(network);
        Plan plan = plan_for(base_.recipe->is_free);
        plan.failures = &failures;
        plan.seed = backtrack::detail::derive_seed(base_.seed, restarts_);
        if (best_.solution && base_.recipe->is_free && restarts_ % 4 != 0) {
            const Store& store = TreeAccess::node(best_.solution->state).store;
            std::vector<Value> values(store.size());
            for (Index x = 0; x < store.size(); ++x) {
                values[x] = store[x].min;
            }
            plan.preferred = share(std::move(values));
        }
        constexpr std::uint64_t many_improvements = 8;
        const std::uint64_t before = improvements_;
        std::optional<Status> end = improve(plan, budget);
        if (!end && improvements_ >= before + many_improvements) {
            end = leap(plan, budget);
        }
        add_to_weights(weights_, network, failures);
        return end;
    }

    /// Takes turns, with growing budgets, at the user's branching, at restarts, and at a search by what they learnt.
    Status learn_and_search() {
        constexpr std::uint64_t most_restarts_a_turn = 1024;
        const Recipe& recipe = *base_.recipe;
        const std::uint64_t unit = 100 + 2 * base_.network->root.size();
        // The first round has the hooks, so that a checkpoint is opened, and has a file, from the start.
        if (const std::optional<Status> end = improve(plan_for(recipe.phases.empty()), unit)) {
            return *end;
        }
        for (std::uint64_t turn = 8;; turn *= 3) {
            std::optional<Status> end;
            if (recipe.is_free && !recipe.phases.empty()) {
                end = improve(plan_for(false), 2 * turn * unit);
            }
            for (std::uint64_t spent = 0; !end && spent < std::min(turn, most_restarts_a_turn);
                 spent += luby(restarts_)) {
                end = learn(luby(++restarts_) * unit);
            }
            end = end ? end : improve(plan_for(recipe.is_free), 2 * turn * unit);
            if (end) {
                return *end;
            }
        }
    }

    const Plan& base_;
    const std::optional<Objective>& objective_;
    const Settings& settings_;
    SolveOptions options_;
    const FindFirst& find_first_;
    backtrack::detail::Series series_;
    Optimum<Solution, Value> best_;
    std::vector<std::uint64_t> weights_;
    std::uint64_t improvements_ = 0;
    std::uint64_t restarts_ = 0;
};

}  // namespace

Solved solve_in_rounds(const Tree& tree, const Settings& settings, const SolveOptions& options,
                       const FindFirst& find_first) {
    return Rounds(tree, settings, options, find_first).run();
}

}  // namespace backtrack::cp::detail
