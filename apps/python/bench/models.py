"""The benchmark's puzzles, in a form that every solver's model is made from, and our models of them."""

from dataclasses import dataclass, field

import backtrack
from backtrack import cp


@dataclass
class Puzzle:
    bounds: list  # (min, max) of each variable
    different: list  # (variables, offsets): no two of variable + offset are equal
    sums: list = field(default_factory=list)  # (variables, their total)


def queens(n):
    rows = range(n)
    return Puzzle([(0, n - 1)] * n, [(rows, [slope * row for row in rows]) for slope in (0, 1, -1)])


def magic_square(n):
    """With 1 in the first corner."""
    cells = range(n * n)
    lines = [cells[row * n : row * n + n] for row in range(n)] + [cells[column::n] for column in range(n)]
    lines += [cells[:: n + 1], cells[n - 1 : -1 : n - 1]]
    return Puzzle(
        [(1, 1)] + [(1, n * n)] * (n * n - 1),
        [(cells, [0] * (n * n))],
        [(line, n * (n * n + 1) // 2) for line in lines],
    )


def sudoku(text):
    units = [range(9 * row, 9 * row + 9) for row in range(9)] + [range(column, 81, 9) for column in range(9)]
    units += [[box // 3 * 27 + box % 3 * 3 + at // 3 * 9 + at % 3 for at in range(9)] for box in range(9)]
    return Puzzle([(1, 9) if each == "." else (int(each),) * 2 for each in text], [(unit, [0] * 9) for unit in units])


HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."

PUZZLES = {
    "10 queens": queens(10),
    "4x4 magic squares with 1 in a corner": magic_square(4),
    "a hard Sudoku": sudoku(HARD),
    "that Sudoku less one clue": sudoku("." + HARD[1:]),
}


def search_of(puzzle):
    model = cp.Model()
    x = [model.integer("x", least, greatest) for least, greatest in puzzle.bounds]
    for variables, offsets in puzzle.different:
        model.post(cp.all_different([x[at] for at in variables], offsets))
    for variables, total in puzzle.sums:
        model.post(sum(x[at] for at in variables) == total)
    return backtrack.search(model.branch(x, cp.smallest_domain)).threads(1), x


def listed(puzzle):
    search, x = search_of(puzzle)
    return len([solution[x] for solution in search.solutions()])


def counted(puzzle):
    return int(search_of(puzzle)[0].count())


def linear_constraints(x, count):
    return (x[at % 997] + 2 * x[at % 991 + 1] - x[at * 7 % 1000] <= 50 + at % 100 for at in range(count))


def build(count):
    model = cp.Model()
    for constraint in linear_constraints(model.integers("x", 1000, 0, 100), count):
        model.post(constraint)
    return count


PENTOMINOES = {
    "F": ".##/##./.#.",
    "I": "#####",
    "L": "####/#",
    "N": "###/..##",
    "P": "###/##",
    "T": "###/.#/.#",
    "U": "###/#.#",
    "V": "###/#/#",
    "W": "#/##/.##",
    "X": ".#/###/.#",
    "Y": "####/.#",
    "Z": "##/.#/.##",
}


def pentomino_options(height, width):
    """Each way to lay a piece in the box: its name and its cells."""
    options = []
    for name, picture in PENTOMINOES.items():
        cells = [(y, x) for y, row in enumerate(picture.split("/")) for x, each in enumerate(row) if each == "#"]
        shapes = set()
        for turn in range(8):
            cells = [(x, y) for y, x in cells] if turn == 4 else [(x, -y) for y, x in cells]
            top, left = map(min, zip(*cells, strict=True))
            shapes.add(tuple(sorted((y - top, x - left) for y, x in cells)))
        for shape in sorted(shapes):
            bottom, right = map(max, zip(*shape, strict=True))
            for top in range(height - bottom):
                options += [[name, *(f"{top + y},{left + x}" for y, x in shape)] for left in range(width - right)]
    return options
