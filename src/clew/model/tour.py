"""The answer to `clew.tour`."""

import math
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.errors import Refuted
from clew.messages import amount, count, quote
from clew.model.certificate import least_costs
from clew.model.route import Route
from clew.model.space import Space
from clew.search.arrays import Costs


class Stop(NamedTuple):
    """A stop as it was given, its place in the list, and its number in the space."""

    node: Any
    name: Any
    place: int
    number: int

    def format(self, space: Space) -> str:
        """Return the stop as a message shows it."""
        where = space.format(space.node_at(self.number))
        return where if self.name is None else f"{quote(self.name)} at {where}"


class Tour(Route):
    """A route that calls at several stops. Its `method` and `why` tell how their order was found."""

    _stops: list[Stop]
    _legs: dict[int, float]  # by the number of the stop that each leads to
    round_trip: bool

    def __init__(
        self,
        way: Route,
        stops: list[Stop],
        legs: list[float],
        round_trip: bool,
        method: str,
        why: str,
        bound: float | None,
    ) -> None:
        found = way._found._replace(optimal=bound is None, bound=None if bound is None else min(bound, way.cost))
        super().__init__(way._query, found, method, why)
        ends = [*dict.fromkeys(stop.number for stop in stops), stops[0].number][1:]
        vars(self).update(_stops=stops, _legs=dict(zip(ends, legs, strict=False)), round_trip=round_trip)

    @property
    def order(self) -> list[Any]:
        """The stops as they were given, in the order of calling. Each comes once, and the start first."""
        return [stop.node for stop in self._stops]

    @property
    def permutation(self) -> list[int]:
        """The place of each stop of `order` in the list that was given."""
        return [stop.place for stop in self._stops]

    @property
    def names(self) -> list[Any]:
        """The name of each stop of `order`, if they were given as a dict, and otherwise None for each."""
        return [stop.name for stop in self._stops]

    @property
    def legs(self) -> list[float]:
        """The cost from each stop of `order` to the next and, on a round trip, from the last back to the start."""
        calls = [stop.number for stop in self._stops + self._stops[: self.round_trip]]
        return [self.space.plain(0.0 if tail == head else self._legs[head]) for tail, head in pairwise(calls)]

    @property
    def stop_indices(self) -> NDArray[Any]:
        """The same for the stops as `indices` is for all its nodes."""
        return self.space.indices_of(np.array([stop.number for stop in self._stops], np.int32))

    def verify(self) -> bool:
        """Check that each leg is real and cheapest, then that no order is better. Return True, or raise `Refuted`.

        A tour that is not `optimal` has no such proof, so it returns False once its legs are checked.
        """
        stops, passed = list(dict.fromkeys(stop.number for stop in self._stops)), iter(self._path.tolist())
        if not all(stop in passed for stop in stops):
            raise Refuted("the route does not call at every stop in its order")
        if not (super().verify() and self.optimal):
            return False
        slack = 0 if isinstance(self.cost, int) else 1e-10 * math.fsum(map(abs, self.legs))
        questions = (self._query.but(starts=[stop], goals=stops, via=[]) for stop in stops)
        costs = np.array([least_costs(query, self.cost, slack) for query in questions])
        if (least := _least_tour(costs, self.round_trip)) < self.cost - slack:
            cheaper = amount(self.space.plain(least))
            raise Refuted(f"another order costs {cheaper}, and beats this one of {amount(self.cost)}")
        return True

    def _summary(self) -> dict[str, Any]:
        space = self.space
        order = [
            {"place": stop.place, "name": stop.name, "node": space.to_json(space.node_at(stop.number))}
            for stop in self._stops
        ]
        return super()._summary() | {"round_trip": self.round_trip, "order": order, "legs": self.legs}

    def __repr__(self) -> str:
        return super().__repr__().replace("<Route", f"<Tour of {count(len(self._stops), 'stop')}", 1)


def _least_tour(costs: Costs, round_trip: bool) -> float:
    """Return the cost of the best order, worked out with NumPy alone, for subsets of one size after another."""
    subsets = np.arange(1, 1 << len(costs), 2)  # each holds the start
    sizes = np.bitwise_count(subsets)
    best = np.full((len(subsets), len(costs)), np.inf)  # by the subset and the stop where it ends
    best[0, 0] = 0
    for size in range(2, len(costs) + 1):
        layer = subsets[sizes == size]
        for last in range(1, len(costs)):
            ending = layer[layer >> last & 1 == 1]
            best[ending >> 1, last] = (best[(ending ^ 1 << last) >> 1] + costs[:, last]).min(axis=1)
    return float((best[-1] + (costs[:, 0] if round_trip else 0)).min())
