#pragma once

// What a strategy can do with one instance, with its types erased. job.hpp makes these from searches.

#include <concepts>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "backtrack/analysis/subject.hpp"
#include "backtrack/cli/answer.hpp"
#include "backtrack/cli/request.hpp"
#include "backtrack/detail/goals/list_as_text.hpp"

namespace backtrack::cli {

namespace detail {

/// The driver's own way to take a listing: solutions become text on any thread, and are then written in order.
struct TextOutput {
    std::function<std::string(Printed&&)> word;
    backtrack::detail::TakeText write;
    backtrack::detail::RoundState* position = nullptr;  ///< in the output, for a checkpoint
};

}  // namespace detail

/// Takes each solution of a listing. False asks for no more.
class Emit {
public:
    /// Takes all, and does nothing with them.
    Emit() = default;

    template <std::predicate<const Printed&> F>
        requires(!std::same_as<F, Emit>)
    Emit(F take) : take_(std::move(take)) {}

    explicit Emit(const detail::TextOutput& output) : text_output_(&output) {}

    explicit operator bool() const { return take_ || text_output_ != nullptr; }
    bool operator()(const Printed& printed) const;

    const detail::TextOutput* text_output() const { return text_output_; }  ///< not public

private:
    std::function<bool(const Printed&)> take_;
    const detail::TextOutput* text_output_ = nullptr;
};

/// Does a task for one request, which outlives it.
struct Runner {
    std::function<Answer(const Emit&)> run;

    /// The search that `check`, `estimate` and `tree` look at. `compare` times `run`.
    std::function<analysis::Subject()> subject;

    /// Gives `emit` the solutions that `Search::sample` draws. Where a listing lacks it, the driver lists twice.
    std::function<Answer(std::size_t count, std::uint64_t seed, const Emit& emit)> sample{};
};

/// One verb of one strategy: a record of what it can do, by which the driver chooses a strategy and refuses options,
/// and the way to build what does it.
struct Task {
    /// Empty if the strategy lacks the verb. It is called only for a task that is chosen, so slow preparation belongs
    /// here. That counts towards the time limit, and should heed `Request::gives_up`.
    std::function<Runner(const Request&)> runner{};
    std::string refusal{};  ///< if there is no `runner`, what follows "it cannot count", say

    // What it accepts
    std::vector<std::string> pruners{};
    std::vector<std::string> off_by_default{};  ///< those of `pruners` that are on only if `--prune` names them
    std::vector<std::string> orderings{};       ///< `--seed` is refused unless `random_order` is among them
    std::vector<analysis::Method> methods{};    ///< that `--method` may name, with the default first
    bool takes_cost_limits = false;             ///< `--better-than` and `--gap`
    bool draws = false;                         ///< `--format svg`
    bool samples = false;                       ///< its runner has `sample`
    bool has_accelerators = false;              ///< `--device gpu`

    /// May throw Unsupported for any other request that it cannot honour. It is called before any output is opened.
    std::function<void(const Request&)> vet{};

    // How it is chosen and described
    bool optimizes = false;         ///< the analyses then look at `solve` first
    bool last_resort = false;       ///< `auto` takes it only if no other strategy can do what is asked
    std::string relies_on{};        ///< a pruner; while that is off, the task is a last resort
    std::string instruction_set{};  ///< of its vector search, if it has one, for `--version`
};

struct Job {
    Task solve{};
    Task count{};
    Task list{};
    Task explain{};  ///< its answer has a `conflict`

    /// For `--optimal`: a job whose `count` and `list` see only the solutions with this cost, which `solve` has proved
    /// best. It is also called with a cost of 0, to see what those can do.
    std::function<Job(const std::vector<long double>& cost)> optimal{};
};

/// Runs a task without the command line. Throws Unsupported for a request that the task cannot honour.
Answer perform(const Task& task, const Request& request = {}, const Emit& emit = {});

/// A task that can do what `like` can, and is done by the one that `make` gives for a request. That puts a slow or
/// varying search off until it is needed; `like` may be that of any small instance.
Task deferred(Task like, std::function<Task(const Request&)> make);

using Run = std::function<Answer(const Request&, const Emit&)>;

/// A task that can do what `like` can, for a strategy of several searches: it calls `run`, and shows the analyses
/// `subject`, which by default is that of `like`.
Task running(Task like, Run run, std::function<analysis::Subject(const Request&)> subject = {});

/// A task that is `with` while `pruner` is on, and otherwise `without`, for a pruner that needs a model of its own.
Task depending_on(const std::string& pruner, const Task& with, const Task& without);

}  // namespace backtrack::cli
