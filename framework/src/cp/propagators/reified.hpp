#pragma once

// A comparison that holds or fails depending on literals.

#include <concepts>
#include <utility>

#include "cp/store/builder.hpp"

namespace backtrack::cp::detail {

/// What the domains say of a comparison. It is not `open` once all its variables are fixed.
enum class Truth { open, holds, fails };

inline Truth truth_by(bool holds, bool fails) {
    if (fails) {
        return Truth::fails;
    }
    return holds ? Truth::holds : Truth::open;
}

/// `Holds` is the propagator of a comparison, with a member `truth`, and `Fails` that of its negation.
template <std::derived_from<Propagator> Holds, std::derived_from<Propagator> Fails>
class Reified final : public Propagator {
public:
    Reified(Holds holds, Fails fails, Reification when)
        : when_(when), holds_(std::move(holds)), fails_(std::move(fails)) {}

    Result run(Store& store) const override {
        if (store.is_true(when_.holds)) {
            return holds_.run(store);
        }
        if (store.is_true(when_.fails)) {
            return fails_.run(store);
        }
        if (store.is_false(when_.holds) && store.is_false(when_.fails)) {
            return Result::entailed;
        }
        const Truth truth = holds_.truth(store);
        if (truth == Truth::open) {
            return Result::settled;
        }
        return entailed_if(store.make_true(truth == Truth::holds ? !when_.fails : !when_.holds));
    }

    bool explain(Past& past) const override {
        const auto is_refuted = [&](Literal condition, const auto& side) {
            if (!past.is_true(condition) || !side.explain(past)) {
                return false;
            }
            past.cite(condition);
            return true;
        };
        return is_refuted(when_.holds, holds_) || is_refuted(when_.fails, fails_);
    }

private:
    Reification when_;
    Holds holds_;
    Fails fails_;
};

/// Adds whichever propagator `when` needs. `if_holds` wakes the one, and `if_fails` the other; both list the same
/// variables. `if_open` is what else can settle the truth.
template <class Holds, class Fails>
void add_reified(Builder& builder, Holds holds, Watches if_holds, Fails fails, Watches if_fails, Reification when,
                 Event if_open = Event::fixed, Cost cost = Cost::low) {
    const Store& store = builder.store();
    if (store.is_true(when.holds)) {
        return builder.add(std::move(holds), cost, std::move(if_holds));
    }
    if (store.is_true(when.fails)) {
        return builder.add(std::move(fails), cost, std::move(if_fails));
    }
    const bool may_hold = !store.is_false(when.holds);
    const bool may_fail = !store.is_false(when.fails);
    if (!may_hold && !may_fail) {
        return;
    }
    for (std::size_t at = 0; at < if_holds.size(); ++at) {
        if_holds[at].event = static_cast<Event>(static_cast<unsigned>(if_open) |
                                                (may_hold ? static_cast<unsigned>(if_holds[at].event) : 0U) |
                                                (may_fail ? static_cast<unsigned>(if_fails[at].event) : 0U));
    }
    if_holds.push_back({may_hold ? when.holds.variable : when.fails.variable, Event::fixed});
    builder.add(Reified<Holds, Fails>(std::move(holds), std::move(fails), when), cost, std::move(if_holds));
}

}  // namespace backtrack::cp::detail
