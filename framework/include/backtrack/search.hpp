#pragma once

// `search(problem)`, the builder that adds rules and limits to it, and the goals that run it.

#include <algorithm>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "backtrack/accelerator.hpp"
#include "backtrack/big_count.hpp"
#include "backtrack/detail/goals/by_frontier.hpp"
#include "backtrack/detail/goals/count.hpp"
#include "backtrack/detail/goals/first_in_rounds.hpp"
#include "backtrack/detail/goals/fold.hpp"
#include "backtrack/detail/goals/optimize.hpp"
#include "backtrack/detail/goals/sample.hpp"
#include "backtrack/detail/goals/visit.hpp"
#include "backtrack/detail/hooks/progress_hook.hpp"
#include "backtrack/detail/model/explanations.hpp"
#include "backtrack/detail/model/filtered.hpp"
#include "backtrack/detail/model/goal_rules.hpp"
#include "backtrack/detail/model/labels.hpp"
#include "backtrack/detail/model/model.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/detail/parallel/machine.hpp"
#include "backtrack/event.hpp"
#include "backtrack/key.hpp"
#include "backtrack/optimum.hpp"
#include "backtrack/outcome.hpp"
#include "backtrack/problem.hpp"
#include "backtrack/progress.hpp"
#include "backtrack/rules.hpp"
#include "backtrack/solution.hpp"
#include "backtrack/solution_range.hpp"

namespace backtrack {

namespace detail {
struct Access;
}

/// A problem with its rules and limits. It is immutable: each builder returns a new search that shares the problem.
/// Constraints and pruners are asked in the order that they were added. Builders throw std::invalid_argument for
/// a name that is taken or unknown, and for a value that makes no sense.
template <Problem P, class... Parts>
class [[nodiscard]] Search : private detail::Explanations<P> {
    using Role = detail::Role;
    using Sense = detail::Sense;
    using Purpose = detail::Purpose;
    using Shortest = Outcome<Optimum<SolutionOf<P>, std::uint64_t>>;

    template <class F>
    using CostOf = detail::ResultOf<F, StateOf<P>>;

    template <class F>
    using OptionsFor = OptimizeOptions<SolutionOf<P>, CostOf<F>>;

    template <class F>
    using Optimized = Outcome<Optimum<SolutionOf<P>, CostOf<F>>>;

public:
    using ProblemType = P;

    /// It stays at this address while any search that was built from this one lives, so rules may refer to it.
    const P& problem() const { return *model_->problem; }

    // Rules

    /// Allows only the moves, or the states, for which `constraint` is true. It defines the answer and is always on.
    template <Constraint<P> F>
    auto where(F constraint) const {  // NOLINT(performance-unnecessary-value-param): it is moved, if it can be
        constexpr bool on_moves = detail::Test<F, StateOf<P>, MoveOf<P>>;
        constexpr Role role = on_moves ? Role::move_constraint : Role::state_constraint;
        return with<role>({}, std::move(constraint));
    }

    /// Cuts a move before it is made. Like every pruner, it must leave the answer unchanged.
    template <MovePruner<P> F>
    auto prune_move_if(const std::string& name, F pruner) const {
        return with<Role::move_pruner>(name, std::move(pruner));
    }

    /// Cuts a state after it is made.
    template <StatePruner<P> F>
    auto prune_state_if(const std::string& name, F pruner) const {
        return with<Role::state_pruner>(name, std::move(pruner));
    }

    /// Cuts a move and all its later siblings, so it must be true of those too. Under an ordering or a shuffle it
    /// cuts only that move.
    template <MovePruner<P> F>
    auto prune_rest_if(const std::string& name, F pruner) const {
        return with<Role::rest_pruner>(name, std::move(pruner));
    }

    /// Adds a pruner for each of `names`, whose number need be known only at run time. `pruner` takes the index of one
    /// before its usual arguments.
    template <IndexedMovePruner<P> F>
    auto prune_move_if_any(const std::vector<std::string>& names, F pruner) const {
        return with_rule(names, detail::Rule<Role::move_pruner, F, true>{std::move(pruner)});
    }
    template <IndexedStatePruner<P> F>
    auto prune_state_if_any(const std::vector<std::string>& names, F pruner) const {
        return with_rule(names, detail::Rule<Role::state_pruner, F, true>{std::move(pruner)});
    }

    /// A pruner that lets one subtree stand for those that mirror it. Weights multiply down the path, and only the
    /// first `depth` moves of a path are weighed. It serves `count`; other goals use it under `representatives()`.
    template <SymmetryWeight<P> F>
    auto symmetry(const std::string& name, F weight, std::uint64_t depth = detail::unlimited) const {
        return with<Role::symmetry>(name, std::move(weight), depth);
    }

    /// Tries moves by rising key; ties keep their order. A search may have several orderings, and uses the last one
    /// added. A node must have finitely many moves.
    template <MoveKey<P> F>
    auto order_by(const std::string& name, F key) const {
        auto next = with<Role::ordering>(name, std::move(key));
        next.settings_.ordering = model_->labels.size();
        return next;
    }

    /// Without a name they are called `pruner-1`, `pruner-2`, `ordering-1` and so on.
    template <std::copy_constructible F>
    auto prune_move_if(F pruner) const {
        return prune_move_if({}, std::move(pruner));
    }
    template <std::copy_constructible F>
    auto prune_state_if(F pruner) const {
        return prune_state_if({}, std::move(pruner));
    }
    template <std::copy_constructible F>
    auto prune_rest_if(F pruner) const {
        return prune_rest_if({}, std::move(pruner));
    }
    template <std::copy_constructible F>
    auto order_by(F key) const {
        return order_by({}, std::move(key));
    }

    // Tables. Each is a pruner that serves some goals, and is off under the others. A search has at most one of each.

    /// For `count`: states with equal keys have equally many solutions at and below them. A cycle is an error, unless
    /// there is a depth limit.
    template <StateKeyFunction<P> K>
    auto memoize(const std::string& name, K key) const {
        return with_table<Role::memo>(name, detail::TableFunctions<K>{std::move(key)});
    }

    /// For `first` and `shortest`: from states with equal keys, solutions are equally far. No path then repeats a key.
    template <StateKeyFunction<P> K>
    auto transpositions(const std::string& name, K key) const {
        return with_table<Role::transpositions>(name, detail::TableFunctions<K>{std::move(key)});
    }

    /// For `minimize` and `maximize`: a state is cut if another with the same key `dominates` it.
    template <StateKeyFunction<P> K, DominanceTest<P> D>
    auto dominance(const std::string& name, K key, D dominates) const {
        return with_table<Role::dominance>(name, detail::TableFunctions<K, D>{std::move(key), std::move(dominates)});
    }

    /// Without a name they are called `memo`, `transpositions` and `dominance`.
    template <std::copy_constructible K>
    auto memoize(K key) const {
        return memoize("memo", std::move(key));
    }
    template <std::copy_constructible K>
    auto transpositions(K key) const {
        return transpositions("transpositions", std::move(key));
    }
    template <std::copy_constructible K, std::copy_constructible D>
    auto dominance(K key, D dominates) const {
        return dominance("dominance", std::move(key), std::move(dominates));
    }

    /// Tries moves in a random order that depends only on `seed` and the path; under an ordering, breaks its ties
    /// so. An empty `seed` turns shuffling off.
    auto shuffle(std::optional<std::uint64_t> seed) const {
        auto next = sortable();
        next.settings_.seed = seed;
        return next;
    }

    // Fewer solutions. The search goes on below one that is left out. The first three switch off every earlier table
    // and `symmetry` for good, since those were true only of all solutions.

    /// Keeps one solution of each class: the one with the least `form(state)`, which must tell all solutions apart and
    /// have `<`. Each generator turns the form of a solution into that of another, and together they make the group.
    template <std::invocable<const StateOf<P>&> F>
        requires std::totally_ordered<CostOf<F>> && std::copy_constructible<P>
    auto up_to(F form, detail::Generators<CostOf<F>> generators) const {
        static_assert(!detail::is_up_to_a_group<P>, "a search has at most one `up_to`; give it all the generators");
        return filtered(detail::IsLeastOfClass<F, CostOf<F>>{std::move(form), std::move(generators)});
    }

    /// Keeps the solutions that are as good as `limit`. Pruners cut with `Bounds::can_improve`, as under `minimize` and
    /// `maximize`. With the optimum as the limit, those are all the optimal solutions.
    template <CostFunction<P> F>
        requires std::copy_constructible<P>
    auto cost_at_most(F cost, const CostOf<F>& limit) const {
        return with_costs(std::move(cost), {Sense::minimize, limit, true});
    }
    template <CostFunction<P> F>
        requires std::copy_constructible<P>
    auto cost_at_least(F cost, const CostOf<F>& limit) const {
        return with_costs(std::move(cost), {Sense::maximize, limit, true});
    }

    /// Keeps the solutions that are at most `moves` from the root. It is a depth limit that leaves the outcome
    /// complete.
    Search within_depth(std::uint64_t moves) const {
        const std::uint64_t wanted = moves < settings_.wanted_depth ? moves : settings_.wanted_depth;
        return changed(&detail::Settings::wanted_depth, wanted).depth_limit(settings_.depth_limit);
    }

    // Switches

    std::vector<std::string> pruner_names() const { return detail::names(model_->labels, detail::Family::pruner); }

    /// The first is "natural": moves as the problem gives them.
    std::vector<std::string> ordering_names() const { return detail::names(model_->labels, detail::Family::ordering); }

    /// Switches these pruners on and all others off.
    Search use_pruners(const std::vector<std::string>& names) const {
        return changed(&detail::Settings::switched_off, detail::all_pruners_but(model_->labels, names));
    }

    Search use_ordering(std::string_view name) const {
        return changed(&detail::Settings::ordering, detail::find_ordering(model_->labels, name));
    }

    /// Every goal sees only the solutions that the symmetries keep, and `count` counts each of them once.
    Search representatives() const { return changed(&detail::Settings::representatives, true); }

    /// Fills `Statistics::nodes_per_depth`.
    Search record_depths() const { return changed(&detail::Settings::record_depths, true); }

    /// Tells `observer` of each node and each cut, in depth-first order. It needs one thread, and slows the search
    /// several times.
    Search observe(std::function<void(const EventOf<P>&)> observer) const {
        return changed(&detail::Settings::observer, [observer = std::move(observer)](const void* event) {
            observer(*static_cast<const EventOf<P>*>(event));
        });
    }

    /// Uses up to `count` threads, or if it is 0, one for each core that the process may use. The results are those of
    /// one thread.
    Search threads(unsigned count) const {
        require(count <= max_threads, "at most 65536 threads can be asked for");
        return changed(&detail::Settings::threads, count != 0 ? count : detail::usable_cores());
    }

    /// For a problem with `multiplicity`: `open(device)` gives the accelerators that a count should use. It is called
    /// when they are first needed, and they stay open while any search that was built from this one lives.
    template <AcceleratorOpener<StateOf<P>> Open>
        requires ProblemWithMultiplicity<P>
    Search accelerators(Open open) const {
        using Source = detail::TypedAcceleratorSource<P, Open>;
        return changed(&detail::Settings::accelerators, std::make_shared<Source>(model_->problem, std::move(open)));
    }

    /// Chooses whether those accelerators work beside the threads. Under `Device::gpu`, a goal that has none throws
    /// DeviceError.
    Search device(Device choice) const { return changed(&detail::Settings::device, choice); }

    // Limits

    /// Enters no node that is more than `moves` moves from the root.
    Search depth_limit(std::uint64_t moves) const {
        Search next = *this;
        next.settings_.limit_depth(moves);
        return next;
    }

    Search node_limit(std::uint64_t nodes) const { return changed(&detail::Settings::node_limit, nodes); }

    Search solution_limit(std::uint64_t solutions) const {
        require(solutions != 0, "the solution limit must be at least 1");
        return changed(&detail::Settings::solution_limit, solutions);
    }

    Search time_limit(std::chrono::duration<double> time) const {
        require(time.count() >= 0, "the time limit must not be negative");
        return changed(&detail::Settings::seconds, time.count());
    }

    /// The most that a table or a frontier may take; the default is half of what the machine or its cgroup has. A full
    /// table replaces entries, and a full frontier ends the search as `Status::memory_limit`.
    Search memory_limit(std::uint64_t bytes) const {
        require(bytes != 0, "the memory limit must be above 0");
        return changed(&detail::Settings::memory, bytes);
    }

    /// Ends the search as `interrupted` soon after `cancelled` turns true. It is called often, from any thread.
    Search stop_when(std::function<bool()> cancelled) const {
        return changed(&detail::Settings::stop, std::move(cancelled));
    }

    // Long runs. Only `on_progress` serves `for_each` and `fold`, and none serves `solutions` or `observe`.

    /// Calls `report` about once a `period`, on a thread of its own.
    auto on_progress(std::function<void(const Progress&)> report,
                     std::chrono::duration<double> period = std::chrono::seconds(1)) const {
        return with_hook(&detail::Hooks::progress, detail::make_progress_hook(std::move(report), period.count()));
    }

    /// Goes on from what `file`, a `Checkpoint`, holds, and saves to it. See <backtrack/checkpoint/checkpoint.hpp>.
    auto checkpoint(const detail::CheckpointHolder& file) const {
        return with_hook(&detail::Hooks::checkpoint, hook_of(file));
    }

    /// Shares the work with the other processes of `group`, an `mpi::Cluster`. See <backtrack/mpi/cluster.hpp>.
    auto cluster(const detail::ClusterHolder& group) const {
        return with_hook(&detail::Hooks::cluster, hook_of(group));
    }

    // Goals. An exception from user code stops all threads and is rethrown.

    /// The first solution in depth-first order. A complete outcome without one proves that there is none.
    [[nodiscard]] Outcome<std::optional<SolutionOf<P>>> first() const {
        return detail::first(*model_, settings_for<Purpose::first>());
    }

    [[nodiscard]] Outcome<Count> count() const { return detail::count(*model_, settings_for<Purpose::count>()); }

    /// The same, of any size: as a `BigCount`, a `boost::multiprecision::cpp_int`, or a number type of your own.
    template <CountNumber Number>
    [[nodiscard]] Outcome<Number> count() const {
        if constexpr (std::same_as<Number, Count>) {
            return count();
        } else {
            return detail::count_as<Number>(*model_, settings_for<Purpose::count>());
        }
    }

    /// A count of a search with `memoize`, by a method of your choice.
    template <CountNumber Number = Count, CountMethod Method>
    [[nodiscard]] Outcome<Number> count(Method /*method*/) const {
        static_assert(Model::has(Role::memo), "only a search with `memoize` has a choice of methods");
        Search chosen = *this;
        chosen.settings_.costs.method =
            std::same_as<Method, ByLayers> ? detail::Method::layers : detail::Method::depth_first;
        return chosen.template count<Number>();
    }

    /// `count` solutions, each drawn from all with equal chances, so some may be the same. They depend on `seed`, and
    /// not on the threads. There are none unless all solutions could be counted.
    [[nodiscard]] Outcome<std::vector<SolutionOf<P>>> sample(std::size_t count, std::uint64_t seed = 0) const {
        static_assert(!ProblemWithMultiplicity<P>, "a problem with `multiplicity` can only be counted");
        require(
            settings_.solution_limit == detail::unlimited && !settings_.hooks.checkpoint && !settings_.hooks.cluster,
            "sample() takes no solution limit, checkpoint or cluster");
        return detail::sample(*model_, settings_for<Purpose::count>(), count, seed);
    }

    /// Calls `visit` with each solution, in order and one at a time, though not always on the calling thread. If
    /// `visit` returns a bool, false stops the search. The value is the number of calls.
    template <std::invocable<const SolutionOf<P>&> Visit>
    Outcome<Count> for_each(Visit&& visit) const {
        return detail::visit_all(*model_, settings_for<Purpose::list>(), [&](const SolutionOf<P>& solution) {
            using Result = std::invoke_result_t<Visit&, const SolutionOf<P>&>;
            static_assert(std::is_void_v<Result> || std::same_as<Result, bool>, "a visitor returns void or bool");
            if constexpr (std::is_void_v<Result>) {
                visit(solution);
                return true;
            } else {
                return visit(solution);
            }
        });
    }

    /// The solutions as a lazy range. It never searches ahead, so it refuses more than one thread.
    [[nodiscard]] SolutionRange<P> solutions() const {
        require(settings_.threads == 1, "solutions() is lazy and runs on one thread; for_each() runs on several");
        require(!settings_.hooks.any(), "solutions() takes no progress, checkpoint or cluster");
        return {*model_, settings_for<Purpose::list>()};
    }

    /// Sums the solutions up without copying them. Each stretch of the search starts from a copy of `identity` and
    /// calls `step(T&, solution)`; `merge(T& earlier, T&& later)` joins the stretches in order. It must be
    /// associative, with `identity` neutral, and need not be commutative.
    template <std::copy_constructible T, class Step, class Merge>
        requires detail::Updates<Step, T, const SolutionViewOf<P>&> && detail::Updates<Merge, T, T&&>
    [[nodiscard]] Outcome<T> fold(const T& identity, Step step, Merge merge) const {
        static_assert(!detail::UpdatesACopy<Step, T, const SolutionViewOf<P>&> && !detail::UpdatesACopy<Merge, T, T&&>,
                      "`step` and `merge` must take the accumulator as `T&`");
        return detail::fold(*model_, settings_for<Purpose::list>(), identity, step, merge);
    }

    /// Branch and bound: of the solutions with the least `cost(state)`, the first in depth-first order. Pruners cut
    /// with `Bounds::can_improve`. A solution limit counts improvements, on one thread.
    template <CostFunction<P> F>
    [[nodiscard]] Optimized<F> minimize(F cost, const OptionsFor<F>& options = {}) const {
        return optimize(Sense::minimize, cost, DepthFirst{}, options);
    }
    template <CostFunction<P> F>
    [[nodiscard]] Optimized<F> maximize(F cost, const OptionsFor<F>& options = {}) const {
        return optimize(Sense::maximize, cost, DepthFirst{}, options);
    }

    /// The same with a pruner called `bound`, which cuts a state whose bound cannot improve.
    template <CostFunction<P> F, CostFunction<P> B>
    [[nodiscard]] Optimized<F> minimize(F cost, B lower_bound, const OptionsFor<F>& options = {}) const {
        return bounded(std::move(lower_bound)).optimize(Sense::minimize, cost, DepthFirst{}, options);
    }
    template <CostFunction<P> F, CostFunction<P> B>
    [[nodiscard]] Optimized<F> maximize(F cost, B upper_bound, const OptionsFor<F>& options = {}) const {
        return bounded(std::move(upper_bound)).optimize(Sense::maximize, cost, DepthFirst{}, options);
    }

    /// The same four by another method, which may return another of the best solutions. `AStar` and `Beam` need a
    /// bound.
    template <CostFunction<P> F, OptimizeMethod Method>
    [[nodiscard]] Optimized<F> minimize(F cost, Method method, const OptionsFor<F>& options = {}) const {
        return optimize(Sense::minimize, cost, method, options);
    }
    template <CostFunction<P> F, OptimizeMethod Method>
    [[nodiscard]] Optimized<F> maximize(F cost, Method method, const OptionsFor<F>& options = {}) const {
        return optimize(Sense::maximize, cost, method, options);
    }
    template <CostFunction<P> F, CostFunction<P> B, OptimizeMethod Method>
    [[nodiscard]] Optimized<F> minimize(F cost, B lower_bound, Method method, const OptionsFor<F>& options = {}) const {
        return bounded(std::move(lower_bound)).optimize(Sense::minimize, cost, method, options);
    }
    template <CostFunction<P> F, CostFunction<P> B, OptimizeMethod Method>
    [[nodiscard]] Optimized<F> maximize(F cost, B upper_bound, Method method, const OptionsFor<F>& options = {}) const {
        return bounded(std::move(upper_bound)).optimize(Sense::maximize, cost, method, options);
    }

    /// Iterative deepening: of the solutions with the fewest moves, the first in depth-first order. Pruners cut with
    /// `Bounds::can_finish_in`. It ends without one if a round exhausts the tree.
    [[nodiscard]] Shortest shortest() const { return detail::deepen(*model_, settings_for<Purpose::first>()); }

    /// The same by another method. `BreadthFirst` returns the same solution, and `AStar` one that is as short.
    template <ShortestMethod Method>
    [[nodiscard]] Shortest shortest([[maybe_unused]] Method method) const {
        if constexpr (std::same_as<Method, DepthFirst>) {
            return shortest();
        } else {
            return detail::shortest_by_frontier(*model_, settings_for<Purpose::first>(), method);
        }
    }

    /// The same with a pruner called `heuristic`. Depth first, that is IDA*.
    template <Heuristic<P> H, ShortestMethod Method = DepthFirst>
    [[nodiscard]] Shortest shortest(H heuristic, Method method = {}) const {
        const auto too_far = [heuristic](const StateOf<P>& state, const Bounds& bounds) {
            return !bounds.can_finish_in(heuristic(state));
        };
        return prune_state_if("heuristic", too_far).shortest(method);
    }

    /// Some solution, from shuffled searches with a growing node budget; under an ordering, its ties are shuffled.
    /// The budget has no end, so it too can prove that there is none.
    [[nodiscard]] Outcome<std::optional<SolutionOf<P>>> first_by_restarts(const Restarts& restarts = {}) const {
        return detail::first_by_restarts(*sortable().model_, settings_for<Purpose::first>(), restarts);
    }

    /// Limited discrepancy search: a solution that leaves the ordering's first choice as seldom as any. A move is a
    /// discrepancy if an earlier sibling was entered.
    [[nodiscard]] Outcome<std::optional<SolutionOf<P>>> first_by_discrepancies() const {
        return detail::first_by_discrepancies(*sortable().model_, settings_for<Purpose::first>());
    }

    using detail::Explanations<P>::count;
    using detail::Explanations<P>::dominance;
    using detail::Explanations<P>::maximize;
    using detail::Explanations<P>::memoize;
    using detail::Explanations<P>::minimize;
    using detail::Explanations<P>::order_by;
    using detail::Explanations<P>::prune_move_if;
    using detail::Explanations<P>::prune_rest_if;
    using detail::Explanations<P>::prune_state_if;
    using detail::Explanations<P>::shortest;
    using detail::Explanations<P>::symmetry;
    using detail::Explanations<P>::transpositions;
    using detail::Explanations<P>::where;

private:
    template <Problem, class...>
    friend class Search;
    friend struct detail::Access;

    using Model = detail::Model<P, Parts...>;

    static constexpr unsigned max_threads = 65536;

    /// Owns `model`, which came from `new`.
    // NOLINTNEXTLINE(modernize-pass-by-value): a copy alone is less to compile
    [[gnu::noinline]] Search(Model* model, const detail::Settings& settings) : model_(model), settings_(settings) {}

    static void require(bool condition, const char* message) {
        if (!condition) {
            throw std::invalid_argument(message);
        }
    }

    /// With one more part, which is moved from. The caller adds its labels.
    template <class Part>
    [[gnu::noinline]] Search<P, Parts..., Part> with_part(Part& part) const {
        return {new detail::Model<P, Parts..., Part>{model_->problem, model_->parts.with(part), model_->labels},
                settings_};
    }

    /// `names` is a string, or for a group a vector of them.
    template <class Names, class Rule>
    Search<P, Parts..., Rule> with_rule(const Names& names, Rule rule) const {
        Search<P, Parts..., Rule> next = with_part(rule);
        detail::add_labels(next.model_->labels, Rule::role, sizeof...(Parts), names);
        return next;
    }

    template <Role R, class F>
    // NOLINTNEXTLINE(performance-unnecessary-value-param): it is moved, if it can be
    auto with(const std::string& name, F function, std::uint64_t depth = detail::unlimited) const {
        return with_rule(name, detail::Rule<R, F>{std::move(function), depth});
    }

    template <Role R, class Functions>
    auto with_table(const std::string& name, Functions functions) const {
        static_assert(!Model::has(R), "a search has at most one table of each kind");
        return with<R>(name, std::move(functions));
    }

    template <class Test>
    Search<detail::Filtered<P, Test>, Parts...> filtered(Test test) const {
        static_assert(!ProblemWithMultiplicity<P> && !Model::template has_feature<detail::SubtreeCounter>,
                      "a multiplicity or a vector search counts solutions without looking at each");
        using Fewer = detail::Filtered<P, Test>;
        const detail::Shared<const Fewer> fewer(new Fewer{problem(), model_->problem, std::move(test)});
        return {new detail::Model<Fewer, Parts...>{fewer, model_->parts, model_->labels},
                detail::for_fewer_solutions(model_->labels, settings_)};
    }

    template <class F>
    auto with_costs(F cost, const detail::CostWindow& window) const {
        require(!settings_.wanted_costs, "a search has at most one limit on its cost");
        auto next = filtered(detail::HasCostWithin<F>{std::move(cost), window});
        next.settings_.wanted_costs = window;
        return next;
    }

    template <class B>
    auto bounded(B bound) const {
        return with<Role::state_pruner>("bound", detail::BoundPruner<B>{std::move(bound)});
    }

    /// Only a search that may need a feature pays for compiling it.
    template <class Feature>
    auto with_feature() const {
        if constexpr (Model::template has_feature<Feature>) {
            return *this;
        } else {
            Feature feature;
            return with_part(feature);
        }
    }

    auto sortable() const {
        if constexpr (Model::can_sort) {
            return *this;
        } else {
            return with_feature<detail::Sortable>();
        }
    }

    auto with_hook(std::shared_ptr<detail::RunHook> detail::Hooks::* place,
                   std::shared_ptr<detail::RunHook> hook) const {
        auto next = with_feature<detail::Hookable>();
        next.settings_.hooks.*place = std::move(hook);
        return next;
    }

    template <class F, class Method>
    Optimized<F> optimize(Sense sense, const F& cost, const Method& method, const OptionsFor<F>& options) const {
        constexpr bool lists_moves = std::same_as<Method, Discrepancies> || std::same_as<Method, Restarts>;
        if constexpr (lists_moves && !Model::can_sort) {
            return sortable().optimize(sense, cost, method, options);
        } else if constexpr (!lists_moves && !std::same_as<Method, DepthFirst> && !detail::HasBound<Model>) {
            static_assert(detail::HasBound<Model>, "AStar and Beam need a bound: minimize(cost, bound, method)");
        } else {
            const detail::Settings settings = settings_for<Purpose::optimize>();
            detail::Objective<Model, F> objective{*model_, cost, {sense, options, settings.costs}};
            return detail::optimize(objective, settings, method);
        }
    }

    template <class Member, class Value>
    Search changed(Member detail::Settings::* member, Value value) const {
        Search next = *this;
        next.settings_.*member = std::move(value);
        return next;
    }

    /// With the rules switched off that do not serve the goal.
    template <Purpose Goal>
    detail::Settings settings_for() const {
        static_assert(Goal == Purpose::count || !ProblemWithMultiplicity<P>,
                      "a problem with `multiplicity` can only be counted");
        return detail::settings_for(Goal, model_->labels, settings_);
    }

    detail::Shared<Model> model_;  ///< shared, so that a search can be assigned even where its rules cannot
    detail::Settings settings_;
};

namespace detail {

/// The framework's own way into a search.
struct Access {
    template <class P, class... Parts>
    static Search<P, Parts...> make(const Model<P, Parts...>& model, const Settings& settings) {
        return {new Model<P, Parts...>(model), settings};
    }

    template <class S>
    static auto& model(S&& search) {
        return *search.model_;
    }

    template <class S>
    static auto& settings(S&& search) {
        return search.settings_;
    }

    /// The same search, as a type that can take every setting.
    template <class S>
    static auto adaptable(const S& search) {
        return search.sortable().template with_feature<Hookable>();
    }

    /// Its settings under a goal that wants every solution.
    template <class S>
    static Settings listing_settings(const S& search) {
        return search.template settings_for<Purpose::list>();
    }

    template <class S, class F>
    static auto with_costs(const S& search, const F& cost, const CostWindow& window) {
        return search.with_costs(cost, window);
    }

    /// With the pruner that `minimize(cost, bound)` would add.
    template <class S, class B>
    static auto bounded(const S& search, B bound) {
        return search.bounded(std::move(bound));
    }
};

template <class T>
inline constexpr bool is_search = false;

template <class P, class... Parts>
inline constexpr bool is_search<Search<P, Parts...>> = true;

}  // namespace detail

/// A `Search` of any problem, with any rules.
template <class S>
concept AnySearch = detail::is_search<S>;

/// Starts a search of `problem`: on one thread, with no rules and no limits.
template <Problem P>
Search<P> search(P problem) {
    static_assert(
        ProblemWithMultiplicity<P> || !requires { &P::multiplicity; },
        "`multiplicity` must be `Count multiplicity(const State&) const`, or return an integer");
    return detail::Access::make(detail::Model<P>{detail::Shared<const P>(new P(std::move(problem))), {}, {}}, {});
}

/// Chosen for a type that is not a problem, only to say what it lacks.
template <class P>
    requires(!Problem<P>)
auto search(const P& /*problem*/) {
    return detail::explain_why_not_a_problem<P>();
}

}  // namespace backtrack

#ifndef BACKTRACK_COMPILED_CORE
#include "backtrack/detail/definitions.hpp"
#endif
