"""`colour`: from the user's graph to its colouring."""

from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np

from clew.constraints.answer import TIMEOUT, Best, Interrupted
from clew.constraints.colouring.chromatic import ChromaticNumber, colours_in, greedy
from clew.constraints.colouring.clashes import Clashes
from clew.errors import BadInput, GaveUp
from clew.messages import count
from clew.search.arrays import Numbers
from clew.search.deadline import Deadline
from clew.spaces.graphs.dicts import from_dict
from clew.spaces.graphs.graph import Graph
from clew.spaces.graphs.labels import Labels


@dataclass(frozen=True, kw_only=True, repr=False)
class Colouring(Best):
    """`colours` gives each node a number below `cost`. The nodes of `clique` are all neighbours of each other.

    >>> found = colour({"a": ["b", "c"], "b": ["c"], "c": ["d"]})
    >>> found.cost, sorted(found.clique)
    (3, ['a', 'b', 'c'])
    """

    colours: dict[Any, int]
    cost: int
    clique: list[Any]

    @property
    def groups(self) -> list[list[Any]]:
        """The nodes of each colour."""
        groups: list[list[Any]] = [[] for _ in range(self.cost)]
        for node, number in self.colours.items():
            groups[number].append(node)
        return groups

    def __repr__(self) -> str:
        proof = "the fewest there are" if self.optimal else f"not proven best; at least {self.bound:,} are needed"
        return f"<Colouring of {count(len(self.colours), 'node')} with {count(self.cost, 'colour')}, {proof}>"


def colour(graph: Any, *, timeout: float | None = TIMEOUT) -> Colouring:
    """Colour a graph's nodes with the fewest colours, so that no edge joins two of the same.

    `graph` is a `Graph` or anything that makes one. Costs and directions are ignored. So is an edge from a node to
    itself, and `why` then says so. After `timeout` seconds the best so far is returned, and is not `optimal`.

    >>> colour({"a": ["b", "c"], "b": ["c"], "c": ["d"]})
    <Colouring of 4 nodes with 3 colours, the fewest there are>
    """
    deadline = Deadline(timeout)
    nodes, tails, heads = _edges_of(graph)
    clashes = Clashes(len(nodes), tails, heads)
    looped = len(set(tails[tails == heads].tolist()))
    chromatic = ChromaticNumber(clashes, greedy(clashes))
    try:
        with suppress(GaveUp):
            chromatic.run(deadline)
    except KeyboardInterrupt:
        raise Interrupted(_answer(nodes, chromatic, looped)) from None
    return _answer(nodes, chromatic, looped)


def _edges_of(graph: Any) -> tuple[Labels, Numbers, Numbers]:
    """Return the nodes and both ends of each edge, without the work of making a `Graph`."""
    if type(graph) is dict:
        return from_dict(graph, None)[:3]
    if isinstance(graph, str | PathLike | list | tuple | set | np.ndarray):
        raise BadInput(
            f"cannot colour this {type(graph).__name__}: give a dict of each node's neighbours, or a graph from "
            "clew.read, Graph.from_edges, NetworkX or scipy.sparse"
        )
    directed = True if hasattr(type(graph), "columns") else None
    made: Graph[Any] = graph if isinstance(graph, Graph) else Graph(graph, weight=None, directed=directed)
    steps = made.binding.transitions
    return made.binding.codec.labels, steps.tails(), steps.arcs.head[:-1]


def _answer(nodes: Labels, chromatic: ChromaticNumber, looped: int) -> Colouring:
    colours, clique = (
        chromatic.start.take(chromatic.clashes.ours),
        chromatic.clashes.given.take(chromatic.cliques.members),
    )
    if chromatic.method != "greedy":  # a search may leave a colour unused
        colours = np.unique(colours, return_inverse=True)[1].astype(np.int32)
    clique.sort()
    cost, why = colours_in(colours), chromatic.reason("node", "colour")
    return Colouring(
        colours=dict(zip(nodes, colours.tolist(), strict=True)),
        cost=cost,
        clique=nodes.at(clique),
        optimal=cost == chromatic.bound,
        bound=chromatic.bound,
        method=chromatic.method,
        why=why + (f"; the loop at {count(looped, 'node')} is ignored" if looped else ""),
        expanded=chromatic.expanded,
    )
