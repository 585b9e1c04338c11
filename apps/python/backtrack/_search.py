"""The search of a problem that is written in Python: its rules, its tables and its goals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, overload

from . import _core
from ._base_search import BaseSearch
from ._core import Bounds, Role
from ._methods import ByLayers, DepthFirst, Maximizing, Method, Minimizing, Optimizing, Restarts, Shortest, method_among
from ._outcome import EVENT_KINDS, Event, Optimum, Outcome, Solution, integer_of, outcome_of
from ._plan import UNLIMITED, Plan, Rule, whole
from ._problem import Function, checked, parameter_count

_ON_STATES = {1: "(state)", 2: "(state, bounds)"}
_ON_MOVES = {2: "(state, move)", 3: "(state, move, bounds)"}


def _named(name: str | Function, function: Function | None, usual_name: str = "") -> tuple[str, Function]:
    """The arguments of a builder whose first, the name, may be left out."""
    if function is None and not isinstance(name, str):
        return usual_name, name
    if function is None or not isinstance(name, str):
        raise TypeError("a rule takes a name and then a function, or only the function")
    return name, function


class Search(BaseSearch[Solution]):
    """A problem with its rules and limits, as `backtrack.search(problem)` makes it.

    It is immutable: each builder returns a new search. Rules keep no history, and return True or False. Constraints
    are asked before pruners, and rules of one kind in the order that they were added.
    """

    @property
    def problem(self) -> Any:
        """The object that is searched."""
        assert self._plan.shape is not None
        return self._plan.shape.problem

    # Rules

    def where(self, constraint: Function) -> Search:
        """Allows only what `constraint(state, move)` or `constraint(state)` is true of. It defines the answer."""
        on_moves = parameter_count(constraint, "a constraint", {1: "(state)", 2: "(state, move)"}) == 2
        return self._with_rule("", Rule(Role.move_constraint if on_moves else Role.state_constraint, constraint))

    def prune_move_if(self, name: str | Function, pruner: Function | None = None) -> Search:
        """Cuts a move if `pruner(state, move[, bounds])`. Like every pruner, it must leave the answer unchanged."""
        return self._with_pruner(Role.move_pruner, _ON_MOVES, *_named(name, pruner))

    def prune_state_if(self, name: str | Function, pruner: Function | None = None) -> Search:
        """Cuts a state, after it is made, if `pruner(state[, bounds])`."""
        return self._with_pruner(Role.state_pruner, _ON_STATES, *_named(name, pruner))

    def prune_rest_if(self, name: str | Function, pruner: Function | None = None) -> Search:
        """Cuts a move and all its later siblings if `pruner(state, move[, bounds])`. It must hold of those too."""
        return self._with_pruner(Role.rest_pruner, _ON_MOVES, *_named(name, pruner))

    def prune_move_if_any(self, names: Iterable[str], pruner: Function) -> Search:
        """Adds a pruner for each of `names`. `pruner` takes the index of one before its usual arguments."""
        for index, name in enumerate(_list_of(names)):
            self = self.prune_move_if(name, partial(pruner, index))
        return self

    def prune_state_if_any(self, names: Iterable[str], pruner: Function) -> Search:
        """The same for pruners of states."""
        for index, name in enumerate(_list_of(names)):
            self = self.prune_state_if(name, partial(pruner, index))
        return self

    def symmetry(self, name: str, weight: Function, depth: int | None = None) -> Search:
        """For `count`: the subtree below a move stands for `weight(state, move)` subtrees, and 0 cuts it.

        Only the first `depth` moves of a path are weighed. A search has at most four symmetries.
        """
        deepest = UNLIMITED if depth is None else whole(depth, "a symmetry's depth")
        return self._with_rule(name, Rule(Role.symmetry, checked(weight, "a weight", "state", "move"), depth=deepest))

    def order_by(self, name: str | Function, key: Function | None = None) -> Search:
        """Tries moves by rising `key(state, move)`; ties keep their order. The last ordering added is in use."""
        name, key = _named(name, key)
        return self._with_rule(name, Rule(Role.ordering, checked(key, "an ordering's key", "state", "move")))

    # Tables

    def memoize(self, name: str | Function, key: Function | None = None) -> Search:
        """For `count`: states with an equal `key(state)` have equally many solutions at and below them."""
        return self._with_table(Role.memo, *_named(name, key, "memo"))

    def transpositions(self, name: str | Function, key: Function | None = None) -> Search:
        """For `first` and `shortest`: from states with an equal `key(state)`, solutions are equally far."""
        return self._with_table(Role.transpositions, *_named(name, key, "transpositions"))

    @overload
    def dominance(self, name: str, key: Function, dominates: Function, /) -> Search: ...
    @overload
    def dominance(self, key: Function, dominates: Function, /) -> Search: ...
    def dominance(self, *given: Any) -> Search:
        """For `minimize` and `maximize`: b is cut if some state a has the same `key(state)`, and `dominates(a, b)`."""
        if len(given) not in (2, 3):
            raise TypeError("dominance takes (name, key, dominates) or (key, dominates)")
        name = given[0] if len(given) == 3 else "dominance"
        key, dominates = given[-2:]
        return self._with_table(Role.dominance, name, key, checked(dominates, "dominates", "one", "other"))

    def memory_limit(self, bytes: int) -> Search:
        """About the most that a table or a frontier may take. The default is half of what the machine has."""
        return self._with(options=self._plan.options.memory_limit(whole(bytes, "the memory limit")))

    # Fewer solutions. The first three switch off every earlier table and symmetry.

    def up_to(self, form: Function, generators: Iterable[Function]) -> Search:
        """Keeps one solution of each class: the one with the least `form(state)`, which must tell all apart.

        Each generator returns the form of a solution's image, given the form of that solution.
        """
        if self._plan.up_to is not None:
            raise ValueError("a search has at most one up_to; give it all the generators")
        group = checked(form, "a form", "state"), tuple(checked(each, "a generator", "form") for each in generators)
        return self._with(up_to=group, options=self._plan.options.for_fewer_solutions())

    def cost_at_most(self, cost: Function, limit: Any) -> Search:
        """Keeps the solutions whose `cost(state)` is at most `limit`. Pruners cut with `bounds.can_improve`."""
        return self._with_costs(cost, limit, is_least=False)

    def cost_at_least(self, cost: Function, limit: Any) -> Search:
        """Keeps the solutions whose `cost(state)` is at least `limit`."""
        return self._with_costs(cost, limit, is_least=True)

    def within_depth(self, moves: int) -> Search:
        """Keeps the solutions at most `moves` from the root. Unlike `depth_limit`, it leaves the outcome complete."""
        return self._with(options=self._plan.options.within_depth(whole(moves, "the depth")))

    # Switches

    def pruner_names(self) -> list[str]:
        """In the order that they were added. Tables and symmetries are pruners too."""
        return self._plan.options.pruner_names()

    def ordering_names(self) -> list[str]:
        """The first is "natural": moves as the problem gives them."""
        return self._plan.options.ordering_names()

    def use_pruners(self, names: Iterable[str]) -> Search:
        """Switches these pruners on, and all others off."""
        return self._with(options=self._plan.options.use_pruners(_list_of(names)))

    def use_ordering(self, name: str) -> Search:
        """Picks one of `ordering_names()`."""
        return self._with(options=self._plan.options.use_ordering(name))

    def representatives(self) -> Search:
        """Every goal sees only the solutions that the symmetries keep, and `count` counts each of them once."""
        return self._with(options=self._plan.options.representatives())

    def observe(self, observer: Callable[[Event], object]) -> Search:
        """Tells `observer(event)` of each node and each cut, in depth-first order."""
        checked(observer, "an observer", "event")
        return self._with(observer=lambda raw: observer(Event(EVENT_KINDS[raw[0]], *raw[1:])))

    # Goals

    def count(self, method: Method | None = None) -> Outcome[int]:
        """The number of solutions, of any size. With `memoize`, `method` may be `DepthFirst()` or `ByLayers()`."""
        if method is None:
            return super().count()
        if not self._has(Role.memo):
            raise ValueError("only a search with memoize has a choice of methods")
        return outcome_of(self._run("count_by", method_among(method, "count", DepthFirst, ByLayers)), integer_of)

    def first_by_restarts(self, restarts: Restarts | None = None) -> Outcome[Solution | None]:
        """Some solution, from shuffled searches with a growing node budget. It too can prove that there is none."""
        method = method_among(restarts, "first_by_restarts", Restarts)
        return outcome_of(self._run("first_by_restarts", method), self._found_or_none)

    def first_by_discrepancies(self) -> Outcome[Solution | None]:
        """Limited discrepancy search: a solution that leaves the ordering's first choice as seldom as any."""
        return outcome_of(self._run("first_by_discrepancies"), self._found_or_none)

    def shortest(
        self, heuristic: Function | Method | None = None, method: Method | None = None
    ) -> Outcome[Optimum[Solution]]:
        """A solution with the fewest moves, by `DepthFirst()`, `AStar()` or `BreadthFirst()`.

        `heuristic(state)` is at most the number of moves that are still needed. It becomes the pruner "heuristic".
        """
        if isinstance(heuristic, Method):
            if method is not None:
                raise TypeError("shortest takes one method")
            heuristic, method = None, heuristic
        if heuristic is not None:
            moves_left = checked(heuristic, "a heuristic", "state")

            def is_too_far(state: Any, bounds: Bounds) -> bool:
                return not bounds.can_finish_in(moves_left(state))

            self = self.prune_state_if("heuristic", is_too_far)
        return outcome_of(self._run("shortest", Shortest(method).method), lambda raw: Optimum(*raw))

    def minimize(
        self,
        cost: Function,
        bound: Function | None = None,
        method: Method | None = None,
        *,
        parts: int = 1,
        better_than: Any = None,
        on_improvement: Callable[[Solution, Any], object] | None = None,
        gap: float = 0,
    ) -> Outcome[Optimum[Solution]]:
        """The solution with the least `cost(state)`, which is a number, or else a tuple of `parts` numbers.

        `bound(state)` is at most the cost of every solution at or below the state. It becomes the pruner "bound".
        `method` is `DepthFirst()`, `Discrepancies()` or `Restarts()`, or with a bound, `AStar()` or `Beam()`.
        Only solutions that beat `better_than` are looked for. `on_improvement(solution, cost)` is told of each better
        one. With a `gap` such as 0.01, the search ends once no solution can beat the best by more than that share.
        """
        return self._optimize(Minimizing(cost, bound, method, parts=parts), better_than, on_improvement, gap)

    def maximize(
        self,
        cost: Function,
        bound: Function | None = None,
        method: Method | None = None,
        *,
        parts: int = 1,
        better_than: Any = None,
        on_improvement: Callable[[Solution, Any], object] | None = None,
        gap: float = 0,
    ) -> Outcome[Optimum[Solution]]:
        """As `minimize`, for the greatest cost. `bound(state)` is then an upper bound."""
        return self._optimize(Maximizing(cost, bound, method, parts=parts), better_than, on_improvement, gap)

    def _optimize(
        self, question: Optimizing, better_than: Any, on_improvement: Function | None, gap: float
    ) -> Outcome[Optimum[Solution]]:
        # The engine keeps costs as floats, so those that the user sees are asked of their function again.
        def tell(solution: Solution) -> None:
            assert on_improvement is not None
            on_improvement(solution, question.cost(solution.state))

        def optimum_of(raw: tuple[Solution | None, Any, Any]) -> Optimum[Solution]:
            solution, engine_cost, bound = raw
            cost = None if solution is None else question.cost(solution.state)
            if bound == engine_cost:
                return Optimum(solution, cost, cost)
            return Optimum(solution, cost, bound[: question.parts] if isinstance(bound, tuple) else bound)

        if on_improvement is not None:
            checked(on_improvement, "on_improvement", "solution", "cost")
        raw = self._bounded(question)._run("optimize", question, better_than, on_improvement and tell, float(gap))
        return outcome_of(raw, optimum_of)

    def _bounded(self, question: Optimizing) -> Search:
        bound = question.bound
        return self if bound is None else self._with_rule("bound", Rule(Role.state_pruner, bound, is_bound=True))

    def _has(self, role: Role) -> bool:
        return any(rule.role is role for rule in self._plan.rules)

    def _with_rule(self, name: str, rule: Rule) -> Search:
        if not isinstance(name, str):
            raise TypeError(f"a rule's name must be a str, not {type(name).__name__}")
        return self._with(options=self._plan.options.with_rule(rule.role, name), rules=(*self._plan.rules, rule))

    def _with_pruner(self, role: Role, forms: dict[int, str], name: str, pruner: Function) -> Search:
        takes_bounds = parameter_count(pruner, f"the pruner {name!r}" if name else "a pruner", forms) == max(forms)
        return self._with_rule(name, Rule(role, pruner, takes_bounds))

    def _with_table(self, role: Role, name: str, key: Function, dominates: Function | None = None) -> Search:
        if self._has(role):
            raise ValueError("a search has at most one table of each kind")
        return self._with_rule(name, Rule(role, checked(key, "a table's key", "state"), dominates=dominates))

    def _with_costs(self, cost: Function, limit: Any, *, is_least: bool) -> Search:
        if self._plan.wanted_costs is not None:
            raise ValueError("a search has at most one limit on its cost")
        wanted = checked(cost, "a cost", "state"), limit, is_least
        return self._with(wanted_costs=wanted, options=self._plan.options.for_fewer_solutions())

    def _calls_python(self) -> bool:
        return True

    def _prepare(self, plan: Plan, *, is_lazy: bool = False) -> _core.ProblemSearch:
        return _core.ProblemSearch(plan)

    def _found(self, raw: Solution) -> Solution:
        return raw


def _list_of(names: Iterable[str]) -> Sequence[str]:
    if isinstance(names, str):
        raise TypeError(f"the names must be a list, such as [{names!r}]")
    return list(names)
