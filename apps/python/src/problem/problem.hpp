#pragma once

#include <optional>
#include <utility>

#include "backtrack/bounds.hpp"
#include "values.hpp"

namespace backtrack::python {

/// A user's Python object as a problem.
class UserProblem {
public:
    /// `shape` is the package's `Shape`, which has checked and looked up the object's methods.
    explicit UserProblem(nb::handle shape);

    State root() const;
    bool is_solution(const State& state) const;
    Moves moves(const State& state) const;
    bool try_apply(State& state, const Move& move) const;
    void undo(State& state, const Move& move) const;
    bool is_truncated() const { return is_truncated_; }

    bool changes_its_state() const { return !undo_.is_none(); }

    /// Keeps only the solutions for which `window` admits `cost(state)`.
    void keep_costs(nb::object cost, const detail::CostWindow& window) { wanted_.emplace(std::move(cost), window); }

private:
    nb::object root_;
    nb::object is_solution_;
    nb::object moves_;
    nb::object make_move_;  ///< `child`, `try_child`, `apply` or `try_apply`
    nb::object undo_;
    bool may_fail_;
    bool is_truncated_;
    std::optional<std::pair<nb::object, detail::CostWindow>> wanted_;
};

void bind_problem_search(nb::module_& module);

}  // namespace backtrack::python
