// Optimisation and free search on the walk, as rounds of `first()`. The trees of stored checkpoints depend on every
// number here.

#include "rounds.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

#include "backtrack/detail/goals/undivided.hpp"
#include "backtrack/detail/number_pack.hpp"
#include "best.hpp"
#include "cp/search/node.hpp"
#include "cp/search/weights.hpp"
#include "luby.hpp"

namespace backtrack::cp::detail {
namespace {

using backtrack::detail::Series;
using backtrack::detail::Settings;
using backtrack::detail::unlimited;

/// Makes rounds that must each beat the best solution so far, within the limits of one `Settings`.
class Improver {
public:
    Improver(Best& best, const FindFirst& find_first, Settings settings)
        : settings_(std::move(settings)), best_(best), find_first_(find_first) {
        settings_.solution_limit = unlimited;
        settings_.costs = {};
    }

    /// Takes each solution of `plan` that beats the last. Nothing if `budget` nodes were not enough to end the search.
    std::optional<Status> improve(Plan plan, std::uint64_t budget) {
        for (;;) {
            auto [found, status] = find_better(plan, 1, budget);
            if (!found) {
                return status;
            }
            if (!settings_.reorders() && settings_.depth_limit == unlimited) {
                plan.variation.guide = TreeAccess::node(found->state).telling_moves();
            }
            best_.improve(std::move(*found));
            if (const std::optional<Status> end = plan.model().objective ? best_.end() : status) {
                return end;
            }
        }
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
                best_.improve(std::move(*found));
                if (const std::optional<Status> end = best_.end()) {
                    return end;
                }
            }
        }
        return std::nullopt;
    }

    Series series;
    Settings& settings() { return settings_; }

private:
    /// One round, for a solution that is at least `step` better than the best. Its nodes are taken from `budget`. The
    /// status is nothing if that ran out.
    std::pair<std::optional<Solution>, std::optional<Status>> find_better(Plan plan, Value step,
                                                                          std::uint64_t& budget) {
        plan.variation.bound = best_.bound_to_improve(step);
        Settings round = series.remaining(settings_);
        const bool has_own_limit = budget < round.node_limit;
        round.node_limit = std::min(round.node_limit, budget);
        auto outcome = find_first_(TreeAccess::make(std::move(plan)), round);
        const Status status = outcome.status();
        series.add(outcome.statistics());
        budget -= budget == unlimited ? 0 : std::min(budget, outcome.statistics().nodes);
        return {std::move(outcome).so_far(),
                status == Status::node_limit && has_own_limit ? std::nullopt : std::optional(status)};
    }

    Settings settings_;
    Best& best_;
    const FindFirst& find_first_;
};

/// What the restarts of a free search have learnt.
struct Experience {
    std::vector<std::uint64_t> weights{};  ///< by variable of the store
    std::uint64_t restarts = 0;
};

Plan plan_for(Plan plan, bool is_free, const Experience& experience = {}) {
    plan.variation.stages = make_stages(plan.recipe(), plan.branching->network(), {false, is_free, experience.weights});
    plan.variation.answers_for_bounds = true;
    return plan;
}

/// Enough nodes for a few descents.
std::uint64_t unit_of_budgets(const Plan& plan) { return 100 + 2 * plan.branching->network().root.size(); }

std::vector<Value> values_in(const Solution& solution) {
    const Store& store = TreeAccess::node(solution.state).store;
    std::vector<Value> values(store.size());
    for (Index x = 0; x < store.size(); ++x) {
        values[x] = store[x].min;
    }
    return values;
}

const std::vector<backtrack::detail::Label> no_labels;

/// Short searches on one thread, whose failures go into the weights. Each depends on all before it, so to checkpoints
/// and clusters they are one round, whose state is what they have learnt and found.
class RestartTurn final : backtrack::detail::UndividedSearch, backtrack::detail::RoundState {
public:
    /// They take about `units` times `unit_of_budgets` nodes.
    RestartTurn(const Plan& base, const FindFirst& find_first, const Settings& settings, Best& best,
                Experience& experience, std::uint64_t units)
        : UndividedSearch(backtrack::detail::GoalKind::minimize, without_limits(settings), no_labels),
          base_(base),
          best_(best),
          experience_(experience),
          improver_(best, find_first, settings),
          units_left_(units),
          improvements_before_(best.improvements()) {
        improver_.settings().threads = 1;
        improver_.settings().in_one_slice = true;
        improver_.settings().hooks = {};
        round().parameters = {experience.restarts, units};
        round().state = this;
    }

    /// Adds the work to `whole`. The status, if it ends the search.
    std::optional<Status> run(Improver& whole) {
        const backtrack::detail::RunResult result = run_with_hooks(round());
        Statistics work = improver_.series.total();
        work.nodes = result.statistics.nodes;
        work.restarts = restarts_made_;
        whole.series.add(work);
        if (std::uint64_t& limit = whole.settings().node_limit; round().is_replayed) {
            limit += std::min(work.nodes, unlimited - limit);
        }
        return result.status != Status::complete ? result.status : end_ ? end_ : best_.end();
    }

private:
    /// The searches within look at the limits.
    static Settings without_limits(const Settings& settings) {
        Settings plain;
        plain.hooks = settings.hooks;
        plain.hooks.progress = nullptr;
        return plain;
    }

    bool advance(std::uint64_t /*most*/, backtrack::detail::Counters& counters) override {
        if (std::exchange(is_first_call_, false)) {
            take_limits();
            if (best_.end()) {
                stop(*best_.end());
                return false;
            }
        }
        const std::uint64_t before = improver_.series.total().nodes;
        const std::uint64_t length = luby(++experience_.restarts);
        const std::optional<Status> end = restart(length * unit_of_budgets(base_));
        ++restarts_made_;
        units_left_ -= std::min(units_left_, length);
        counters.nodes += improver_.series.total().nodes - before;
        if (end && backtrack::detail::is_exhausted(*end)) {
            end_ = end;
        } else if (end) {
            stop(*end);
        }
        return !end && units_left_ != 0;
    }

    void take_limits() {
        Settings& settings = improver_.settings();
        settings.node_limit = backtrack::detail::Budget{settings.node_limit}.after(round().start.counters).nodes;
        if (round().is_replayed) {
            settings.node_limit = unlimited;
            settings.seconds = std::numeric_limits<double>::infinity();
            settings.deadline.reset();
            settings.stop = nullptr;
        }
    }

    std::optional<Status> restart(std::uint64_t budget) {
        constexpr std::uint64_t one_in_so_many_ignores_best = 4;
        constexpr std::uint64_t many_improvements = 8;
        const Network& network = base_.branching->network();
        const Recipe& recipe = base_.recipe();
        Failures failures = no_failures(network);
        Plan plan = plan_for(base_, recipe.is_free, experience_);
        plan.variation.failures = &failures;
        plan.variation.seed = backtrack::detail::derive_seed(recipe.seed, experience_.restarts);
        if (best_.solution() && recipe.is_free && experience_.restarts % one_in_so_many_ignores_best != 0) {
            plan.variation.preferred = share(values_in(*best_.solution()));
        }
        const std::uint64_t before = best_.improvements();
        std::optional<Status> end = improver_.improve(plan, budget);
        if (!end && best_.improvements() >= before + many_improvements) {
            end = improver_.leap(plan, budget);
        }
        add_to_weights(experience_.weights, network, failures);
        return end;
    }

    std::string save() override {
        backtrack::detail::NumberPacker packer;
        packer.add(experience_.restarts);
        packer.add(experience_.weights);
        packer.add(units_left_);
        packer.add(end_ ? 1 + static_cast<int>(*end_) : 0);
        packer.add(best_.improvements());
        packer.add(best_.improvements() != improvements_before_ ? values_in(*best_.solution()) : std::vector<Value>());
        return std::move(packer.bytes);
    }

    void restore(std::string_view bytes) override {
        backtrack::detail::NumberUnpacker unpacker(bytes);
        experience_.restarts = unpacker.take<std::uint64_t>();
        experience_.weights = unpacker.take_list<std::uint64_t>();
        experience_.weights.resize(base_.branching->network().root.size());
        units_left_ = unpacker.take<std::uint64_t>();
        if (const int end = unpacker.take<int>(); end != 0) {
            end_ = static_cast<Status>(end - 1);
        }
        const auto improvements = unpacker.take<std::uint64_t>();
        if (const std::vector<Value> values = unpacker.take_list<Value>(); !values.empty()) {
            best_.improve(solution_with(plan_for(base_, true), values));
        }
        best_.set_improvements(improvements);
    }

    const Plan& base_;
    Best& best_;
    Experience& experience_;
    Improver improver_;
    std::uint64_t units_left_;
    std::uint64_t improvements_before_;
    std::uint64_t restarts_made_ = 0;
    std::optional<Status> end_;  ///< of a search that had nothing left to do
    bool is_first_call_ = true;
};

/// Takes turns, with growing budgets, at the user's branching, at restarts, and at a search by what they learnt.
Status learn_and_search(const Plan& base, const FindFirst& find_first, Improver& whole, Best& best) {
    constexpr std::uint64_t first_turn = 8;  // units
    constexpr std::uint64_t growth = 3;
    constexpr std::uint64_t longest_restart_turn = 1024;
    const Recipe& recipe = base.recipe();
    const std::uint64_t unit = unit_of_budgets(base);
    Experience experience;
    std::optional<Status> end = whole.improve(plan_for(base, recipe.phases.empty()), unit);
    for (std::uint64_t turn = first_turn; !end; turn *= growth) {
        if (recipe.is_free && !recipe.phases.empty()) {
            end = whole.improve(plan_for(base, false, experience), 2 * turn * unit);
        }
        if (!end) {
            const Settings left = whole.series.remaining(whole.settings());
            end =
                RestartTurn(base, find_first, left, best, experience, std::min(turn, longest_restart_turn)).run(whole);
        }
        end = end ? end : whole.improve(plan_for(base, recipe.is_free, experience), 2 * turn * unit);
    }
    return *end;
}

}  // namespace

Solved solve_in_rounds(const Tree& tree, const Settings& settings, const SolveOptions& options,
                       const FindFirst& find_first) {
    const Plan& base = TreeAccess::plan(tree);
    const Recipe& recipe = base.recipe();
    const std::optional<Objective>& objective = base.model().objective;
    Best best(base.model(), settings, options);
    Improver whole(best, find_first, settings);
    const bool is_shard = settings.hooks.checkpoint && settings.hooks.checkpoint->is_shard();
    if (objective && is_shard) {
        throw std::invalid_argument(
            "a model with an objective cannot be sharded: each round needs the answer of the last");
    }
    if (const Network& network = base.branching->network(); objective && !network.root_failure) {
        const View view = network.views[objective->variable];
        best.prove((objective->maximizes ? network.root[view.variable].max : network.root[view.variable].min) +
                   view.offset);
    }
    const auto is_weighed = [](const Phase& phase) { return phase.variable_choice == domain_over_weight; };
    const bool learns = (recipe.is_free || std::ranges::any_of(recipe.phases, is_weighed)) && !is_shard;
    const Status status = learns ? learn_and_search(base, find_first, whole, best)
                                 : *whole.improve(plan_for(base, recipe.is_free), unlimited);
    return best.conclude(status, whole.series);
}

}  // namespace backtrack::cp::detail
