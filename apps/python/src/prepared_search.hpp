#pragma once

// A search that is ready for one goal. The Python class `Search` makes one for each goal that it is asked.

#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/cli/job.hpp"
#include "backtrack/cli/progress_display.hpp"
#include "call.hpp"

namespace backtrack::python {

nb::dict statistics_of(const Statistics& statistics);

/// The value, the name of the status and the statistics, from which Python makes an `Outcome`.
template <class T>
nb::tuple outcome_of(nb::handle value, const Outcome<T>& outcome) {
    return nb::make_tuple(value, text_object(to_string(outcome.status())), statistics_of(outcome.statistics()));
}

/// `screen` is the package's `Screen`, and must live until `call` is closed.
cli::Screen screen_of(nb::handle screen, const std::shared_ptr<Call>& call);

/// Goals return what `outcome_of` does, with a count as its decimal digits.
class PreparedSearch {
public:
    /// `plan` is the package's `Plan`: the options, and all the Python objects that the search refers to.
    PreparedSearch(nb::object plan, Call::Place place);
    PreparedSearch(const PreparedSearch&) = delete;
    PreparedSearch& operator=(const PreparedSearch&) = delete;
    virtual ~PreparedSearch() = default;

    virtual nb::tuple count() = 0;
    virtual nb::tuple first() = 0;
    virtual nb::tuple sample(std::size_t count, std::uint64_t seed) = 0;

    /// `visit` returns whether to go on. The value is None, since the caller knows how many solutions it has taken.
    virtual nb::tuple for_each(nb::handle visit) = 0;

    /// The next of `solutions()`, or None; and how that range has ended.
    virtual nb::object next_solution() = 0;
    virtual nb::tuple listed() = 0;

    const nb::object& plan() const { return plan_; }
    const std::shared_ptr<Call>& call() const { return call_; }

protected:
    /// The plan's limits and switches, with its `stop_when` and its checkpoint.
    detail::Settings settings() const;

    /// What the plan asks for progress, if anything. A display is wiped when the last copy of the hook goes.
    std::shared_ptr<detail::RunHook> progress_hook(bool counts) const;

private:
    nb::object plan_;
    nb::object stop_when_;
    std::shared_ptr<Call> call_;
};

/// The goals that every search has. `Keep` copies a solution to what nanobind can give to Python.
template <AnySearch S, class Keep>
class TypedSearch : public PreparedSearch {
public:
    using Found = SolutionOf<typename S::ProblemType>;

    /// `make(settings)` gives the search.
    template <std::invocable<detail::Settings> Make>
    TypedSearch(nb::object plan, Call::Place place, const Make& make, Keep keep)
        : PreparedSearch(std::move(plan), place), search_(make(settings())), keep_(std::move(keep)) {}

    nb::tuple count() override {
        const auto outcome = ask(true, [](const S& search) { return analysis::Counting::ask(search); });
        return outcome_of(text_object(to_string(outcome.so_far())), outcome);
    }

    nb::tuple first() override {
        return found(ask(false, [](const S& search) { return search.first(); }));
    }

    nb::tuple sample(std::size_t count, std::uint64_t seed) override {
        const auto outcome = ask(true, [=](const S& search) { return search.sample(count, seed); });
        nb::list drawn;
        for (const Found& solution : outcome.so_far()) {
            drawn.append(to_python(solution));
        }
        return outcome_of(drawn, outcome);
    }

    nb::tuple for_each(nb::handle visit) override {
        // Solutions that wait for a slow visitor would make it pass a limit.
        if (std::isfinite(detail::Access::settings(search_).seconds) || !plan().attr("stop_when").is_none()) {
            call()->set_capacity(1);
        }
        const auto wants_more = std::make_shared<std::atomic<bool>>(true);
        const auto give = [visit, wants_more, keep = keep_, own = call()](const Found& solution) {
            own->send([=, kept = keep(solution)] {
                if (*wants_more && !python::call(visit, nb::cast(kept)).is(Py_True)) {
                    *wants_more = false;
                    own->stop();
                }
            });
            return wants_more->load();
        };
        return outcome_of(nb::none(), ask(true, [give](const S& search) { return search.for_each(give); }));
    }

    nb::object next_solution() override {
        return call()->run([this] {
            auto place = range().begin();
            if (place == range().end()) {
                return nb::object(nb::none());
            }
            nb::object solution = to_python(*place);
            ++place;
            return solution;
        });
    }

    nb::tuple listed() override {
        const Outcome<Count> outcome = range().outcome();
        return outcome_of(text_object(to_string(outcome.so_far())), outcome);
    }

    const S& search() const { return search_; }

    S with_progress(bool counts) const {
        S made = search_;
        detail::Access::settings(made).hooks.progress = progress_hook(counts);
        return made;
    }

    nb::object to_python(const Found& solution) const { return nb::cast(keep_(solution)); }
    nb::object to_python(const std::optional<Found>& solution) const {
        return solution ? to_python(*solution) : nb::none();
    }

protected:
    const Keep& keep() const { return keep_; }

    /// `goal(search)`, with progress.
    template <class Goal>
    auto ask(bool counts, Goal goal) {
        return call()->run([search = with_progress(counts), goal = std::move(goal)] { return goal(search); });
    }

    nb::tuple found(const Outcome<std::optional<Found>>& outcome) const {
        return outcome_of(to_python(outcome.so_far()), outcome);
    }

private:
    SolutionRange<typename S::ProblemType>& range() {
        if (!range_) {
            range_.emplace(search_.solutions());
        }
        return *range_;
    }

    S search_;
    Keep keep_;
    std::optional<SolutionRange<typename S::ProblemType>> range_;
};

void bind_prepared_search(nb::module_& module);

}  // namespace backtrack::python
