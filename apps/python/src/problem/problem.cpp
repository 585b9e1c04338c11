#include "problem.hpp"

namespace backtrack::python {

namespace {

/// Whether an object is likely to be one that can change: it has no hash, or only that of its address.
bool seems_mutable(nb::handle object) {
    const hashfunc hash = Py_TYPE(object.ptr())->tp_hash;
    return hash == PyObject_HashNotImplemented || hash == PyBaseObject_Type.tp_hash;
}

}  // namespace

UserProblem::UserProblem(nb::handle shape)
    : root_(shape.attr("root")),
      is_solution_(shape.attr("is_solution")),
      moves_(shape.attr("moves")),
      make_move_(shape.attr("make_move")),
      undo_(shape.attr("undo")),
      may_fail_(nb::cast<bool>(shape.attr("may_fail"))),
      is_truncated_(nb::cast<bool>(shape.attr("is_truncated"))) {}

State UserProblem::root() const {
    nb::object made = call(root_);
    if (made.is_none()) {
        throw_type_error(name_of(root_) + " returned None; it must return the first state");
    }
    // The problem may keep what it returns.
    return {changes_its_state() ? State::deep_copy(made) : std::move(made), changes_its_state()};
}

bool UserProblem::is_solution(const State& state) const {
    return truth_of(call(is_solution_, state.object), is_solution_) &&
           (!wanted_ || wanted_->second.admits(cost_of(call(wanted_->first, state.object))));
}

Moves UserProblem::moves(const State& state) const {
    nb::object given = call(moves_, state.object);
    if (!PyRange_Check(given.ptr()) && !PyTuple_Check(given.ptr()) && PyIter_Check(given.ptr()) == 0) {
        if (Py_TYPE(given.ptr())->tp_iter == nullptr && PySequence_Check(given.ptr()) == 0) {
            throw_type_error(name_of(moves_) + " must return an iterable of moves, or () if there are none, not " +
                             (given.is_none() ? "None" : type_name_of(given)));
        }
        // A set's order differs from run to run, and a list may be one that later moves change.
        given = PyAnySet_Check(given.ptr()) ? call(nb::module_::import_("backtrack._problem").attr("in_order"), given)
                                            : owned(guarded([&] { return PySequence_Tuple(given.ptr()); }));
    }
    return {owned(guarded([&] { return PyObject_GetIter(given.ptr()); })), state.object};
}

bool UserProblem::try_apply(State& state, const Move& move) const {
    nb::object result = call(make_move_, state.object, move.object);
    if (changes_its_state()) {
        if (!may_fail_ && !result.is_none()) {
            throw_type_error(name_of(make_move_) +
                             " must change the state and return nothing. To return a new state, "
                             "call it `child`; to return whether the move is possible, `try_apply`");
        }
        return !may_fail_ || truth_of(result, make_move_);
    }
    if (result.is_none()) {
        if (!may_fail_) {
            throw_type_error(name_of(make_move_) +
                             " returned None; it must return the new state. If None means that "
                             "the move fails, call it `try_child`");
        }
        return false;
    }
    if (result.is(state.object) && seems_mutable(result)) {
        throw_type_error(name_of(make_move_) +
                         " returned the state that it was given; it must return a new one. To "
                         "change a state in place, write `apply` and `undo`");
    }
    state.object = std::move(result);
    return true;
}

void UserProblem::undo(State& state, const Move& move) const {
    if (!changes_its_state()) {
        state.object = move.parent;
    } else {
        call(undo_, state.object, move.object);
    }
}

}  // namespace backtrack::python
