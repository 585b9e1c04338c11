#pragma once

// The one type of search that serves every Python problem. It has a part for each kind of rule, and each part asks
// the Python functions of that kind, whose number is known only at run time.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "backtrack/search.hpp"
#include "problem.hpp"

namespace backtrack::python {

/// What a Python pruner gets as `bounds`. It is empty except while a pruner runs.
struct BoundsView {
    const Bounds* bounds = nullptr;
    std::size_t cost_parts = 1;  ///< of the goal's cost

    bool can_improve(nb::handle bound) const;
    bool can_finish_in(nb::handle moves) const;
};

/// A search's Python functions.
struct Rules {
    struct Pruner {
        nb::object function;
        bool takes_bounds;
    };

    static constexpr std::size_t most_symmetries = 4;

    nb::object bounds_object = nb::cast(BoundsView{});
    BoundsView* bounds_view = nb::cast<BoundsView*>(bounds_object);
    bool changes_its_state = false;

    std::vector<nb::object> move_constraints;
    std::vector<nb::object> state_constraints;
    std::vector<Pruner> move_pruners;
    std::vector<Pruner> rest_pruners;
    std::vector<Pruner> state_pruners;
    std::vector<nb::object> symmetries;
    std::vector<nb::object> orderings;

    // Each of these is null if the search lacks it.
    nb::object bound;
    nb::object memo_key;
    nb::object transposition_key;
    nb::object dominance_key;
    nb::object dominates;
    nb::object form;  ///< of `up_to`
};

struct MoveConstraints {
    const Rules* rules;
    bool operator()(const State& state, const Move& move) const;
};

struct StateConstraints {
    const Rules* rules;
    bool operator()(const State& state) const;
};

struct Pruners {
    const Rules* rules;
    const std::vector<Rules::Pruner>* pruners;
    bool operator()(std::size_t index, const State& state, const Move& move, const Bounds& bounds) const;
    bool operator()(std::size_t index, const State& state, const Bounds& bounds) const;
};

struct Weight {
    const Rules* rules;
    std::size_t index;
    std::int64_t operator()(const State& state, const Move& move) const;
};

struct Orderings {
    const Rules* rules;
    Ordered operator()(std::size_t index, const State& state, const Move& move) const;
};

/// Of a tuple it gives the first part.
struct Bound {
    const Rules* rules;
    double operator()(const State& state) const;
};

struct TableKey {
    const Rules* rules;
    const nb::object* function;
    Key operator()(const State& state) const;
};

struct Dominates {
    const Rules* rules;
    bool operator()(const State& one, const State& other) const;
};

struct Form {
    std::shared_ptr<const Rules> rules;  ///< through this, the problem owns them
    Ordered operator()(const State& state) const;
};

/// The test of `up_to`, which without a form accepts every solution.
struct OneOfEachClass : detail::IsLeastOfClass<Form, Ordered> {
    bool operator()(const State& state) const { return !form.rules->form || IsLeastOfClass::operator()(state); }
};

using AnyProblem = detail::Filtered<UserProblem, OneOfEachClass>;

using Symmetry = detail::Rule<detail::Role::symmetry, Weight>;

using UserSearch =
    Search<AnyProblem, detail::Rule<detail::Role::move_constraint, MoveConstraints>,
           detail::Rule<detail::Role::state_constraint, StateConstraints>,
           detail::Rule<detail::Role::move_pruner, Pruners, true>,
           detail::Rule<detail::Role::rest_pruner, Pruners, true>, Symmetry, Symmetry, Symmetry, Symmetry,
           detail::Rule<detail::Role::state_pruner, Pruners, true>,
           detail::Rule<detail::Role::state_pruner, detail::BoundPruner<Bound>>,
           detail::Rule<detail::Role::ordering, Orderings, true>,
           detail::Rule<detail::Role::memo, detail::TableFunctions<TableKey>>,
           detail::Rule<detail::Role::transpositions, detail::TableFunctions<TableKey>>,
           detail::Rule<detail::Role::dominance, detail::TableFunctions<TableKey, Dominates>>, detail::Hookable>;

inline const Rules& rules_of(const UserSearch& search) { return *search.problem().accepts.form.rules; }

/// The search that the package's `Plan` describes. The `given` settings know its rules in the order of adding.
UserSearch assemble(nb::handle plan, const detail::Settings& given);

}  // namespace backtrack::python
