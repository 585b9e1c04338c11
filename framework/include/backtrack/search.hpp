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

#include "backtrack/detail/model/explanations.hpp"
#include "backtrack/detail/hooks/progress_estimator.hpp"
#include "backtrack/detail/goals/count.hpp"
#include "backtrack/detail/goals/fold.hpp"
#include "backtrack/detail/goals/optimize.hpp"
#include "backtrack/detail/goals/series.hpp"
#include "backtrack/detail/goals/visit.hpp"
#include "backtrack/detail/model/labels.hpp"
#include "backtrack/detail/parallel/machine.hpp"
#include "backtrack/detail/model/model.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/event.hpp"
#include "backtrack/optimum.hpp"
#include "backtrack/outcome.hpp"
#include "backtrack/problem.hpp"
#include "backtrack/progress.hpp"
#include "backtrack/rules.hpp"
#include "backtrack/solution.hpp"
#include "backtrack/solution_range.hpp"

namespace backtrack {

class Checkpoint;

namespace mpi {
class Cluster;
}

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
    auto where(F constraint) const {
        constexpr bool on_moves = detail::Test<F, StateOf<P>, MoveOf<P>>;
        constexpr Role role = on_moves ? Role::move_constraint : Role::state_constraint;
        return with<role>({}, std::move(constraint));
    }

    /// Cuts a move before it is made. Like every pruner, it must leave the answer unchanged.
    template <MovePruner<P> F>
    auto prune_move_if(std::string name, F pruner) const {
        return with_pruner<Role::move_pruner>(std::move(name), std::move(pruner));
    }

    /// Cuts a state after it is made.
    template <StatePruner<P> F>
    auto prune_state_if(std::string name, F pruner) const {
        return with_pruner<Role::state_pruner>(std::move(name), std::move(pruner));
    }

    /// Cuts a move and all its later siblings, so it must be true of those too. Under an ordering or a shuffle it
    /// cuts only that move.
    template <MovePruner<P> F>
    auto prune_rest_if(std::string name, F pruner) const {
        return with_pruner<Role::rest_pruner>(std::move(name), std::move(pruner));
    }

    /// A pruner that lets one subtree stand for those that mirror it. Weights multiply down the path, and only the
    /// first `depth` moves of a path are weighed. It serves `count`; other goals use it under `representatives()`.
    template <SymmetryWeight<P> F>
    auto symmetry(std::string name, F weight, std::uint64_t depth = detail::unlimited) const {
        return with_pruner<Role::symmetry>(std::move(name), std::move(weight), depth);
    }

    /// Tries moves by rising key; ties keep their order. A search may have several orderings, and uses the last one
    /// added. A node must have finitely many moves.
    template <MoveKey<P> F>
    auto order_by(std::string name, F key) const {
        auto next = with<Role::ordering>(detail::new_name(model_->labels, detail::Family::ordering, std::move(name)),
                                         std::move(key));
        next.settings_.ordering = sizeof...(Parts);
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

    /// Tries moves in a random order that depends only on `seed` and the path; under an ordering, breaks its ties
    /// so. An empty `seed` turns shuffling off.
    auto shuffle(std::optional<std::uint64_t> seed) const {
        auto next = sortable();
        next.settings_.seed = seed;
        return next;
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

    // Limits

    /// Enters no node that is more than `moves` moves from the root.
    Search depth_limit(std::uint64_t moves) const { return changed(&detail::Settings::depth_limit, moves); }

    Search node_limit(std::uint64_t nodes) const { return changed(&detail::Settings::node_limit, nodes); }

    Search solution_limit(std::uint64_t solutions) const {
        require(solutions != 0, "the solution limit must be at least 1");
        return changed(&detail::Settings::solution_limit, solutions);
    }

    Search time_limit(std::chrono::duration<double> time) const {
        require(time.count() >= 0, "the time limit must not be negative");
        return changed(&detail::Settings::seconds, time.count());
    }

    /// Ends the search as `interrupted` soon after `cancelled` turns true. It is called often, from any thread.
    Search stop_when(std::function<bool()> cancelled) const {
        return changed(&detail::Settings::stop, std::move(cancelled));
    }

    // Long runs. Only `on_progress` serves `for_each` and `fold`, and none serves `solutions` or `observe`.

    /// Calls `report` about once a `period`, on a thread of its own.
    auto on_progress(std::function<void(const Progress&)> report,
                     std::chrono::duration<double> period = std::chrono::seconds(1)) const {
        require(report && period.count() > 0, "progress needs a function, and a period above 0");
        return with_hook(&detail::Hooks::progress,
                           std::make_shared<detail::ProgressHook>(std::move(report), period.count()));
    }

    /// Goes on from what `file` holds, and saves to it. See <backtrack/checkpoint/checkpoint.hpp>.
    template <std::same_as<Checkpoint> File>
    auto checkpoint(const File& file) const {
        return with_hook(&detail::Hooks::checkpoint, file.hook_);
    }

    /// Shares the work with the other processes of `group`. See <backtrack/mpi/cluster.hpp>.
    template <std::same_as<mpi::Cluster> Group>
    auto cluster(const Group& group) const {
        return with_hook(&detail::Hooks::cluster, group.hook_);
    }

    // Goals. An exception from user code stops all threads and is rethrown.

    /// The first solution in depth-first order. A complete outcome without one proves that there is none.
    [[nodiscard]] Outcome<std::optional<SolutionOf<P>>> first() const {
        std::optional<SolutionOf<P>> found;
        detail::RunResult report = detail::find_first(*model_, unweighted(), found);
        return {std::move(found), report.status, std::move(report.statistics)};
    }

    [[nodiscard]] Outcome<Count> count() const { return detail::count(*model_, settings_); }

    /// Calls `visit` with each solution, in order and one at a time, though not always on the calling thread. If
    /// `visit` returns a bool, false stops the search. The value is the number of calls.
    template <std::invocable<const SolutionOf<P>&> Visit>
    Outcome<Count> for_each(Visit&& visit) const {
        return detail::visit_all(*model_, unweighted(), [&](const SolutionOf<P>& solution) {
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
        require(settings_.hooks.run_function == nullptr, "solutions() takes no progress, checkpoint or cluster");
        return {*model_, unweighted()};
    }

    /// Sums the solutions up without copying them. Each stretch of the search starts from a copy of `identity` and
    /// calls `step(T&, solution)`; `merge(T& earlier, T&& later)` joins the stretches in order. It must be
    /// associative, with `identity` neutral, and need not be commutative.
    template <std::copy_constructible T, class Step, class Merge>
        requires detail::Updates<Step, T, const SolutionViewOf<P>&> && detail::Updates<Merge, T, T&&>
    [[nodiscard]] Outcome<T> fold(const T& identity, Step step, Merge merge) const {
        static_assert(!detail::UpdatesACopy<Step, T, const SolutionViewOf<P>&> && !detail::UpdatesACopy<Merge, T, T&&>,
                      "`step` and `merge` must take the accumulator as `T&`");
        return detail::fold(*model_, unweighted(), identity, step, merge);
    }

    /// Branch and bound: of the solutions with the least `cost(state)`, the first in depth-first order. Pruners cut
    /// with `Bounds::can_improve`. A solution limit counts improvements, on one thread.
    template <CostFunction<P> F>
    [[nodiscard]] Optimized<F> minimize(F cost, const OptionsFor<F>& options = {}) const {
        return detail::optimize(*model_, unweighted(), Sense::minimize, cost, options);
    }
    template <CostFunction<P> F>
    [[nodiscard]] Optimized<F> maximize(F cost, const OptionsFor<F>& options = {}) const {
        return detail::optimize(*model_, unweighted(), Sense::maximize, cost, options);
    }

    /// The same with a pruner called `bound`, which cuts a state whose bound cannot improve.
    template <CostFunction<P> F, CostFunction<P> B>
    [[nodiscard]] Optimized<F> minimize(F cost, B lower_bound, const OptionsFor<F>& options = {}) const {
        return optimize_within(Sense::minimize, cost, lower_bound, options);
    }
    template <CostFunction<P> F, CostFunction<P> B>
    [[nodiscard]] Optimized<F> maximize(F cost, B upper_bound, const OptionsFor<F>& options = {}) const {
        return optimize_within(Sense::maximize, cost, upper_bound, options);
    }

    /// Iterative deepening: of the solutions with the fewest moves, the first in depth-first order. Pruners cut with
    /// `Bounds::can_finish_in`. It ends without one if a round exhausts the tree.
    [[nodiscard]] Outcome<Optimum<SolutionOf<P>, std::uint64_t>> shortest() const {
        return detail::deepen(*model_, unweighted());
    }

    /// IDA*: the same with a pruner called `heuristic`.
    template <Heuristic<P> H>
    [[nodiscard]] Outcome<Optimum<SolutionOf<P>, std::uint64_t>> shortest(H heuristic) const {
        const auto too_far = [heuristic](const StateOf<P>& state, const Bounds& bounds) {
            return !bounds.can_finish_in(heuristic(state));
        };
        return prune_state_if("heuristic", too_far).shortest();
    }

    /// Some solution, from shuffled searches with a growing node budget; under an ordering, its ties are shuffled.
    /// The budget has no end, so it too can prove that there is none.
    [[nodiscard]] Outcome<std::optional<SolutionOf<P>>> first_by_restarts(const Restarts& restarts = {}) const {
        require(restarts.first_budget != 0 && restarts.growth > 1,
                "restarts need a budget above 0 and a growth above 1");
        return detail::restart(*sortable().model_, unweighted(), restarts);
    }

    /// Limited discrepancy search: a solution that leaves the ordering's first choice as seldom as any. A move is a
    /// discrepancy if an earlier sibling was entered.
    [[nodiscard]] Outcome<std::optional<SolutionOf<P>>> first_by_discrepancies() const {
        return detail::widen(*sortable().model_, unweighted());
    }

    using detail::Explanations<P>::maximize;
    using detail::Explanations<P>::minimize;
    using detail::Explanations<P>::order_by;
    using detail::Explanations<P>::prune_move_if;
    using detail::Explanations<P>::prune_rest_if;
    using detail::Explanations<P>::prune_state_if;
    using detail::Explanations<P>::shortest;
    using detail::Explanations<P>::symmetry;
    using detail::Explanations<P>::where;

private:
    template <Problem, class...>
    friend class Search;
    friend struct detail::Access;

    using Model = detail::Model<P, Parts...>;

    static constexpr unsigned max_threads = 65536;

    Search(Model model, detail::Settings settings)
        : model_(std::make_shared<Model>(std::move(model))), settings_(std::move(settings)) {}

    static void require(bool condition, const char* message) {
        if (!condition) {
            throw std::invalid_argument(message);
        }
    }

    template <Role R, class F>
    Search<P, Parts..., detail::Part<R, F>> with(std::string name, F function,
                                                 std::uint64_t depth = detail::unlimited) const {
        return {model_->with(std::move(name), detail::Part<R, F>{std::move(function), depth}), settings_};
    }

    template <Role R, class F>
    auto with_pruner(std::string name, F function, std::uint64_t depth = detail::unlimited) const {
        return with<R>(detail::new_name(model_->labels, detail::Family::pruner, std::move(name)), std::move(function),
                       depth);
    }

    template <class F, class B>
    Optimized<F> optimize_within(Sense sense, const F& cost, const B& bound, const OptionsFor<F>& options) const {
        const auto hopeless = [bound](const StateOf<P>& state, const Bounds& bounds) {
            return !bounds.can_improve(bound(state));
        };
        const auto bounded = prune_state_if("bound", hopeless);
        Optimized<F> outcome = detail::optimize(*bounded.model_, unweighted(), sense, cost, options);
        const Status status = outcome.status();
        Statistics statistics = outcome.statistics();
        auto best = std::move(outcome).so_far();
        // A bound of another type might not survive the conversion.
        if constexpr (std::same_as<CostOf<B>, CostOf<F>>) {
            best.bound = best.bound.value_or(bound(problem().root()));
        }
        return {std::move(best), status, std::move(statistics)};
    }

    /// Only a search that may need it pays for compiling the walk that sorts.
    auto sortable() const {
        if constexpr (Model::has(Role::shuffle) || Model::has(Role::ordering)) {
            return *this;
        } else {
            return with<Role::shuffle>({}, nullptr);
        }
    }

    /// Likewise for the code that hooks need.
    auto scouted() const {
        if constexpr (Model::has(Role::scout)) {
            return *this;
        } else {
            return with<Role::scout>({}, nullptr);
        }
    }

    auto with_hook(std::shared_ptr<detail::RunHook> detail::Hooks::* place,
                     std::shared_ptr<detail::RunHook> hook) const {
        auto next = scouted();
        detail::set_hook(next.settings_.hooks, place, std::move(hook));
        return next;
    }

    template <class Member, class Value>
    Search changed(Member detail::Settings::* member, Value value) const {
        Search next = *this;
        next.settings_.*member = std::move(value);
        return next;
    }

    /// The settings for a goal that has no use for weights.
    detail::Settings unweighted() const {
        static_assert(!ProblemWithMultiplicity<P>, "a problem with `multiplicity` can only be counted");
        detail::Settings settings = settings_;
        if (!settings.representatives) {
            settings.switched_off |=
                detail::parts_where(model_->labels, [](Role role) { return role == Role::symmetry; });
        }
        return settings;
    }

    std::shared_ptr<Model> model_;  ///< shared, so that a search can be assigned even where its rules cannot
    detail::Settings settings_;
};

namespace detail {

/// The framework's own way into a search.
struct Access {
    template <class P, class... Parts>
    static Search<P, Parts...> make(Model<P, Parts...> model, Settings settings) {
        return {std::move(model), std::move(settings)};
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
        return search.sortable().scouted();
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
    return detail::Access::make(detail::Model<P>{std::make_shared<const P>(std::move(problem)), {}, {}}, {});
}

/// Chosen for a type that is not a problem, only to say what it lacks.
template <class P>
    requires(!Problem<P>)
auto search(const P& /*problem*/) {
    return detail::explain_why_not_a_problem<P>();
}

}  // namespace backtrack
