#pragma once

// The goal that an analysis is about.

#include <concepts>
#include <vector>

#include "backtrack/analysis/method.hpp"
#include "backtrack/optimum.hpp"
#include "backtrack/search.hpp"
#include "backtrack/shared_budget.hpp"

namespace backtrack::analysis {

namespace detail {

enum class Kind { count, first, minimize, maximize, shortest };

constexpr backtrack::detail::Purpose purpose_of(Kind kind) {
    using backtrack::detail::Purpose;
    return kind == Kind::count                             ? Purpose::count
           : kind == Kind::first || kind == Kind::shortest ? Purpose::first
                                                           : Purpose::optimize;
}

struct NoBound {};

[[noreturn, gnu::cold]] void refuse_method(Method method);

Outcome<BigCount> widened(const Outcome<Count>& outcome);

/// After a count that ended so. A shard leaves that to the merge, and an observer has seen the tree already.
bool should_count_again(Status status, const backtrack::detail::Settings& settings);

/// `search` with the pruner `bound`, if the question has one and the search has not.
template <AnySearch S, class Q>
auto with_bound(const S& search, [[maybe_unused]] const Q& question) {
    using backtrack::detail::Access;
    if constexpr (requires { requires Q::has_bound; } &&
                  !backtrack::detail::HasBound<std::remove_cvref_t<decltype(Access::model(search))>>) {
        return Access::bounded(search, question.bound);
    } else {
        return search;
    }
}

/// Only a search that can know a state again pays for compiling the frontiers of `Shortest`.
template <class S>
concept HasTranspositions = std::remove_cvref_t<decltype(backtrack::detail::Access::model(std::declval<S>()))>::has(
    backtrack::detail::Role::transpositions);

template <class S>
concept HasMemo = std::remove_cvref_t<decltype(backtrack::detail::Access::model(std::declval<S>()))>::has(
    backtrack::detail::Role::memo);

/// The methods of a question, with its own choice first. Throws std::invalid_argument if that is not among them.
std::vector<Method> methods_of(Kind kind, bool has_frontiers, Method choice);

/// The same for a search of type `S`.
template <class S, class Q>
std::vector<Method> methods_of([[maybe_unused]] const Q& question) {
    Method choice = Method::depth_first;
    if constexpr (requires { question.method; }) {
        choice = question.method;
    }
    const bool has_frontiers = Q::kind == Kind::count      ? HasMemo<S>
                               : Q::kind == Kind::shortest ? HasTranspositions<S>
                                                           : requires { requires Q::has_bound; };
    return methods_of(Q::kind, has_frontiers, choice);
}

template <class Q, AnySearch S>
auto optimize(const Q& question, const S& given) {
    const auto search = with_bound(given, question);
    const backtrack::detail::Settings& settings = backtrack::detail::Access::settings(search);
    const auto by = [&](auto method) {
        if constexpr (Q::kind == Kind::minimize) {
            return search.minimize(question.cost, method);
        } else {
            return search.maximize(question.cost, method);
        }
    };
    const Method method = settings.costs.method.value_or(question.method);
    if constexpr (Q::has_bound) {
        if (method == Method::a_star || method == Method::beam) {
            return method == Method::beam ? by(Beam{}) : by(AStar{});
        }
    }
    switch (method) {
        case Method::depth_first:
            return by(DepthFirst{});
        case Method::discrepancies:
            return by(Discrepancies{});
        case Method::restarts:
            return by(Restarts{settings.seed.value_or(0)});
        default:
            refuse_method(method);
    }
}

}  // namespace detail

struct Counting {
    static constexpr detail::Kind kind = detail::Kind::count;

    /// The count, of any size. Weights seldom take one past 128 bits, so it is made in larger numbers only if they
    /// have.
    template <AnySearch S>
    [[gnu::noinline]] static Outcome<BigCount> ask(const S& search) {
        using backtrack::detail::Access;
        using backtrack::detail::Role;
        using Model = std::remove_cvref_t<decltype(Access::model(search))>;
        if constexpr (Model::has(Role::memo)) {
            return search.template count<BigCount>();
        } else if constexpr (Model::has(Role::symmetry) || ProblemWithMultiplicity<typename S::ProblemType>) {
            SharedBudget budget;
            Outcome<BigCount> outcome = budget.spend(detail::widened(search.count()));
            if (detail::should_count_again(outcome.status(), Access::settings(search))) {
                outcome = budget.spend(budget.limit(search).template count<BigCount>());
            }
            return budget.outcome(outcome.so_far(), outcome.status());
        } else {
            return detail::widened(search.count());
        }
    }
};

struct First {
    static constexpr detail::Kind kind = detail::Kind::first;
    auto ask(const AnySearch auto& search) const { return search.first(); }
};

/// The search's own pruners are its heuristics. One with `transpositions` can also be asked by A* and breadth first.
struct Shortest {
    static constexpr detail::Kind kind = detail::Kind::shortest;
    Method method = Method::depth_first;  ///< unless the driver or a comparison asks for another

    template <AnySearch S>
    auto ask(const S& search) const {
        const Method chosen = backtrack::detail::Access::settings(search).costs.method.value_or(method);
        if constexpr (detail::HasTranspositions<S>) {
            if (chosen == Method::a_star || chosen == Method::breadth_first) {
                return chosen == Method::a_star ? search.shortest(AStar{}) : search.shortest(BreadthFirst{});
            }
        }
        if (chosen != Method::depth_first) {
            detail::refuse_method(chosen);
        }
        return search.shortest();
    }
};

/// `Minimizing{cost}` has the search's own pruners as its bounds. `Minimizing{cost, bound}` adds the pruner `bound`,
/// and can also be asked by A* and by beam.
template <std::copy_constructible F, std::copy_constructible B = detail::NoBound>
struct Minimizing {
    static constexpr detail::Kind kind = detail::Kind::minimize;
    static constexpr bool has_bound = !std::same_as<B, detail::NoBound>;
    F cost;
    B bound = detail::NoBound{};
    Method method = Method::depth_first;  ///< unless the driver or a comparison asks for another

    auto ask(const AnySearch auto& search) const { return detail::optimize(*this, search); }
};

template <std::copy_constructible F, std::copy_constructible B = detail::NoBound>
struct Maximizing {
    static constexpr detail::Kind kind = detail::Kind::maximize;
    static constexpr bool has_bound = !std::same_as<B, detail::NoBound>;
    F cost;
    B bound = detail::NoBound{};
    Method method = Method::depth_first;

    auto ask(const AnySearch auto& search) const { return detail::optimize(*this, search); }
};

template <class F>
Minimizing(F) -> Minimizing<F>;
template <class F, class B, std::same_as<Method>... Default>
Minimizing(F, B, Default...) -> Minimizing<F, B>;
template <class F>
Maximizing(F) -> Maximizing<F>;
template <class F, class B, std::same_as<Method>... Default>
Maximizing(F, B, Default...) -> Maximizing<F, B>;

/// One of the above.
template <class Q>
concept Question = std::copy_constructible<Q> && std::same_as<decltype(Q::kind), const detail::Kind>;

}  // namespace backtrack::analysis
