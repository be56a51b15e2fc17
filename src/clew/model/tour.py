"""The answer to `clew.tour`."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from clew.errors import Refuted
from clew.messages import amount, count
from clew.model.certificate import least_costs
from clew.model.public import Node
from clew.model.query import Found
from clew.model.route import Route
from clew.model.space import Space
from clew.model.stops import Call, Stop, is_within, schedule, time_of_day
from clew.model.tabular import columns_of, node_fields
from clew.search.arrays import Costs


def has_clock(space: Space[Any]) -> bool:
    """Say whether the routes of a space take a time in seconds, so that a tour has times of day."""
    return hasattr(space.route_type, "duration")


def format_time(space: Space[Any], time: float) -> str:
    """Format a moment of a tour."""
    return time_of_day(time) if has_clock(space) else amount(time, 7)


class Tour(Route[Node]):
    """A route that calls at several stops. Its `method` and `why` tell how their order was found.

    It has all that a route through its space has, such as `streets` or `corners`. As a table it is a driver's sheet,
    and `way` is the same as a plain route.

    >>> import clew
    >>> found = clew.tour(["....."], [(0, 1), (0, 4), (0, 0)], round_trip=False)
    >>> found.order, found.legs
    ([(0, 1), (0, 0), (0, 4)], [1, 4])
    """

    internal = "stops fixed_end remarks rows"

    def __init__(
        self,
        way: Route[Node],
        stops: list[Stop],
        legs: list[float],
        round_trip: bool,
        fixed_end: bool = False,
        remarks: tuple[str, ...] = (),
        vehicle: int | None = None,  # from 1, in a fleet
    ) -> None:
        super().__init__(way.query, way.found, way.method, way.why)
        self.way, self.stops, self._legs, self.round_trip = way, stops, legs, round_trip
        self.fixed_end, self.remarks, self.vehicle = fixed_end, remarks, vehicle

    def __getattr__(self, name: str) -> Any:
        return getattr(self.way, name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *dir(self.way)})

    def __reduce__(self) -> tuple[Any, ...]:
        return Tour, (self.way, self.stops, self._legs, self.round_trip, self.fixed_end, self.remarks, self.vehicle)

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
        """The name of each stop of `order`, if a dict or a table gave them names, and otherwise None for each."""
        return [stop.name for stop in self.stops]

    @property
    def legs(self) -> list[float]:
        """The cost from each stop of `order` to the next and, on a round trip, from the last back to the start."""
        return [*map(self.query.transitions.plain, self._legs)]

    @cached_property
    def routes(self) -> list[Route[Node]]:
        """The route of each of `legs`."""
        path, routes, begin = np.asarray(self.found.path), [], 0
        numbers = path.tolist()
        for stop, cost in zip((self.stops + self.stops[: self.round_trip])[1:], self._legs, strict=True):
            end = numbers.index(stop.number, begin)
            query = self.query.but(starts=[numbers[begin]], goals=[stop.number], via=[], limit=math.inf)
            found = Found(path[begin : end + 1], 0, self.optimal, cost=cost)
            routes.append(self.space.route_type(query, found, self.method, self.why))
            begin = end
        return routes

    @property
    def load(self) -> float:
        """The demand of all its stops."""
        return round(sum(stop.demand for stop in self.stops), 9)

    @property
    def timed(self) -> bool:
        """Whether the time of departure is known. If it is not, the times of `calls` count from 0."""
        return self.stops[0].earliest > -math.inf

    @cached_property
    def calls(self) -> list[Call]:
        """When it is at each stop of `order` and, on a round trip, back. It sets out no sooner than is of use."""
        start, clock = self.stops[0], has_clock(self.space)
        stops = self.stops + [start._replace(demand=0, service=0)] * self.round_trip
        by_length = clock and getattr(self.space, "weight", None) != "time"
        travel = [leg.duration for leg in self.routes] if by_length else self.legs  # type: ignore[attr-defined]
        depart = max(start.earliest, 0)
        if travel and (idle := stops[1].earliest - travel[0] - start.service - depart) > 0:
            depart += idle // 60 * 60 if clock else idle
        return list(schedule(stops, travel, depart))

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed or chosen, when the space and the stops were read and for this query."""
        return self.way.notes + self.remarks

    def verify(self) -> bool:
        """Check that each leg is real, cheapest and on time, and no order better. Return True, or raise `Refuted`.

        A tour that is not `optimal` has no such proof, so it returns False once its legs are checked.
        """
        stops, passed = list(dict.fromkeys(stop.number for stop in self.stops)), iter(self.numbers.tolist())
        if not all(stop in passed for stop in stops):
            raise Refuted("the route does not call at every stop in its order")
        for call in self.calls:
            if not is_within(call.arrive, call.stop.latest):
                raise Refuted(f"the tour is late at the stop {call.stop.format(self.query.codec)}")
        if not (super().verify() and self.optimal):
            return False
        slack = self.query.transitions.tolerance(math.fsum(map(abs, self.legs)))
        queries = (self.query.but(starts=[stop], goals=stops, via=[]) for stop in stops)
        costs = np.array([least_costs(query, self.cost, slack) for query in queries])
        home = 0 if self.round_trip else stops.index(self.stops[-1].number) if self.fixed_end else None
        finish, between = (
            np.zeros(len(stops)) if home is None else costs[:, home],
            np.arange(len(stops)) != (home or -1),
        )
        if (least := _least_tour(costs[between][:, between], finish[between])) < self.cost - slack:
            cheaper = amount(self.query.transitions.plain(least))
            raise Refuted(f"another order costs {cheaper}, and beats this one of {amount(self.cost)}")
        return True

    def rows(self) -> Iterator[dict[str, Any]]:
        """Yield the lines of its sheet. A field that no stop has is left out."""
        clock = has_clock(self.space)
        lengths = [0, *(round(leg.length) for leg in self.routes)] if clock else []  # type: ignore[attr-defined]

        def shown(time: float) -> Any:
            return (
                None
                if math.isinf(time)
                else time_of_day(time)
                if clock and self.timed
                else round(time)
                if clock
                else time
            )

        named, windows = any(name is not None for name in self.names), any(map(_has_window, self.stops))
        for place, (call, leg) in enumerate(zip(self.calls, [0, *self.legs], strict=True)):
            stop = call.stop
            row: dict[str, Any] = {"vehicle": self.vehicle} if self.vehicle else {}
            row |= {"stop": place} | ({"name": stop.name} if named else {})
            row |= node_fields(self.query.codec, self.query.codec.canonical(stop.node))
            row |= {"arrive": shown(call.arrive), "leave": shown(call.leave)}
            row |= {"earliest": shown(stop.earliest), "latest": shown(stop.latest)} if windows else {}
            row |= {"demand": stop.demand, "load": call.load} if self.vehicle or self.load else {}
            row |= {"cost": round(leg, 1), "length": lengths[place]} if clock else {"cost": leg}
            yield row | {f"{name} (given)" if name in row else name: text for name, text in stop.details.items()}

    def to_columns(self) -> dict[str, list[Any]]:
        """Return its sheet: a row for each call, with the `cost` of the leg that leads there."""
        return columns_of(list(self.rows()))

    def on_earth(self) -> list[list[float]]:
        return self.way.on_earth()

    def extent(self) -> str | None:
        return self.way.extent()

    def to_json(self) -> dict[str, Any]:
        return self.way.to_json() | self.summary() | {"calls": list(self.rows())}

    def summary(self) -> dict[str, Any]:
        codec = self.query.codec
        order = [
            {"place": stop.place, "name": stop.name, "node": codec.to_json(codec.node_at(stop.number))}
            for stop in self.stops
        ]
        fields = {"notes": self.notes, "round_trip": self.round_trip, "order": order, "legs": self.legs}
        return self.way.summary() | fields | ({"vehicle": self.vehicle, "load": self.load} if self.vehicle else {})

    def __repr__(self) -> str:
        return super().__repr__().replace("<Route", f"<Tour of {count(len(self.stops), 'stop')}", 1)


def _has_window(stop: Stop) -> bool:
    return stop.latest < math.inf or (stop.place > 0 and stop.earliest > -math.inf)


def _least_tour(costs: Costs, finish: Costs) -> float:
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
    return float((best[-1] + finish).min())
