// Holds back the propagators of a constraint that has a condition, or a low strength.

#include <algorithm>

#include "propagators.hpp"

namespace backtrack::cp::detail {

namespace {

class Gate final : public Propagator {
public:
    using Inner = std::vector<std::unique_ptr<const Propagator>>;

    Gate(Inner inner, Literal condition, Views scope, Views awaited, std::size_t most_open)
        : inner_(std::move(inner)),
          condition_(condition),
          scope_(std::move(scope)),
          awaited_(std::move(awaited)),
          most_open_(most_open) {}

    Result run(Store& store) const override {
        const auto is_open = [&](View view) { return !store[view.variable].is_fixed(); };
        if (store.is_false(condition_)) {
            return Result::entailed;
        }
        if (static_cast<std::size_t>(std::ranges::count_if(awaited_, is_open)) > most_open_) {
            return Result::settled;
        }
        if (store.is_true(condition_)) {
            return partial_if(run_inner(store));
        }
        // On fixed variables the propagators only judge.
        if (std::ranges::any_of(scope_, is_open)) {
            return Result::settled;
        }
        return run_inner(store) ? Result::partial : entailed_if(store.make_true(!condition_));
    }

    bool explain(Past& past) const override {
        if (!past.is_true(condition_) ||
            std::ranges::none_of(inner_, [&](const auto& each) { return each->explain(past); })) {
            return false;
        }
        past.cite(condition_);
        return true;
    }

private:
    bool run_inner(Store& store) const {
        return std::ranges::none_of(inner_, [&](const auto& each) { return each->run(store) == Result::failed; });
    }

    Inner inner_;
    Literal condition_;
    Views scope_;
    Views awaited_;
    std::size_t most_open_;
};

Views without_repeats(Views views) {
    std::ranges::sort(views, {}, &View::variable);
    views.erase(std::ranges::unique(views, {}, &View::variable).begin(), views.end());
    return views;
}

}  // namespace

void post_gate(Builder& builder, std::size_t count, Literal condition, const Views& scope, Views awaited,
               std::size_t most_open) {
    Gate::Inner inner;
    Views watched = scope;
    watched.push_back({condition.variable});
    for (Builder::Entry& entry : builder.take_after(count)) {
        inner.push_back(std::move(entry.propagator));
        for (const Watch watch : entry.watches) {
            watched.push_back({watch.variable});
        }
    }
    builder.add(Gate(std::move(inner), condition, scope, without_repeats(std::move(awaited)), most_open), Cost::medium,
                watching(without_repeats(std::move(watched)), Event::any));
}

}  // namespace backtrack::cp::detail
