"""Times the package beside its peers, which must be installed: pip install ortools python-constraint2 xcover didppy

    python apps/python/bench/bench.py [GROUP...] [--command PATH] [--tsptw FILE...]

Rivals take turns on one thread. Each time is the least CPU time of some rounds, and every answer is compared.
"""

import argparse
import functools
import itertools
import math
import os
import random
import resource
import shutil
import subprocess
import sys
import time

import backtrack
import models
import peers


def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def race(name, ours, theirs, rounds=5):
    """Prints a row, and returns how many times faster `ours` is."""
    least = [math.inf, math.inf]
    for _ in range(rounds):
        answers = []
        for side, run in enumerate((ours, theirs)):
            start = cpu_seconds()
            answers.append(run())
            least[side] = min(least[side], cpu_seconds() - start)
        if not math.isclose(*answers, rel_tol=1e-6):
            sys.exit(f"{name}: the answers differ: {answers}")
    print(f"| {name} | {least[0] * 1000:,.1f} | {least[1] * 1000:,.1f} | {least[1] / least[0]:.2f} |", flush=True)
    return least[1] / least[0]


class Queens:
    def __init__(self, n):
        self.n = n

    def root(self):
        return ()

    def is_solution(self, s):
        return len(s) == self.n

    def moves(self, s):
        return range(self.n) if len(s) < self.n else ()

    def child(self, s, column):
        return (*s, column)


def is_safe(s, column):
    row = len(s)
    for other in s:
        if other == column or other - column == row or column - other == row:
            return False
        row -= 1
    return True


def own_problem(_):
    problem = Queens(10)

    def same_methods(s):
        found = problem.is_solution(s)
        for column in problem.moves(s):
            if is_safe(s, column):
                found += same_methods(problem.child(s, column))
        return found

    def inlined(s, n):
        if len(s) == n:
            return 1
        found = 0
        for column in range(n):
            if is_safe(s, column):
                found += inlined((*s, column), n)
        return found

    def ours():
        return int(backtrack.search(problem).where(is_safe).count())

    race("10 queens as a class; a recursion over the same methods", ours, lambda: same_methods(()), 9)
    race("the same; a recursion with all but `is_safe` written inline", ours, lambda: inlined((), 10), 9)


def python_constraint(_):
    for name, puzzle in list(models.PUZZLES.items())[:-1]:  # the last would take it minutes
        ours = functools.partial(models.listed, puzzle)
        race(f"list {name}; python-constraint2", ours, functools.partial(peers.python_constraint, puzzle), 3)


def or_tools(_):
    for name, puzzle in models.PUZZLES.items():
        for verb, ours, lists in (("list", models.listed, True), ("count", models.counted, False)):
            theirs = functools.partial(peers.or_tools, puzzle, lists)
            race(f"{verb} {name}; OR-Tools", functools.partial(ours, puzzle), theirs, 2)


def building(_):
    race("build 100,000 constraints; OR-Tools", lambda: models.build(100_000), lambda: peers.build(100_000))


def pentominoes(_):
    options = models.pentomino_options(6, 10)
    peers.xcover_count(options[:50])  # it compiles itself at the first call
    race(
        "list the 6x10 pentomino packings; xcover",
        lambda: sum(1 for _ in backtrack.solutions("exact-cover", options, threads=1)),
        lambda: peers.xcover_count(options),
        2,
    )


def time_windows(arguments):
    ratios = []
    for path in arguments.tsptw:
        with open(path) as file:
            numbers = [float(word) for line in file for word in line.partition("#")[0].split()]
        size = int(numbers[0])
        times = [numbers[1 + row * size : 1 + (row + 1) * size] for row in range(size)]
        windows = list(zip(numbers[1 + size * size :: 2], numbers[2 + size * size :: 2], strict=True))

        def ours(times=times, windows=windows):
            return backtrack.solve("tsptw", times, windows=windows, threads=1).value.cost

        theirs = functools.partial(peers.cabs, times, windows)
        ratios.append(race(f"{path.rpartition('/')[2]}; didppy's CABS", ours, theirs, 2))
    if ratios:
        print(f"| the geometric mean of those | | | {math.prod(ratios) ** (1 / len(ratios)):.2f} |")


def built_in(arguments):
    for size, options in ((17, {}), (14, {"strategy": "bitboard"}), (12, {"strategy": "constraints"})):
        words = ["count", "queens", str(size), "--threads=1", *(f"--{key}={each}" for key, each in options.items())]
        race(
            f"`{' '.join(words)}`; the command",
            lambda size=size, options=options: int(backtrack.count("queens", size, threads=1, **options)),
            lambda words=words: int(subprocess.check_output([arguments.command, *words])),
            9,
        )


def importing(_):
    script = "import time; start = time.perf_counter(); import backtrack; print(time.perf_counter() - start)"
    times = sorted(float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(21))
    print(f"| `import backtrack`, the median wall time | {times[10] * 1000:.1f} | | |")


def interrupting(_):
    """The wall time from SIGINT, which another process sends, to KeyboardInterrupt."""
    draw = random.Random(1)
    cities = {at: (draw.random(), draw.random()) for at in range(1000)}
    model = models.search_of(models.magic_square(7))[0].threads(0)
    runs = [
        backtrack.search(Queens(30)).where(is_safe).count,
        model.count,
        lambda: list(model.solutions()),
        lambda: backtrack.cp.solve(models.search_of(models.magic_square(25))[0].threads(0)),
        lambda: backtrack.count("queens", 23),
        lambda: backtrack.solve("tsp", cities),
        lambda: backtrack.compare("queens", 20),
    ]
    longest = 0
    for run, wait in itertools.product(runs, (0.1, 0.4, 0.9)):
        script = f"import os, time; time.sleep({wait}); print(time.monotonic()); os.kill({os.getpid()}, 2)"
        sender = subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE)
        try:
            run()
            sys.exit("a run ended before its signal")
        except KeyboardInterrupt:
            longest = max(longest, time.monotonic() - float(sender.communicate()[0]))
    print(f"| Ctrl-C, the longest wall time of {3 * len(runs)} | {longest * 1000:.1f} | | |")


GROUPS = [
    own_problem,
    python_constraint,
    or_tools,
    building,
    pentominoes,
    time_windows,
    built_in,
    importing,
    interrupting,
]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    names = [group.__name__ for group in GROUPS]
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(names))
    parser.add_argument("--command", default=shutil.which("backtrack"), help="the compiled program, for built_in")
    parser.add_argument("--tsptw", nargs="*", default=[], metavar="FILE", help="matrices with time windows")
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(names):
        parser.error(f"unknown groups: {', '.join(sorted(unknown))}")
    print("| task; rival | ours, ms | rival, ms | times faster |\n|---|---:|---:|---:|")
    for group in GROUPS:
        if group.__name__ in (arguments.groups or names):
            group(arguments)


if __name__ == "__main__":
    main()
