"""The built-in problems, from Python's objects and from files."""

import io
import itertools
import json
import math
import random
import shutil
import subprocess
import sys

import networkx
import numpy
import pandas
import pytest

import backtrack

PUZZLE = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


def command_line(*words):
    return subprocess.run([sys.executable, "-m", "backtrack", *words], capture_output=True, text=True, check=False)


def test_a_count_is_that_of_the_command_line():
    printed = json.loads(command_line("count", "queens", "9", "--unique", "--format", "json").stdout)
    outcome = backtrack.count("queens", 9, unique=True)
    assert (outcome.value, outcome.details["strategy"]) == (46, printed["strategy"])
    assert command_line("solve", "queens", "3").returncode == 1


def test_options_as_keywords():
    assert [each.value for each in backtrack.count_each("queens", sizes=range(4, 8))] == [2, 10, 4, 40]
    cuts = backtrack.count("queens", 6, strategy="arrays", prune=["columns"], stats=True, threads=1).statistics.cuts
    assert cuts["columns"] > 0 == cuts["diagonals"]
    assert backtrack.count("queens", 6, strategy="arrays", prune=[], time_limit=60, seed=None) == 4
    assert backtrack.count("queens", 12, strategy="arrays", max_nodes=10).status == "node_limit"
    assert list(backtrack.solutions("queens", 4, place=[(0, 1)])) == [[1, 3, 0, 2]]
    assert len(backtrack.sample("permutations", 5, samples=3, seed=7).value) == 3
    assert backtrack.solve("tsp", [[0, 1], [2, 0]], gap=1e-5, max_nodes=1e6).so_far.cost == 3
    assert not backtrack.solve("queens", 3)
    assert "tsptw" in {each["problem"] for each in backtrack.problems()}


def test_a_listing_is_lazy_and_whole():
    listing = backtrack.solutions("permutations", 30)
    assert next(listing) == list(range(30))
    listing.close()
    assert list(backtrack.solutions("permutations", 8)) == list(map(list, itertools.permutations(range(8))))
    with pytest.raises(backtrack.IncompleteSearch):
        list(backtrack.solutions("permutations", 8, max_nodes=100))


def random_graph(seed, directed=False):
    graph = networkx.gnp_random_graph(6, 0.6, seed, directed)
    names = [("a", 1), "two words", 7, "e 1 2\n", 0, frozenset()]
    return networkx.relabel_nodes(graph, dict(enumerate(names)))


def test_graphs():
    for graph in map(random_graph, range(12)):
        colorings = [dict(zip(graph, each, strict=True)) for each in itertools.product(range(3), repeat=6)]
        proper = [each for each in colorings if all(each[a] != each[b] for a, b in graph.edges)]
        frame = networkx.to_pandas_adjacency(networkx.relabel_nodes(graph, repr))
        for form in (graph, networkx.to_dict_of_lists(graph), networkx.to_numpy_array(graph), frame):
            assert backtrack.count("coloring", form, colors=3) == len(proper)
        assert all(each in proper for each in backtrack.solutions("coloring", graph, colors=3))
        clique = backtrack.solve("clique", list(graph.edges)).value
        assert clique.cost == len(clique.solution) == max(map(len, networkx.find_cliques(graph)))
        assert all(graph.has_edge(*pair) for pair in itertools.combinations(clique.solution, 2))


def test_a_tour_follows_directions():
    for graph in (random_graph(seed, directed=True) for seed in range(12)):
        paths = {each for each in itertools.permutations(graph) if networkx.is_path(graph, each)}
        assert set(map(tuple, backtrack.solutions("hamilton", graph, path=True))) == paths


def length_of(route, distances):
    return sum(distances[one][other] for one, other in itertools.pairwise(route))


def test_distances():
    for seed in range(10):
        whole = numpy.random.default_rng(seed).integers(1, 2000, (6, 6))
        for distances in (whole, whole / 7, (whole / 100).tolist()):
            best = backtrack.solve("tsp", distances).value
            least = min(length_of((0, *rest, 0), distances) for rest in itertools.permutations(range(1, 6)))
            assert best.cost == pytest.approx(least) == length_of([*best.solution, 0], distances)
    frame = pandas.DataFrame(whole, index=list("abcdef"), columns=list("abcdef"))
    route = backtrack.solve("tsp", frame, path=True, from_="c", to="a").value
    assert route.cost == min(length_of((2, *rest, 0), whole) for rest in itertools.permutations([1, 3, 4, 5]))
    assert (route.solution[0], route.solution[-1]) == ("c", "a")


def test_places():
    places = {"Mill": (0, 0), "Quay": (40, 30), "Forge": (40, 0), "Chapel": (0, 30)}
    route = backtrack.solve("tsp", places, path=True, from_="Quay", to="Chapel").value
    assert (route.solution, route.cost) == (["Quay", "Forge", "Mill", "Chapel"], 100)
    assert backtrack.solve("tsp", numpy.array([[0, 5], [1, 5], [2, 5]]), input_format="places").value.cost == 4
    quarter = backtrack.solve("tsp", {"pole": (90, 10), "equator": (0, 120)}, metric="great-circle", path=True)
    assert quarter.value.cost == pytest.approx(math.pi / 2 * 6371.0088)


def test_time_windows():
    for seed in range(10):
        draw = random.Random(seed)
        times = [[draw.randint(1, 20) * (one != other) for other in range(6)] for one in range(6)]
        windows = [(0, 200)] + [(start, start + 30) for start in draw.sample(range(40), 5)]

        def is_in_time(tour, times=times, windows=windows):
            now = 0
            for one, other in itertools.pairwise(tour):
                now = max(now + times[one][other], windows[other][0])
                if now > windows[other][1]:
                    return False
            return True

        tours = filter(is_in_time, ((0, *rest, 0) for rest in itertools.permutations(range(1, 6))))
        best = backtrack.solve("tsptw", times, windows=windows).value
        assert best.cost == min((length_of(tour, times) for tour in tours), default=None)
        assert not best or is_in_time([*best.solution, 0])


def test_exact_cover():
    for seed in range(20):
        draw = random.Random(seed)
        items = ["a b", ("|", 1), 3, "i0", "x:y"]
        sets = [set(), *({item} for item in items), *(set(draw.sample(items, draw.randint(2, 3))) for _ in range(5))]
        costs = [draw.randint(0, 9) for _ in sets]
        covers = [
            list(chosen)
            for size in range(6)
            for chosen in itertools.combinations(range(1, len(sets)), size)
            if sorted((item for at in chosen for item in sets[at]), key=repr) == sorted(items, key=repr)
        ]
        assert sorted(backtrack.solutions("exact-cover", sets)) == sorted(covers)
        assert backtrack.count("exact-cover", numpy.array([[item in each for item in items] for each in sets])) == len(
            covers
        )
        cheapest = backtrack.solve("exact-cover", sets, costs=costs).value
        assert cheapest.cost == min(sum(costs[at] for at in cover) for cover in covers)


def test_exact_cover_with_colours_multiplicities_and_symmetry():
    meetings = {
        "early budget": {"budget": None, "ann": "mon"},
        "late budget": {"budget": None, "ann": "tue"},
        "hiring": {"hiring": None, "ann": "mon"},
    }
    assert list(backtrack.solutions("exact-cover", meetings, secondary=["ann"])) == [["early budget", "hiring"]]
    assert backtrack.count("exact-cover", [{"day"}] * 4, primary={"day": (1, 2)}) == 4 + 6
    assert backtrack.count("exact-cover", [{1}, {2}, {3}, {1, 2}, {2, 3}], symmetry=[[(1, 3)]]) == 2
    with pytest.warns(UserWarning, match="'lost'"):
        assert backtrack.count("exact-cover", [{1}], primary=[1, "lost"]) == 0


def test_sudoku_and_tiles(tmp_path):
    solved = backtrack.solve("sudoku", PUZZLE).value.solution
    assert all(given in (".", digit) for given, digit in zip(PUZZLE, solved, strict=True))
    grid = numpy.array([int(each) for each in PUZZLE.replace(".", "0")]).reshape(9, 9)
    assert "".join(str(each) for row in backtrack.solve("sudoku", grid).value.solution for each in row) == solved
    large = numpy.zeros((16, 16), dtype=int)
    large[0] = range(16, 0, -1)
    filled = numpy.array(backtrack.solve("sudoku", large).value.solution)
    assert (filled[0] == large[0]).all() and (range(1, 17) == numpy.sort(filled, axis=0).T).all()
    assert backtrack.solve("tiles", [[1, 2, 3], [4, 0, 5], [7, 8, 6]]).value.solution == [5, 6]

    file = tmp_path / "-two puzzles.txt"
    file.write_text(f"{PUZZLE}\n{PUZZLE}\n")
    for source in (file, str(file), io.StringIO(file.read_text())):
        assert [each.value.solution for each in backtrack.solve_each("sudoku", source)] == [solved] * 2
    with pytest.raises(ValueError, match="solve_each"):
        backtrack.solve("sudoku", file)
    file.write_text(f"{PUZZLE}\n{PUZZLE[:-1]}\n{PUZZLE}\n")
    answers = backtrack.solve_each("sudoku", file)
    assert next(answers).complete
    with pytest.raises(ValueError, match="line 2"):
        next(answers)


def test_a_graph_file_and_a_model_file(tmp_path):
    file = tmp_path / "roads.csv"
    file.write_text("source,target\nMill,Quay\nQuay,Forge\n")
    with pytest.warns(UserWarning, match="header"):
        colors = backtrack.solve("coloring", file).value.solution
    assert colors["Mill"] == colors["Forge"] != colors["Quay"]
    model = "var 1..3: x;\nvar 1..3: y;\nconstraint int_lt(x,y);\nconstraint int_lt(y,x);\nsolve satisfy;\n"
    assert len(backtrack.explain("flatzinc", io.StringIO(model)).value) == 2


@pytest.mark.skipif(shutil.which("minizinc") is None, reason="MiniZinc is not installed")
def test_a_minizinc_model(tmp_path):
    file = tmp_path / "orders.mzn"
    file.write_text('include "globals.mzn"; int: n; array[1..n] of var 1..n: x; constraint all_different(x);')
    assert backtrack.count("minizinc", file, "n=4") == 24
    assert command_line("count", "minizinc", file, "n=3").stdout == "6\n"


@pytest.mark.parametrize(
    ("arguments", "options", "error", "message"),
    [
        (("kings", 8), {}, ValueError, "unknown problem 'kings'"),
        (("queens",), {}, ValueError, "needs N"),
        (("queens", -1), {}, ValueError, "N"),
        (("queens", 8), {"max_node": 1}, ValueError, "unknown option 'max_node'.*max_nodes"),
        (("queens", 8), {"gap": 0.1}, ValueError, "does not take gap"),
        (("queens", 8), {"format": "text"}, TypeError, "only the command line"),
        (("coloring", "no such file.col"), {}, FileNotFoundError, "no such file.col"),
        (("coloring", 5), {}, TypeError, "networkx"),
        (("sudoku", "puzzles.text"), {}, ValueError, "no file is called"),
        (("tsp", numpy.ones((3, 2))), {}, ValueError, "square"),
        (("tsp", [[0, "a"], [1, 0]]), {}, TypeError, "must be a number"),
        (("tsp", [[0, math.inf, 2], [1, 0, 3], [2, 3, 0]]), {}, ValueError, "row 0: the distance to city 1"),
        (("exact-cover", [{1}]), {"costs": [1.5]}, ValueError, "whole numbers"),
        (("tsptw", [[0]]), {}, ValueError, "windows"),
        (("exact-cover", [[1, 1, 0]]), {}, ValueError, "twice"),
    ],
)
def test_bad_input_is_named(arguments, options, error, message):
    with pytest.raises(error, match=message):
        backtrack.count(*arguments, **options)
