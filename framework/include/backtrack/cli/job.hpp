#pragma once

// What a strategy can do with one instance, with its types erased.

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/cli/printer.hpp"
#include "backtrack/cli/request.hpp"
#include "backtrack/cli/value.hpp"
#include "backtrack/outcome.hpp"
#include "backtrack/search.hpp"

namespace backtrack::cli {

/// How good a solution is, and how good one could be.
struct Score {
    std::string name;  ///< of the cost in text output, such as "length"
    Value cost{};      ///< null if nothing was found
    Value bound{};     ///< null if nothing is proved
};

/// The end of a task.
struct Answer {
    Status status = Status::complete;
    Statistics statistics{};
    Count count{};                      ///< of `count` and `list`
    std::optional<Printed> solution{};  ///< of `solve`
    std::optional<Score> score{};       ///< of `solve`, where the problem has a cost
    Fields extra{};                     ///< further JSON keys
};

/// Takes each solution of a listing. False asks for no more.
using Emit = std::function<bool(const Printed&)>;

/// One verb of one strategy. The driver refuses a pruner or an ordering that is not named here, and `--seed` unless
/// the orderings include `random`.
struct Task {
    std::vector<std::string> pruners{};
    std::vector<std::string> orderings{};
    std::function<Answer(const Request&, const Emit&)> run{};  ///< empty if the strategy lacks the verb
};

struct Job {
    Task solve{};
    Task count{};
    Task list{};
};

template <AnySearch S>
using PrinterFor = Printer<typename S::ProblemType>;

/// A task that offers the pruners and orderings of `search`, and calls `run(configured search, request, emit)`.
template <AnySearch S, class Run>
    requires std::invocable<const Run&, decltype(std::declval<Request>().apply(std::declval<S>())), const Request&,
                            const Emit&>
[[gnu::cold]] Task task(const S& search, Run run) {
    using backtrack::detail::Access;
    Task made{{}, search.ordering_names(), [search, run = std::move(run)](const Request& request, const Emit& emit) {
                  return run(request.apply(search), request, emit);
              }};
    made.orderings.emplace_back(random_order);
    for (const backtrack::detail::Label& label : Access::model(search).labels) {
        const bool idle = label.role == backtrack::detail::Role::symmetry && !Access::settings(search).representatives;
        if (is_pruner(label.role) && !idle) {
            made.pruners.push_back(label.name);
        }
    }
    return made;
}

/// The answer to `solve`.
template <Problem P>
Answer answer(const Outcome<std::optional<SolutionOf<P>>>& outcome, const Printer<P>& print, Format format) {
    Answer made{outcome.status(), outcome.statistics()};
    if (outcome.so_far()) {
        made.solution = print(*outcome.so_far(), format);
    }
    return made;
}

/// The answer to `solve` where the problem has a cost, which text output calls `name`.
template <Problem P, Cost C>
Answer answer(const Outcome<Optimum<SolutionOf<P>, C>>& outcome, std::string name, const Printer<P>& print,
              Format format) {
    const auto& [solution, cost, bound] = outcome.so_far();
    Answer made = answer({solution, outcome.status(), outcome.statistics()}, print, format);
    made.score = Score{std::move(name), cost ? Value(*cost) : Value(), bound ? Value(*bound) : Value()};
    return made;
}

/// `solve` as the first solution.
template <AnySearch S>
[[gnu::cold]] Task solving(const S& search, PrinterFor<S> print = {}) {
    return task(search, [print = std::move(print)](const auto& ready, const Request& request, const Emit&) {
        return answer(ready.first(), print, request.format);
    });
}

/// `solve` as the best solution. `goal` is given the search and returns its optimum, as in
/// `[](const auto& search) { return search.minimize(length); }`.
template <AnySearch S, std::copy_constructible Goal>
[[gnu::cold]] Task optimizing(const S& search, std::string name, Goal goal, PrinterFor<S> print = {}) {
    return task(search, [name = std::move(name), goal = std::move(goal), print = std::move(print)](
                            const auto& ready, const Request& request, const Emit&) {
        return answer(goal(ready), name, print, request.format);
    });
}

template <AnySearch S>
[[gnu::cold]] Task counting(const S& search) {
    Task made = task(search, [](const auto& ready, const Request&, const Emit&) {
        const Outcome<Count> outcome = ready.count();
        return Answer{outcome.status(), outcome.statistics(), outcome.so_far()};
    });
    made.pruners = search.pruner_names();
    return made;
}

template <AnySearch S>
[[gnu::cold]] Task listing(const S& search, PrinterFor<S> print = {}) {
    return task(search, [print = std::move(print)](const auto& ready, const Request& request, const Emit& emit) {
        const Outcome<Count> outcome =
            ready.for_each([&](const auto& solution) { return emit(print(solution, request.format)); });
        return Answer{outcome.status(), outcome.statistics(), outcome.so_far()};
    });
}

/// All the verbs for one search.
template <AnySearch S>
[[gnu::cold]] Job job(const S& search, const PrinterFor<S>& print = {}) {
    return {solving(search, print), counting(search), listing(search, print)};
}

}  // namespace backtrack::cli
