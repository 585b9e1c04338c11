#pragma once

// The tasks of a strategy, made from its searches.

#include <concepts>
#include <functional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "backtrack/cli/printer.hpp"
#include "backtrack/cli/task.hpp"
#include "backtrack/search.hpp"
#include "backtrack/shared_budget.hpp"

namespace backtrack::cli {

template <AnySearch S>
using PrinterFor = Printer<typename S::ProblemType>;

/// Adds to an answer what only the problem knows, such as a further JSON key or a better bound.
using Amend = std::function<void(Answer&)>;

namespace detail {

template <class S>
using ModelOf = std::remove_cvref_t<decltype(backtrack::detail::Access::model(std::declval<S>()))>;

/// The part of a runner that knows the problem's types.
class TaskSource {
public:
    virtual Answer run(const Request& request, const Emit& emit) const = 0;
    virtual analysis::Subject subject(const Request& request) const = 0;
    virtual Answer sample(const Request& request, std::size_t count, std::uint64_t seed, const Emit& emit) const = 0;

protected:
    ~TaskSource() = default;
};

/// Work that counts or lists the solutions of its search and does nothing else, so they can be sampled too.
template <class P, class Work>
struct PlainWork : Work {
    Printer<P> print;
};

template <class Work>
inline constexpr bool can_sample = false;

template <class P, class Work>
inline constexpr bool can_sample<PlainWork<P, Work>> = !ProblemWithMultiplicity<P>;

template <class P, class Work>
PlainWork<P, Work> plain_work(const Printer<P>& print, Work work) {
    return {std::move(work), print};
}

template <class S, class Q, class Work>
class TypedTask final : public TaskSource {
public:
    using Captions = analysis::Captions<typename S::ProblemType>;

    // NOLINTNEXTLINE(modernize-pass-by-value): a copy alone is less to compile
    [[gnu::cold]] TypedTask(const S& search, const Q& question, const Captions& captions, Work&& run)
        : search_(search), question_(question), captions_(captions), run_(std::move(run)) {}

    Answer run(const Request& request, const Emit& emit) const override {
        return run_(request.apply(search_), request, emit);
    }

    [[gnu::cold]] analysis::Subject subject(const Request& request) const override {
        return {request.apply(search_), question_, captions_};
    }

    [[gnu::cold]] Answer sample([[maybe_unused]] const Request& request, [[maybe_unused]] std::size_t count,
                                [[maybe_unused]] std::uint64_t seed, [[maybe_unused]] const Emit& emit) const override {
        if constexpr (can_sample<Work>) {
            const auto drawn = request.apply(search_).sample(count, seed);
            Answer made = answer_with(drawn.status(), drawn.statistics());
            for (const auto& solution : drawn.so_far()) {
                made.count += 1;
                if (!emit(run_.print(solution, request.format))) {
                    break;
                }
            }
            return made;
        } else {
            throw std::logic_error("this task cannot sample");
        }
    }

private:
    S search_;
    Q question_;
    Captions captions_;
    Work run_;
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
template <AnySearch S, analysis::Question Q, class Work>
    requires std::invocable<const Work&,
                            decltype(std::declval<Request>().apply(analysis::detail::with_bound(std::declval<S>(),
                                                                                                std::declval<Q>()))),
                            const Request&, const Emit&>
[[gnu::cold]] Task task(const S& given, const Q& question, const PrinterFor<S>& print, Work run) {
    using backtrack::detail::Access;
    const auto search = analysis::detail::with_bound(given, question);
    const backtrack::detail::Shared<const detail::TaskSource> source(
        new detail::TypedTask<std::remove_const_t<decltype(search)>, Q, Work>(search, question, print.captions,
                                                                              std::move(run)));
    Task made = detail::offering(source, Access::model(search).labels, Access::settings(search), Q::kind);
    made.draws = static_cast<bool>(print.svg);
    made.samples = detail::can_sample<Work>;
    if constexpr (detail::ModelOf<S>::template has_feature<backtrack::detail::SubtreeCounter>) {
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
                              const PrinterFor<S>& print = {}, const Amend& amend = {}) {
    Task made = task(search, question, print, [=](const auto& ready, const Request& request, const Emit&) {
        Answer found = answer(question.ask(ready), name, print, request.format);
        if (amend) {
            amend(found);
        }
        return found;
    });
    made.methods = analysis::detail::methods_of<S>(question);
    made.takes_cost_limits = Q::kind != analysis::detail::Kind::shortest;
    return made;
}

/// `count`, of any size.
template <AnySearch S>
[[gnu::cold]] Task counting(const S& search, const PrinterFor<S>& print = {}) {
    const auto run = [](const auto& ready, const Request&, const Emit&) {
        return answer(analysis::Counting::ask(ready));
    };
    Task made = task(search, analysis::Counting{}, print, detail::plain_work(print, run));
    made.methods = analysis::detail::methods_of<S>(analysis::Counting{});
    return made;
}

/// Gives `emit` the solutions of a search that `request.apply` has given, for a `task` that lists in a way of its own.
template <AnySearch S>
Outcome<Count> list(const S& search, const PrinterFor<S>& print, Format format, const Emit& emit) {
    using backtrack::detail::Access;
    using Found = SolutionOf<typename S::ProblemType>;
    const detail::TextOutput* const output = emit.text_output();
    if (output == nullptr) {
        return search.for_each([&](const Found& solution) { return !emit || emit(print(solution, format)); });
    }
    const auto word = [&](const Found& solution) { return output->word(print(solution, format)); };
    return list_as_text(Access::model(search), Access::listing_settings(search), word, output->write, output->position);
}

template <AnySearch S>
[[gnu::cold]] Task listing(const S& search, const PrinterFor<S>& print = {}) {
    const auto run = [print](const auto& ready, const Request& request, const Emit& emit) {
        return answer(list(ready, print, request.format, emit));
    };
    Task made = task(search, analysis::First{}, print, detail::plain_work(print, run));
    detail::withdraw_tables(made, backtrack::detail::Access::model(search).labels);
    return made;
}

/// For `Job::optimal`, beside `optimizing` with the same search and question. The pruners must keep every solution that
/// `Bounds` admit, and not only one of the best.
template <AnySearch S, analysis::Question Q>
[[gnu::cold]] auto optimal_solutions(const S& search, const Q& question, const PrinterFor<S>& print = {}) {
    return [=](const std::vector<long double>& cost) {
        using backtrack::detail::Access;
        using backtrack::detail::Sense;
        using enum analysis::detail::Kind;
        if constexpr (Q::kind == shortest) {
            const auto best = search.within_depth(static_cast<std::uint64_t>(cost.front()));
            return Job{.count = counting(best, print), .list = listing(best, print)};
        } else {
            const auto best = Access::with_costs(
                analysis::detail::with_bound(search, question), question.cost,
                {Q::kind == minimize ? Sense::minimize : Sense::maximize, backtrack::detail::CostValue(cost), true});
            Job made{.count = counting(best, print), .list = listing(best, print)};
            detail::withdraw_tables(made.count, Access::model(best).labels);
            made.count.methods.clear();
            return made;
        }
    };
}

/// All the verbs for one search.
template <AnySearch S>
[[gnu::cold]] Job job(const S& search, const PrinterFor<S>& print = {}) {
    return {solving(search, print), counting(search, print), listing(search, print)};
}

}  // namespace backtrack::cli
