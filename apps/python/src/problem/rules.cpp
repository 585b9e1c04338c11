#include "rules.hpp"

#include <algorithm>
#include <stdexcept>

namespace backtrack::python {

namespace {

const Bounds& bounds_in(const BoundsView& view) {
    if (view.bounds == nullptr) {
        throw std::logic_error("`bounds` can be asked only while the pruner that was given it runs");
    }
    return *view.bounds;
}

template <class... Arguments>
bool all_allow(const std::vector<nb::object>& constraints, const Arguments&... arguments) {
    return std::ranges::all_of(constraints,
                               [&](const nb::object& each) { return truth_of(call(each, arguments...), each); });
}

template <class... Arguments>
bool prunes(const Rules& rules, const Rules::Pruner& pruner, const Bounds& bounds, const Arguments&... arguments) {
    if (!pruner.takes_bounds) {
        return truth_of(call(pruner.function, arguments...), pruner.function);
    }
    const auto forget = [](BoundsView* view) { view->bounds = nullptr; };
    const std::unique_ptr<BoundsView, decltype(forget)> view(rules.bounds_view, forget);
    view->bounds = &bounds;
    return truth_of(call(pruner.function, arguments..., rules.bounds_object), pruner.function);
}

/// A rule that the search lacks is switched off for good.
nb::handle present(const nb::object& function) {
    if (!function) {
        throw std::logic_error("a rule was asked that the search does not have");
    }
    return function;
}

}  // namespace

bool BoundsView::can_improve(nb::handle bound) const {
    const detail::CostValue value = cost_of(bound);
    if (value.size == 1) {
        return bounds_in(*this).can_improve(value.as<double>());
    }
    if (value.size == cost_parts || value.size == detail::most_cost_parts) {
        return bounds_in(*this).can_improve(value.as<TupleCost>());
    }
    return value.size == 2 ? bounds_in(*this).can_improve(value.as<std::array<double, 2>>())
                           : bounds_in(*this).can_improve(value.as<std::array<double, 3>>());
}

bool BoundsView::can_finish_in(nb::handle moves) const {
    const std::int64_t count = integer_of(moves, "a number of moves");
    return bounds_in(*this).can_finish_in(count);
}

bool MoveConstraints::operator()(const State& state, const Move& move) const {
    return all_allow(rules->move_constraints, state.object, move.object);
}

bool StateConstraints::operator()(const State& state) const {
    return all_allow(rules->state_constraints, state.object);
}

bool Pruners::operator()(std::size_t index, const State& state, const Move& move, const Bounds& bounds) const {
    return prunes(*rules, (*pruners)[index], bounds, state.object, move.object);
}

bool Pruners::operator()(std::size_t index, const State& state, const Bounds& bounds) const {
    return prunes(*rules, (*pruners)[index], bounds, state.object);
}

std::int64_t Weight::operator()(const State& state, const Move& move) const {
    const nb::object weight = call(rules->symmetries.at(index), state.object, move.object);
    if (PyBool_Check(weight.ptr())) {
        throw_type_error("a symmetry's weight must be an integer, not a bool: 0 cuts the move, and 2 counts it twice");
    }
    return integer_of(weight, "a symmetry's weight");
}

Ordered Orderings::operator()(std::size_t index, const State& state, const Move& move) const {
    return {call(rules->orderings[index], state.object, move.object)};
}

double Bound::operator()(const State& state) const {
    return cost_of(call(present(rules->bound), state.object)).as<double>();
}

Key TableKey::operator()(const State& state) const {
    nb::object key = call(present(*function), state.object);
    if (key.is_none()) {
        throw_type_error(name_of(*function) + " returned None as a table's key; is a `return` missing?");
    }
    if (rules->changes_its_state && key.is(state.object)) {
        throw_type_error("a table's key must not be the state itself, which `apply` changes; return a tuple");
    }
    if (PyIter_Check(key.ptr()) != 0) {
        throw_type_error("a table's key must not be a generator or an iterator; return a tuple");
    }
    return Key(std::move(key));
}

bool Dominates::operator()(const State& one, const State& other) const {
    return truth_of(call(present(rules->dominates), one.object, other.object), rules->dominates);
}

Ordered Form::operator()(const State& state) const {
    // `check` keeps the forms, and one may be a part of the state.
    const nb::object form = call(present(rules->form), state.object);
    if (PyAnySet_Check(form.ptr())) {
        throw_type_error("a form must not be a set, since `<` does not put sets in order; return sorted(...)");
    }
    return {rules->changes_its_state ? State::deep_copy(form) : form};
}

}  // namespace backtrack::python
