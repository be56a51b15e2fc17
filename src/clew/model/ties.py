"""The answer to `clew.best_routes`."""

from collections.abc import Iterator
from functools import cached_property
from math import log10
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray

from clew.errors import GaveUp, Refuted
from clew.messages import count, option
from clew.model.certificate import verify_ties
from clew.model.public import Drawable, Node
from clew.model.query import Found, Query
from clew.model.route import Route
from clew.search.arcs import ArcArrays, sort_arcs
from clew.search.arrays import Costs, Numbers, view
from clew.search.deadline import SLICE, Deadline
from clew.search.paths import Paths, count_paths
from clew.search.steps import Steps
from clew.search.topological import levels

WHY = "each of its steps is as cheap as any way to the node where it leads"
MOST_WORK = 100_000_000  # steps of counting within cycles that cost nothing, if no timeout is given


class BestRoutes(Drawable, Generic[Node]):
    """All the loop-free routes that tie for the least `cost`. Iterating makes each `Route` when it is asked for.

    >>> import clew
    >>> ties = clew.best_routes({"A": ["B", "C"], "B": ["D"], "C": ["D"]}, "A", "D")
    >>> ties, sorted(ties.nodes), list(ties.paths())
    (<BestRoutes from 'A' to 'D': 2 routes of cost 2>, ['A', 'B', 'C', 'D'], [['A', 'B', 'D'], ['A', 'C', 'D']])
    """

    internal = "numbers extent"

    def __init__(self, best: Route[Node], numbers: Numbers, steps: Steps) -> None:
        """`steps` join places in `numbers`, and a root after those to each start. A goal is a node that none leaves."""
        self.cost, self.space, self.notes = best.cost, best.space, best.notes
        self._query: Query = best.query
        self._best, self._numbers, self._steps, self._root = best, numbers, steps, len(numbers)
        self._arcs = arcs_of(self._root + 1, steps.tail, steps.head)
        self._goals = np.diff(self._arcs.first) == 0

    @cached_property
    def count(self) -> int:
        """Their exact number, which is found without listing them."""
        (first, head, times, _), level, _ = self._acyclic
        return count_paths(view(first), view(head), view(times), view(level.argsort().astype(np.int32)), self._root)

    @cached_property
    def nodes(self) -> set[Node]:
        """The nodes that lie on any of them."""
        return set(self._query.codec.nodes_at(self.numbers))

    @property
    def numbers(self) -> Numbers:
        """The numbers of those."""
        return self._numbers[self._acyclic[2][: self._root]]

    def extent(self) -> str:
        """Return their count and cost in words."""
        return f"{many(self.count)} of cost {self._query.codec.format_cost(self.cost)}"

    def __iter__(self) -> Iterator[Route[Node]]:
        heads, edges = self._numbers[self._arcs.head[:-1]], self._steps.edge[self._arcs.edge]
        walk, cost, expanded = self._walk(), float(self.cost), self._best.expanded
        while walk.advance():
            arcs = walk.arcs()
            found = Found(heads[arcs], expanded, True, False, cost, edges[arcs[1:]])
            yield self.space.route_type(self._query, found, self._best.method, WHY)

    def paths(self) -> Iterator[list[Node]]:
        """Yield just the nodes of each route, which is several times faster."""
        walk, labels = self._walk(), self._query.codec.nodes_at(self._numbers)
        if self._query.transitions.termini:  # such a route tidies its own nodes
            yield from (route.nodes for route in self)
            return
        while walk.advance():
            yield walk.labelled(labels)

    def verify(self) -> bool:
        """Check that the cost is the least, that every route has it, and that none is missing; or raise `Refuted`."""
        steps = self._steps.only(self._steps.tail != self._root)
        steps = steps._replace(tail=self._numbers[steps.tail], head=self._numbers[steps.head])
        starts = self._numbers[self._steps.head[self._steps.tail == self._root]]
        if not self._query.arrived(self._numbers[self._goals[:-1]]).all():
            raise Refuted("a route does not end at the goal")
        return self._best.verify() and verify_ties(self._query, starts, steps, self.cost)

    def _walk(self) -> Paths:
        walk = Paths(self._arcs, self._goals)
        walk.begin(self._root)
        return walk

    @cached_property
    def _acyclic(self) -> tuple[ArcArrays, Numbers, NDArray[np.bool_]]:
        """Arcs without a cycle that make as many routes, the level of each node, and the nodes that routes use."""
        arcs, used = self._arcs, np.ones(self._root + 1, bool)
        if (level := levels(*arcs.views()[:3])) is None:
            arcs, used = _unwound(self._steps, self._goals, Deadline(self._query.deadline.timeout))
            level = levels(*arcs.views()[:3])
        assert level is not None
        return arcs, level, used

    def __repr__(self) -> str:
        ends = [self._query.codec.format_all(end) for end in (self._query.starts, self._query.goals)]
        return f"<BestRoutes from {ends[0]} to {ends[1] or 'a node that passes the test'}: {self.extent()}>"


def many(routes: int) -> str:
    """Put a number of routes into words. It may have more digits than Python will print."""
    if routes < 10**30:
        return count(routes, "route")
    return f"about {10 ** (log10(routes) % 1):.2f} x 10^{int(log10(routes))} routes"


def arcs_of(size: int, tails: NDArray[Any], heads: NDArray[Any], times: Costs | None = None) -> ArcArrays:
    """Group some arcs by their tails."""
    tails, heads = (np.ascontiguousarray(ends, np.int32) for ends in (tails, heads))
    return sort_arcs(size, view(tails), view(heads), view(np.ones(len(tails)) if times is None else times), False)


def _unwound(steps: Steps, goals: NDArray[np.bool_], deadline: Deadline) -> tuple[ArcArrays, NDArray[np.bool_]]:
    """Replace each knot of cycles by arcs from its entries to its exits, which count the loop-free paths between them.

    That takes listing those paths, since no way to count them is known that is much faster (Valiant, 1979).
    Node `n` is entered as `n`, and left as `n + size`.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    size, (tail, head) = len(goals), steps[:2]
    knot = connected_components(coo_array((np.ones(len(tail)), (tail, head)), (size, size)), connection="strong")[1]
    inner, exits, entries = knot[tail] == knot[head], goals.copy(), np.zeros(size, bool)
    exits[tail[~inner]] = entries[head[~inner]] = entries[-1] = True
    direct = np.flatnonzero(entries & exits)
    parts = [
        (tail[~inner] + size, head[~inner], np.ones((~inner).sum())),
        (direct, direct + size, np.ones(len(direct))),
    ]
    walk, used, counts = Paths(arcs_of(size, tail[inner], head[inner]), exits), entries & exits, np.zeros(size)
    by_knot, bounds = knot.argsort(), np.r_[0, np.bincount(knot).cumsum()]
    for entry in np.intersect1d(tail[inner], head[~inner]).tolist():
        walk.begin(entry)
        while not walk.tally(view(counts), view(used.view(np.uint8)), SLICE):
            deadline.check()
            if walk.work > MOST_WORK and deadline.timeout is None:
                raise GaveUp(
                    "gave up counting the ways through cycles that cost nothing; "
                    f"give those steps a small cost, or give a long {option('timeout')}"
                )
        members = by_knot[bounds[knot[entry]] : bounds[knot[entry] + 1]]
        ends = members[counts[members] > 0]
        parts.append((np.full(len(ends), entry), ends + size, counts[ends]))
        counts[ends] = 0
    return arcs_of(2 * size, *map(np.concatenate, zip(*parts, strict=True))), used
