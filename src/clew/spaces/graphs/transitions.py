"""The steps of a graph."""

from functools import cached_property
from typing import Self

import numpy as np

from clew.model.transitions import Transitions, toll_for
from clew.search.arcs import ArcArrays, Arcs, sort_arcs
from clew.search.arrays import Numbers, runs, view
from clew.search.steps import Steps
from clew.search.topological import levels
from clew.search.widths import bucket_width, sample_of

LARGE = 1000  # nodes or arcs; below this, setting up a cleverer search takes longer than the plain one


class GraphTransitions(Transitions):
    """Arcs at one set of costs, of which `cheapest` is the least and `dearest` the greatest."""

    forward: Arcs = None  # type: ignore[assignment]

    def __init__(self, arcs: ArcArrays, two_way: bool, whole: bool, cheapest: float, dearest: float) -> None:
        self.arcs, self.forward, self.size = arcs, Arcs(arcs), len(arcs.first) - 1
        self.route_forward = self.forward
        self.two_way, self.whole, self.negative, self.free = two_way, whole, cheapest < 0, cheapest == 0
        self.uniform = 0 < cheapest == dearest < np.inf

    def tolled(self) -> Self:
        toll = toll_for(self.arcs.cost)
        other = type(self)(self.arcs._replace(cost=self.arcs.cost + toll), self.two_way, False, toll, np.inf)
        other.pool, other.toll = self.pool, toll
        return other

    def tails(self) -> Numbers:
        """Return the node that each arc leaves."""
        return np.repeat(np.arange(self.size, dtype=np.int32), np.diff(self.arcs.first))

    @cached_property
    def backward(self) -> Arcs:
        if self.two_way:
            return self.forward
        return Arcs(sort_arcs(self.size, view(self.arcs.head[:-1]), view(self.tails()), view(self.arcs.cost), False))

    @cached_property
    def levels(self) -> Numbers | None:
        return None if self.two_way else levels(*self.arcs.views()[:3])

    def arcs_from(self, numbers: Numbers) -> Steps:
        """List the arcs out of some nodes, closed ones too."""
        first, degree = self.arcs.first[numbers], self.arcs.first[numbers + 1] - self.arcs.first[numbers]
        arcs = runs(first, degree)
        return Steps(numbers.repeat(degree), self.arcs.head[arcs], self.arcs.cost[arcs], self.arcs.edge[arcs])

    def steps_from(self, numbers: Numbers) -> Steps:
        steps = self.arcs_from(numbers)
        return steps.only(steps.cost < np.inf)

    def steps_along(self, path: Numbers) -> Steps:
        arcs = self.forward.along(view(path))
        return Steps(path[:-1], path[1:], self.arcs.cost[arcs], self.arcs.edge[arcs])

    def cost_along(self, path: Numbers) -> float:
        return self.forward.cost_along(view(path))

    @cached_property
    def bucket_width(self) -> float | None:
        if len(self.arcs.edge) < LARGE * (1 + self.two_way):
            return None
        return bucket_width(sample_of(self.arcs.cost), len(self.arcs.edge) / self.size)
