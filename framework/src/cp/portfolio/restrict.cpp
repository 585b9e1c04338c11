#include "restrict.hpp"

#include <array>

namespace backtrack::cp::detail {

namespace {

constexpr std::size_t most_renamed = 64;  // variables of one set, which take clauses of cubic size

void order(Learner& learner, Index x, Index y) {
    const Store& store = learner.store();
    if (!store[x].is_small()) {
        DerivedSum difference;
        difference.add(x, 1);
        difference.add(y, -1);
        learner.add_lasting(std::move(difference));
        return;
    }
    for (Value value = store[x].min; value <= store[x].max; ++value) {
        learner.require(std::array{Atom::of(store, x, Atom::Kind::at_most, value - 1),
                                   Atom::of(store, y, Atom::Kind::at_least, value)},
                        0);
    }
}

/// A variable is at most `value`, unless one before it is at least that.
void use_values_in_order(Learner& learner, std::span<const Index> variables, Value least) {
    const Store& store = learner.store();
    for (Value at = 0; at < std::ssize(variables); ++at) {
        for (Value value = least; value <= least + at && value < store[variables[at]].max; ++value) {
            std::vector clause{Atom::of(store, variables[at], Atom::Kind::at_most, value)};
            for (const Index earlier : variables.first(at)) {
                clause.push_back(Atom::of(store, earlier, Atom::Kind::at_least, value));
            }
            learner.require(clause, 0);
        }
    }
}

}  // namespace

void restrict(Learner& learner, const Restrictions& restrictions) {
    for (const auto& [x, value] : restrictions.fixed) {
        for (const Atom::Kind kind : {Atom::Kind::at_least, Atom::Kind::at_most}) {
            learner.require(std::array{Atom::of(learner.store(), x, kind, value)}, 0);
        }
    }
    for (const auto& [x, y] : restrictions.ordered) {
        order(learner, x, y);
    }
    for (const auto& [variables, least] : restrictions.interchangeable) {
        use_values_in_order(learner, std::span(variables).first(std::min(variables.size(), most_renamed)), least);
    }
}

}  // namespace backtrack::cp::detail
