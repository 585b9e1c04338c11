"""Graphs, as DIMACS or as adjacency matrices."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from .common import Input, Options, fixed_order, lines_of, settle, square


def graph_input(graph: Any, options: Options, problem: str) -> Input:
    if hasattr(graph, "shape"):
        rows, names = square(graph, "an adjacency matrix", "; for an array of edges, give its tolist()")
        settle(options, "adjacency-matrix")
        text = lines_of(rows)
    else:
        vertices, edges = _vertices_and_edges(graph)
        numbers = {name: number for number, name in enumerate(dict.fromkeys(vertices), 1)}
        kind = "a" if hasattr(graph, "is_directed") and graph.is_directed() else "e"
        pairs = ((numbers[one], numbers[other]) for one, other in edges)
        distinct = dict.fromkeys(pairs if kind == "a" else (tuple(sorted(pair)) for pair in pairs))
        lines = [f"{kind} {one} {other}\n" for one, other in distinct]
        settle(options, "dimacs")
        text, names = f"p edge {len(numbers)} {len(lines)}\n" + "".join(lines), list(numbers)
    if problem == "coloring":
        return Input(text, lambda record: dict(zip(names, record["solution"], strict=True)))
    # That a file's edges have directions is worth a note, since its author may not have meant them.
    return Input(
        text,
        lambda record: [names[number - 1] for number in record["solution"]],
        lambda message: "" if message.startswith("followed the directions") else message,
    )


def _vertices_and_edges(graph: Any) -> tuple[list[Hashable], list[Any]]:
    if hasattr(graph, "nodes") and hasattr(graph, "edges"):
        return list(graph.nodes), list(graph.edges())
    if isinstance(graph, Mapping):
        edges = [(one, other) for one, others in graph.items() for other in fixed_order(others)]
        return [*graph, *(other for _, other in edges)], edges
    edges = fixed_order(graph) if isinstance(graph, Iterable) else [graph]
    if not all(isinstance(edge, tuple | list) and len(edge) == 2 for edge in edges):
        raise TypeError(
            "a graph must be a file, a networkx graph, a NumPy matrix, a dict of neighbours or a list of pairs"
        )
    return [end for edge in edges for end in edge], edges
