#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <optional>
#include <ranges>
#include <utility>

#include "backtrack/detail/goals/visit.hpp"
#include "backtrack/outcome.hpp"
#include "backtrack/solution.hpp"

namespace backtrack {

/// A single-pass view of a search's solutions. It owns the problem, and looks for a solution only when that
/// solution is asked for.
template <Problem P>
class SolutionRange : public std::ranges::view_interface<SolutionRange<P>> {
    class Source;

public:
    class Iterator {
    public:
        using value_type = SolutionOf<P>;
        using difference_type = std::ptrdiff_t;

        explicit Iterator(Source* source) : source_(source) {}

        /// Valid until the iterator is incremented.
        const value_type& operator*() const { return *source_->current(); }
        const value_type* operator->() const { return &**this; }
        Iterator& operator++() {
            source_->current().reset();
            return *this;
        }
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t) const { return !source_->current(); }

    private:
        Source* source_;
    };

    template <class... Parts>
    SolutionRange(detail::Model<P, Parts...> model, detail::Settings settings)
        : source_(std::make_shared<ModelSource<detail::Model<P, Parts...>>>(std::move(model), std::move(settings))) {}

    Iterator begin() const { return Iterator(source_.get()); }
    std::default_sentinel_t end() const { return {}; }

    /// How many solutions were produced, and why the range ended: `interrupted` if it has not. Copies of a range
    /// share one search, so this also tells what an adaptor such as `take` has consumed.
    Outcome<Count> outcome() const { return source_->outcome(); }

private:
    class Source {
    public:
        virtual ~Source() = default;

        /// Searches if the last solution has been used up. Empty at the end.
        virtual std::optional<SolutionOf<P>>& current() = 0;
        virtual Outcome<Count> outcome() const = 0;
    };

    template <class M>
    class ModelSource final : public Source {
    public:
        ModelSource(M model, detail::Settings settings)
            : model_(std::move(model)), settings_(std::move(settings)), goal_(model_, settings_, nullptr, 0, &keep_) {}

        std::optional<SolutionOf<P>>& current() override {
            if (!run_) {
                run_ = detail::run_in_steps({goal_, settings_, model_.labels, detail::is_truncated(*model_.problem)});
            }
            while (!current_ && more_) {
                more_ = run_->step();
            }
            return current_;
        }

        Outcome<Count> outcome() const override {
            detail::RunResult result = run_ ? run_->result() : detail::RunResult(Status::interrupted);
            return {goal_.visited(), result.status, std::move(result.statistics)};
        }

    private:
        M model_;
        detail::Settings settings_;
        std::optional<SolutionOf<P>> current_;
        detail::KeepIn<SolutionOf<P>> keep_{&current_};
        detail::VisitGoal<M> goal_;
        std::unique_ptr<detail::SteppedRun> run_;
        bool more_ = true;
    };

    std::shared_ptr<Source> source_;
};

}  // namespace backtrack
