"""The benchmark's tasks, written for the other packages."""

import itertools

from models import linear_constraints


def python_constraint(puzzle):
    import constraint

    problem = constraint.Problem()
    for at, (least, greatest) in enumerate(puzzle.bounds):
        problem.addVariable(at, range(least, greatest + 1))
    gaps = {}  # it has no offsets, so each pair gets one function for all the differences that are forbidden
    for variables, offsets in puzzle.different:
        if not any(offsets):
            problem.addConstraint(constraint.AllDifferentConstraint(), list(variables))
            continue
        for (one, its), (other, theirs) in itertools.combinations(zip(variables, offsets, strict=True), 2):
            gaps.setdefault((one, other), set()).add(theirs - its)
    for pair, forbidden in gaps.items():
        problem.addConstraint(lambda one, other, forbidden=forbidden: one - other not in forbidden, pair)
    for variables, total in puzzle.sums:
        problem.addConstraint(constraint.ExactSumConstraint(total), list(variables))
    return len(problem.getSolutions())


def or_tools(puzzle, lists):
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    x = [model.new_int_var(least, greatest, "x") for least, greatest in puzzle.bounds]
    for variables, offsets in puzzle.different:
        model.add_all_different(x[at] + offset for at, offset in zip(variables, offsets, strict=True))
    for variables, total in puzzle.sums:
        model.add(sum(x[at] for at in variables) == total)
    found = []

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            found.append([self.value(each) for each in x] if lists else None)

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 0  # its linear relaxation only slows these down
    solver.parameters.catch_sigint_signal = False  # or it would take Ctrl-C from Python for good
    solver.solve(model, Collector())
    return len(found)


def build(count):
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    for constraint in linear_constraints([model.new_int_var(0, 100, f"x[{at}]") for at in range(1000)], count):
        model.add(constraint)
    return count


def xcover_count(options):
    import xcover

    return sum(1 for _ in xcover.covers(options))


def cabs(times, windows):
    """A tour grows; it is cut once a place is out of reach, and bounded by the quickest arcs in and out."""
    import didppy

    places = range(len(times))
    quickest = [row[:] for row in times]
    for via, one, other in itertools.product(range(1, len(times)), places, places):
        quickest[one][other] = min(quickest[one][other], quickest[one][via] + quickest[via][other])
    model = didppy.Model(float_cost=True)
    place = model.add_object_type(number=len(times))
    left = model.add_set_var(object_type=place, target=list(places[1:]))
    here = model.add_element_var(object_type=place, target=0)
    now = model.add_float_resource_var(target=windows[0][0], less_is_better=True)
    travel, reach = model.add_float_table(times), model.add_float_table(quickest)
    for to in places[1:]:
        earliest, latest = windows[to]
        arrival = now + travel[here, to]
        visit = didppy.Transition(
            name=str(to),
            cost=travel[here, to] + didppy.FloatExpr.state_cost(),
            effects=[(left, left.remove(to)), (here, to), (now, didppy.max(arrival, earliest))],
            preconditions=[left.contains(to), arrival <= latest],
        )
        model.add_transition(visit)
        model.add_state_constr(~left.contains(to) | (now + reach[here, to] <= latest))
    model.add_base_case([left.is_empty(), now + travel[here, 0] <= windows[0][1]], cost=travel[here, 0])
    into = model.add_float_table([min(times[one][to] for one in places if one != to) for to in places])
    out = model.add_float_table([min(times[one][to] for to in places if one != to) for one in places])
    model.add_dual_bound(into[left] + into[0])
    model.add_dual_bound(out[left] + out[here])
    return didppy.CABS(model, quiet=True, threads=1).search().cost
