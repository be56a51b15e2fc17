"""The answer to `clew.tour`."""

import math
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.errors import Refuted
from clew.messages import amount, count, quote
from clew.model.certificate import least_costs
from clew.model.codec import Codec
from clew.model.public import Node
from clew.model.route import Route
from clew.search.arrays import Costs


class Stop(NamedTuple):
    """A stop as it was given, its place in the list, and its number in the space."""

    node: Any
    name: Any
    place: int
    number: int

    def format(self, codec: Codec) -> str:
        """Return the stop as a message shows it."""
        where = codec.format_all([self.number])
        return where if self.name is None else f"{quote(self.name)} at {where}"


class Tour(Route[Node]):
    """A route that calls at several stops. Its `method` and `why` tell how their order was found.

    It has all that a route through its space has, such as `streets` or `corners`.

    >>> import clew
    >>> found = clew.tour(["....."], [(0, 1), (0, 4), (0, 0)], round_trip=False)
    >>> found.order, found.legs
    ([(0, 1), (0, 0), (0, 4)], [1, 4])
    """

    internal = "way stops"

    def __init__(self, way: Route[Node], stops: list[Stop], legs: list[float], round_trip: bool) -> None:
        super().__init__(way.query, way.found, way.method, way.why, way.numbers)
        self.way, self.stops, self.round_trip = way, stops, round_trip
        ends = [*dict.fromkeys(stop.number for stop in stops), stops[0].number][1:]
        self._legs = dict(zip(ends, legs, strict=False))  # by the number of the stop that each leads to

    def __getattr__(self, name: str) -> Any:
        return getattr(self.way, name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *dir(self.way)})

    def __reduce__(self) -> tuple[Any, ...]:
        return Tour, (self.way, self.stops, list(self._legs.values()), self.round_trip)

    @property
    def order(self) -> list[Node]:
        """The stops as they were given, in the order of calling. Each comes once, and the start first."""
        return [stop.node for stop in self.stops]

    @property
    def permutation(self) -> list[int]:
        """The place of each stop of `order` in the list that was given."""
        return [stop.place for stop in self.stops]

    @property
    def names(self) -> list[Any]:
        """The name of each stop of `order`, if they were given as a dict, and otherwise None for each."""
        return [stop.name for stop in self.stops]

    @property
    def legs(self) -> list[float]:
        """The cost from each stop of `order` to the next and, on a round trip, from the last back to the start."""
        calls = [stop.number for stop in self.stops + self.stops[: self.round_trip]]
        return [
            self.query.transitions.plain(0.0 if tail == head else self._legs[head]) for tail, head in pairwise(calls)
        ]

    @property
    def stop_indices(self) -> NDArray[Any]:
        """The same for the stops as `indices` is for all its nodes."""
        return self.query.codec.indices_of(np.array([stop.number for stop in self.stops], np.int32))

    def verify(self) -> bool:
        """Check that each leg is real and cheapest, then that no order is better. Return True, or raise `Refuted`.

        A tour that is not `optimal` has no such proof, so it returns False once its legs are checked.
        """
        stops, passed = (
            list(dict.fromkeys(stop.number for stop in self.stops)),
            iter(np.asarray(self.found.path).tolist()),
        )
        if not all(stop in passed for stop in stops):
            raise Refuted("the route does not call at every stop in its order")
        if not (super().verify() and self.optimal):
            return False
        slack = self.query.transitions.tolerance(math.fsum(map(abs, self.legs)))
        queries = (self.query.but(starts=[stop], goals=stops, via=[]) for stop in stops)
        costs = np.array([least_costs(query, self.cost, slack) for query in queries])
        if (least := _least_tour(costs, self.round_trip)) < self.cost - slack:
            cheaper = amount(self.query.transitions.plain(least))
            raise Refuted(f"another order costs {cheaper}, and beats this one of {amount(self.cost)}")
        return True

    @property
    def notes(self) -> tuple[str, ...]:
        return self.way.notes

    def on_earth(self) -> list[list[float]]:
        return self.way.on_earth()

    def extent(self) -> str | None:
        return self.way.extent()

    def to_json(self) -> dict[str, Any]:
        return self.way.to_json() | self.summary()

    def summary(self) -> dict[str, Any]:
        codec = self.query.codec
        order = [
            {"place": stop.place, "name": stop.name, "node": codec.to_json(codec.node_at(stop.number))}
            for stop in self.stops
        ]
        return self.way.summary() | {"round_trip": self.round_trip, "order": order, "legs": self.legs}

    def __repr__(self) -> str:
        return super().__repr__().replace("<Route", f"<Tour of {count(len(self.stops), 'stop')}", 1)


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
