"""Checkpoints, shards, progress, Ctrl-C, and the end of the interpreter."""

import itertools
import os
import signal
import subprocess
import sys
import textwrap
import threading
from pathlib import Path

import pytest

import backtrack
from backtrack import cp
from problems import Paths, PathsInPlace, cost, queens, queens_model, vertex

GOALS = {
    "count": lambda search: search.count().value,
    "table": lambda search: search.memoize(vertex).count(backtrack.DepthFirst()).value,
    "layers": lambda search: search.memoize(vertex).count(backtrack.ByLayers()).value,
    "minimize": lambda search: search.minimize(lambda s: -cost(s)).value.cost,
    "beam": lambda search: search.minimize(cost, cost, backtrack.Beam()).value.cost,
    "shortest": lambda search: search.where(lambda s: vertex(s) % 3 != 1).shortest().value.cost,
}


@pytest.mark.parametrize("goal", GOALS.values(), ids=GOALS)
@pytest.mark.parametrize("kind", [Paths, PathsInPlace])
def test_ctrl_c_at_any_call_leaves_a_checkpoint_that_gives_the_right_answer(tmp_path, goal, kind):
    calls, fatal = itertools.count(), None

    def interrupts(s):
        if next(calls) == fatal:
            raise KeyboardInterrupt
        return True

    search = backtrack.search(kind(3, 18)).where(interrupts)
    expected = goal(search.checkpoint(tmp_path / "whole"))
    total = next(calls)
    for step in range(0, total, 1 + total // 10):
        saved = search.checkpoint(tmp_path / str(step), every=0.0001)
        calls, fatal = itertools.count(), step
        try:
            goal(saved)
        except KeyboardInterrupt:
            fatal = None
            assert goal(saved) == expected
        else:
            assert next(calls) <= step


@pytest.mark.parametrize("search", [queens(8), backtrack.search(queens_model(8)[0])], ids=["problem", "model"])
def test_a_checkpoint_and_shards(tmp_path, search):
    file = tmp_path / "whole"
    assert search.node_limit(200).checkpoint(file, identity={"n": 8}).count().status == "node_limit"
    assert backtrack.Checkpoint.identity_of(file) == {"n": "8"}
    with pytest.raises(backtrack.CheckpointError, match="whole"):
        search.checkpoint(file, identity={"n": 9}).count()
    assert search.checkpoint(file, identity={"n": 8}).count() == 92

    parts = [tmp_path / f"part{index}" for index in range(3)]
    outcomes = [search.checkpoint(part, shard=(index, 3)).count() for index, part in enumerate(parts)]
    assert {each.status for each in outcomes} == {"shard_complete"}
    assert search.checkpoint(backtrack.Checkpoint.merge(parts)).count() == 92
    with pytest.raises(backtrack.CheckpointError, match="missing"):
        backtrack.Checkpoint.merge(parts[1:])


def test_one_checkpoint_serves_searches_in_turn_but_not_at_once(tmp_path):
    with backtrack.Checkpoint(tmp_path / "both") as file:
        assert [queens(n).checkpoint(file).count().value for n in (5, 6)] == [10, 4]
        with pytest.raises(ValueError, match="in use"):
            queens(4).checkpoint(file).stop_when(lambda: bool(queens(1).checkpoint(file).count())).count()
    with pytest.raises(ValueError, match="closed"):
        queens(4).checkpoint(file).count()


def test_a_checkpoint_and_shards_of_a_built_in_problem(tmp_path):
    ring = [(at, (at + 1) % 12) for at in range(12)]

    def count(**options):
        return backtrack.count("coloring", ring, colors=3, strategy="sequential", **options)

    assert count(checkpoint=tmp_path / "whole", max_nodes=50).status == "node_limit"
    assert count(checkpoint=tmp_path / "whole") == 2**12 + 2
    parts = [tmp_path / f"part{index}" for index in range(2)]
    for index, part in enumerate(parts):
        assert count(checkpoint=part, shard=(index, 2)).status == "shard_complete"
    assert count(merge=parts) == 2**12 + 2
    with pytest.raises(ValueError, match="another search"):
        backtrack.count("queens", 8, merge=parts)


@pytest.mark.parametrize("search", [queens(20), backtrack.search(queens_model(20)[0])], ids=["problem", "model"])
def test_progress_comes_on_the_calling_thread(search):
    seen = []
    reporting = search.on_progress(lambda now: seen.append((threading.get_ident(), now)), period=0.01)
    assert reporting.stop_when(lambda: len(seen) >= 3).count().status == "interrupted"
    assert {thread for thread, _ in seen} == {threading.get_ident()}
    assert 0 < seen[0][1].nodes <= seen[-1][1].nodes


@pytest.mark.parametrize(
    "run",
    [
        lambda: queens(20).show_progress().count(),
        lambda: backtrack.search(queens_model(20)[0]).show_progress().count(),
        lambda: backtrack.count("queens", 25, strategy="arrays", progress=True),
    ],
)
def test_progress_is_shown(monkeypatch, run):
    class Shown(Exception):
        pass

    class Stream:
        def write(self, text):
            raise Shown(text)

    monkeypatch.setattr(sys, "stderr", Stream())
    with pytest.raises(Shown, match="nodes/s"):
        run()


def pigeons():
    model = cp.Model()
    holes = model.integers("hole", 30, 1, 29)
    for one, other in itertools.combinations(holes, 2):
        model.post(one != other)
    return model


def shortest_ruler():
    """A Golomb ruler of 30 marks, whose optimum nobody has proved."""
    model = cp.Model()
    marks = model.integers("mark", 30, 0, 2000)
    model.post(cp.all_of(one < other for one, other in itertools.pairwise(marks)))
    model.post(cp.all_different(other - one for one, other in itertools.combinations(marks, 2)))
    model.minimize(marks[-1])
    return model


ENDLESS = {
    "problem": lambda: queens(30).count(),
    "model": lambda: backtrack.search(pigeons()).count(),
    "listing": lambda: list(backtrack.search(pigeons()).solutions()),
    "solve": lambda: cp.solve(shortest_ruler()),
    "built-in": lambda: backtrack.count("queens", 24),
    "compare": lambda: backtrack.compare("queens", 24, time_limit=1000),
    "estimate": lambda: backtrack.estimate(queens(30), time_limit=1000),
    "check": lambda: backtrack.check(pigeons(), time_limit=1000, max_nodes=10**12),
}


@pytest.mark.parametrize("run", ENDLESS.values(), ids=ENDLESS)
def test_ctrl_c_ends_any_run_while_other_threads_go_on(run):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background starts with it ignored
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        run()
    assert backtrack.count("queens", 6) == 4


def test_several_threads_search_at_once():
    runs = [queens(7).count, backtrack.search(queens_model(7)[0]).count, lambda: backtrack.count("queens", 7)] * 3
    counts = []
    threads = [threading.Thread(target=lambda run=run: counts.append(run().value)) for run in runs]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert counts == [40] * 9


def run_script(script):
    words = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", textwrap.dedent(script)]
    done = subprocess.run(words, cwd=Path(__file__).parent, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout, done.stderr


def test_the_interpreter_ends_quietly_while_searches_run():
    script = """
        import os, sys, threading, time, backtrack
        from problems import queens, queens_model
        listing = backtrack.solutions("permutations", 20)
        next(listing)
        if os.fork() == 0:
            sys.exit(backtrack.count("queens", 6).value)
        print(os.waitstatus_to_exitcode(os.wait()[1]))
        model = backtrack.search(queens_model(30)[0])
        for run in (queens(30).count, model.count, lambda: backtrack.count("queens", 24)):
            threading.Thread(target=run, daemon=True).start()
        time.sleep(0.1)
    """
    assert run_script(script) == (0, "4\n", "")


def test_the_package_needs_no_other():
    script = """
        import sys, backtrack
        backtrack.solve("tsp", [[0, 1], [1, 0]]), str(backtrack.compare("queens", 4, repeats=1))
        print({"numpy", "pandas", "networkx"} & set(sys.modules))
    """
    assert run_script(script) == (0, "set()\n", "")
