"""Problems for the tests, with what a plain recursion says of them."""

import random
from itertools import pairwise

import backtrack
from backtrack import cp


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
    return all(other != column and abs(other - column) != len(s) - row for row, other in enumerate(s))


def queens(n):
    return backtrack.search(Queens(n)).where(is_safe)


def queens_model(n):
    model = cp.Model()
    q = model.integers("q", n, 0, n - 1)
    model.post("columns", cp.all_different(q))
    model.post("rising", cp.all_different(q, range(n)))
    model.post("falling", cp.all_different(q, range(0, -n, -1)))
    return model, q


class Paths:
    """The paths from vertex 0 of a seeded acyclic graph, which meet each other again. A state is (vertex, cost)."""

    def __init__(self, seed, size=11):
        draw = random.Random(seed)
        self.arcs = [
            {to: draw.randint(1, 9) for to in draw.sample(range(at + 1, size), min(draw.randint(1, 4), size - at - 1))}
            for at in range(size)
        ]
        self.ends = {at for at in range(size) if draw.random() < at / size / 1.5}

    def root(self):
        return (0, 0)

    def is_solution(self, s):
        return s[0] in self.ends

    def moves(self, s):
        return self.arcs[s[0]]

    def child(self, s, to):
        return (to, s[1] + self.arcs[s[0]][to])

    def oracle(self, path=(0,)):
        """Each solution's moves and cost, in depth-first order."""
        if path[-1] in self.ends:
            yield list(path[1:]), sum(self.arcs[one][other] for one, other in pairwise(path))
        for to in self.arcs[path[-1]]:
            yield from self.oracle((*path, to))


class PathsInPlace:
    """The same tree, with one list for its state: the vertex, the cost, and the vertices before."""

    def __init__(self, seed, size=11):
        plain = Paths(seed, size)
        self.arcs, self.ends, self.oracle = plain.arcs, plain.ends, plain.oracle
        self.start = [0, 0]

    def root(self):
        return self.start

    def is_solution(self, s):
        return s[0] in self.ends

    def moves(self, s):
        yield from self.arcs[s[0]]

    def apply(self, s, to):
        s.append(s[0])
        s[0], s[1] = to, s[1] + self.arcs[s[0]][to]

    def undo(self, s, to):
        s[0] = s.pop()
        s[1] -= self.arcs[s[0]][to]


def vertex(s):
    return s[0]


def cost(s):
    return s[1]
