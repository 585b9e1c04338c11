"""`compare`, `check`, `estimate` and `tree`."""

import html

import pytest

import backtrack
from backtrack import cp
from problems import Paths, PathsInPlace, Queens, cost, is_safe, queens, queens_model, vertex
from test_built_in import command_line


def pruned(n):
    return queens(n).prune_move_if("no corner", lambda s, column: not s and column == 0)


def variants(comparison):
    return [row["variant"] for row in comparison.rows]


def test_compare_flags_a_pruner_that_changes_the_answer():
    assert not backtrack.compare(pruned(6), repeats=1).has_disagreement
    comparison = backtrack.compare(pruned(5), repeats=1)
    assert comparison.has_disagreement and "DISAGREES" in str(comparison)
    frame = comparison.to_pandas()
    assert list(frame["variant"]) == ["", "without no corner", "order random"]
    assert list(frame["answer"]) == ["8", "10", "8"]
    assert frame["nodes"][0] == pruned(5).count().statistics.nodes and frame["cuts.no corner"][0] == 1


def test_compare_offers_only_the_methods_that_the_search_has():
    search = backtrack.search(Paths(1))
    assert "by layers" in variants(backtrack.compare(search.memoize(vertex), repeats=1))
    assert "by beam" not in variants(backtrack.compare(search, backtrack.Minimizing(cost), repeats=1))
    assert "by a-star" in variants(backtrack.compare(search.transpositions(vertex), backtrack.Shortest(), repeats=1))
    bounded = backtrack.compare(search, backtrack.Minimizing(cost, cost), repeats=1)
    assert {"by beam", "without bound"} <= set(variants(bounded))
    assert {row["answer"] for row in bounded.rows} == {str(min(c for _, c in Paths(1).oracle()))}


class BadUndo(PathsInPlace):
    def undo(self, s, to):
        s[0] = s.pop()


@pytest.mark.parametrize(
    ("subject", "fault", "part"),
    [
        ((pruned(5),), "cuts_solution", "no corner"),
        ((backtrack.search(BadUndo(1)),), "bad_undo", "undo"),
        ((queens(6).memoize(len),), "wrong_key", "memo"),
        ((queens(6).symmetry("half", lambda s, column: 2, 1),), "wrong_weights", "half"),
        ((queens(6).up_to(lambda s: s, [lambda form: form[1:] + form[:1]]),), "wrong_generator", "up_to"),
        ((backtrack.search(Paths(1)), backtrack.Maximizing(cost, cost)), "overestimates", "bound"),
    ],
)
def test_check_names_the_guilty_part(subject, fault, part):
    report = backtrack.check(*subject)
    assert not report
    assert (fault, part) in [(each["fault"], each["part"]) for each in report.findings]


def test_check_passes_what_is_right():
    for seed in range(5):
        for problem in (Paths(seed, 7), PathsInPlace(seed, 7)):
            search = backtrack.search(problem).memoize(vertex).dominance(vertex, lambda a, b: cost(a) <= cost(b))
            for question in (backtrack.Counting(), backtrack.Minimizing(cost, cost), backtrack.First()):
                report = backtrack.check(search, question)
                assert report and report.exhaustive, str(report)


def test_check_tests_a_propagator():
    model, q = queens_model(5)
    assert backtrack.check(model)
    model.post("too keen", cp.propagator(q, lambda d: all(map(d.is_fixed, q)) or d.remove(q[0], 0)))
    assert [each["part"] for each in backtrack.check(model).findings] == ["too keen"]


def test_estimate():
    exact = backtrack.estimate(queens(6))
    assert exact.exact and exact.solutions.value == 4 and exact.nodes.value == queens(6).count().statistics.nodes
    rough = backtrack.estimate(backtrack.search(Queens(10)), time_limit=0.2)
    assert not rough.exact and rough.solutions.value == pytest.approx(1e10)
    assert backtrack.estimate(queens_model(6)[0]).to_pandas()["solutions.value"][0] == 4


def test_a_tree_has_every_node():
    search = backtrack.search(Queens(4)).prune_move_if("unsafe", lambda s, column: not is_safe(s, column))
    tree, statistics = backtrack.tree(search), search.count().statistics
    frame = tree.to_pandas()
    assert tree.status == "complete" and tree.render("dot").startswith("digraph")
    assert list(frame[frame["kind"] == "solution"]["state"]) == ["(1, 3, 0, 2)", "(2, 0, 3, 1)"]
    assert sum(frame["pruner"] == "unsafe") == statistics.cuts["unsafe"] == len(frame) - statistics.nodes


def test_built_in_analyses_print_as_the_command_line_does():
    for verb in ("check", "tree"):
        assert f"{getattr(backtrack, verb)('queens', 5)}\n" == command_line(verb, "queens", "5").stdout
    rows = backtrack.compare("queens", 6, row=["arrays", "arrays:columns"], repeats=1).rows
    assert [row["pruners"] for row in rows] == [["columns", "diagonals"], ["columns"]]
    assert backtrack.check("clique", [(1, 2), (2, 3)]).exhaustive


def test_names_stay_text_in_a_notebook():
    name = "<b onclick='x'>\"</iframe></script>"
    search = queens(4).prune_state_if(name, lambda s: len(s) == 4)
    captions = backtrack.Captions(
        lambda move: name, lambda node: name, lambda node, tried: backtrack.Picture(1, [name], tried=5, conflicts=[-1])
    )
    for page in (backtrack.compare(search, repeats=1), backtrack.tree(search, captions=captions)):
        shown = page._repr_html_()
        assert shown.count("<") == 2 and html.escape(page.render("html")) in shown
        assert "<b onclick" not in page.render("html")
    assert backtrack.check(search)._repr_html_().count("<") == 2


def test_what_an_analysis_cannot_honour_is_refused():
    for options, message in (({"threads": 2}, "one thread"), ({"colors": 2}, "colors"), ({"prune": ["a"]}, "'a'")):
        with pytest.raises(ValueError, match=message):
            backtrack.compare(queens(4), **options)
    with pytest.raises(TypeError, match="search"):
        backtrack.compare(Queens(4))
    with pytest.raises(ValueError, match="no checkpoint"):
        backtrack.check(queens(4).checkpoint("unused"))
