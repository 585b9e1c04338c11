#pragma once

// What a strategy can do with one instance, with its types erased.

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/analysis/subject.hpp"
#include "backtrack/cli/answer.hpp"
#include "backtrack/cli/printer.hpp"
#include "backtrack/cli/request.hpp"
#include "backtrack/search.hpp"
#include "backtrack/shared_budget.hpp"

namespace backtrack::cli {

/// Takes each solution of a listing. False asks for no more.
using Emit = std::function<bool(const Printed&)>;

/// One verb of one strategy. The driver refuses a pruner or an ordering that is not named here, and `--seed` unless
/// the orderings include `random`.
struct Task {
    std::vector<std::string> pruners{};
    std::vector<std::string> orderings{};
    std::function<Answer(const Request&, const Emit&)> run{};  ///< empty if the strategy lacks the verb

    /// The search that `check`, `estimate` and `tree` look at. `compare` times `run`.
    std::function<analysis::Subject(const Request&)> subject{};

    std::string refusal{};  ///< if `run` is empty, what follows "it cannot count", say

    /// May throw Unsupported for a request that `run` cannot honour. It is called before any output is opened.
    std::function<void(const Request&)> vet{};

    std::vector<std::string> off_by_default{};  ///< those of `pruners` that are on only if `--prune` names them
    bool optimizes = false;                     ///< the analyses then look at `solve` first
    bool draws = false;                         ///< whether it takes `--format svg`
    bool last_resort = false;                   ///< `auto` takes it only if no other strategy can do what is asked

    std::string instruction_set{};            ///< of its vector search, if it has one, for `--version`
    std::vector<analysis::Method> methods{};  ///< that `--method` may name, with the default first
    bool takes_cost_limits = false;           ///< whether it honours `--better-than` and `--gap`
    std::string relies_on{};                  ///< a pruner; while that is off, the task is a last resort
    bool has_accelerators = false;            ///< whether it takes `--device gpu`
};

/// Runs a task without the command line. Throws Unsupported for a request that the task cannot honour.
Answer perform(const Task& task, const Request& request = {}, const Emit& emit = {});

struct Job {
    Task solve{};
    Task count{};
    Task list{};
};

/// A task that is `with` while `pruner` is on, and otherwise `without`, for a pruner that needs a model of its own.
Task depending_on(const std::string& pruner, Task with, Task without);

template <AnySearch S>
using PrinterFor = Printer<typename S::ProblemType>;

namespace detail {

/// The part of a task that knows the problem's types. The members are as those of `Task`.
class TaskSource {
public:
    virtual Answer run(const Request& request, const Emit& emit) const = 0;
    virtual analysis::Subject subject(const Request& request) const = 0;

protected:
    ~TaskSource() = default;
};

template <class S, class Q, class Run>
class TypedTask final : public TaskSource {
public:
    using Captions = analysis::Captions<typename S::ProblemType>;

    // NOLINTNEXTLINE(modernize-pass-by-value): a copy alone is less to compile
    [[gnu::cold]] TypedTask(const S& search, const Q& question, const Captions& captions, Run&& run)
        : search_(search), question_(question), captions_(captions), run_(std::move(run)) {}

    Answer run(const Request& request, const Emit& emit) const override {
        return run_(request.apply(search_), request, emit);
    }

    [[gnu::cold]] analysis::Subject subject(const Request& request) const override {
        return {request.apply(search_), question_, captions_};
    }

private:
    S search_;
    Q question_;
    Captions captions_;
    Run run_;
};

/// A task that calls `source`, with the names that a search offers.
Task offering(const backtrack::detail::Shared<const TaskSource>& source,
              const std::vector<backtrack::detail::Label>& labels, const backtrack::detail::Settings& settings,
              analysis::detail::Kind kind);

/// A listing wants every solution, so it has no use for a table.
void withdraw_tables(Task& task, const std::vector<backtrack::detail::Label>& labels);

}  // namespace detail

/// A task that offers the pruners and orderings of `search`, and calls `run(configured search, request, emit)`.
/// `question` is what `run` asks, or the nearest to it. If that has a bound, the configured search has it already.
template <AnySearch S, analysis::Question Q, class Run>
    requires std::invocable<const Run&,
                            decltype(std::declval<Request>().apply(analysis::detail::with_bound(std::declval<S>(),
                                                                                                std::declval<Q>()))),
                            const Request&, const Emit&>
[[gnu::cold]] Task task(const S& given, const Q& question, const PrinterFor<S>& print, Run run) {
    using backtrack::detail::Access;
    const auto search = analysis::detail::with_bound(given, question);
    const backtrack::detail::Shared<const detail::TaskSource> source(
        new detail::TypedTask<std::remove_const_t<decltype(search)>, Q, Run>(search, question, print.captions,
                                                                             std::move(run)));
    Task made = detail::offering(source, Access::model(search).labels, Access::settings(search), Q::kind);
    made.draws = static_cast<bool>(print.svg);
    if constexpr (std::remove_cvref_t<decltype(Access::model(
                      search))>::template has_feature<backtrack::detail::SubtreeCounter>) {
        made.instruction_set = backtrack::detail::part_at<0>(Access::model(search).parts).instruction_set();
    }
    return made;
}

/// `solve` as the first solution.
template <AnySearch S>
[[gnu::cold]] Task solving(const S& search, const PrinterFor<S>& print = {}) {
    return task(search, analysis::First{}, print, [print](const auto& ready, const Request& request, const Emit&) {
        return answer(ready.first(), print, request.format);
    });
}

/// `solve` as the best solution by `question`: `Minimizing`, `Maximizing` or `Shortest`. Text calls the cost `name`.
template <AnySearch S, analysis::Question Q>
[[gnu::cold]] Task optimizing(const S& search, const std::string& name, const Q& question,
                              const PrinterFor<S>& print = {}) {
    Task made =
        task(search, question, print, [name, question, print](const auto& ready, const Request& request, const Emit&) {
            return answer(question.ask(ready), name, print, request.format);
        });
    made.methods = analysis::detail::methods_of<S>(question);
    made.takes_cost_limits = Q::kind != analysis::detail::Kind::shortest;
    return made;
}

template <AnySearch S>
[[gnu::cold]] Task counting(const S& search, const PrinterFor<S>& print = {}) {
    return task(search, analysis::Counting{}, print, [](const auto& ready, const Request&, const Emit&) {
        return answer(analysis::detail::big_count(ready));
    });
}

/// The same for a search whose weights may take its count past 128 bits. If they do, it counts again in larger numbers.
template <AnySearch S>
[[gnu::cold]] Task counting_any_size(const S& search, const PrinterFor<S>& print = {}) {
    return task(search, analysis::Counting{}, print, [](const auto& ready, const Request& request, const Emit&) {
        SharedBudget budget;
        Outcome<BigCount> outcome = budget.spend(analysis::detail::big_count(ready));
        if (outcome.status() == Status::overflow && !request.is_shard) {
            outcome = budget.spend(budget.limit(ready).template count<BigCount>());
        }
        return answer(budget.outcome(outcome.so_far(), outcome.status()));
    });
}

template <AnySearch S>
[[gnu::cold]] Task listing(const S& search, const PrinterFor<S>& print = {}) {
    Task made =
        task(search, analysis::First{}, print, [print](const auto& ready, const Request& request, const Emit& emit) {
            const Outcome<Count> outcome =
                ready.for_each([&](const auto& solution) { return !emit || emit(print(solution, request.format)); });
            return detail::answer_with(outcome.status(), outcome.statistics(), outcome.so_far());
        });
    detail::withdraw_tables(made, backtrack::detail::Access::model(search).labels);
    return made;
}

/// All the verbs for one search.
template <AnySearch S>
[[gnu::cold]] Job job(const S& search, const PrinterFor<S>& print = {}) {
    return {solving(search, print), counting(search, print), listing(search, print)};
}

}  // namespace backtrack::cli
