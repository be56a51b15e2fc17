"""The street map as a space."""

import copy
import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from math import inf
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files import store
from clew.messages import count, listing, metres, option, quote, seconds
from clew.model import methods
from clew.model.query import Found, Query
from clew.model.space import Space
from clew.search.arcs import ArcArrays
from clew.search.arrays import Costs, Numbers, view
from clew.search.hierarchy.index import Hierarchy
from clew.search.nearness import closest_row
from clew.search.orders import AsTheCrowFlies, Guess
from clew.search.pool import Pool
from clew.search.steps import Step, Steps
from clew.spaces.graphs.positions import EARTH, on_the_globe
from clew.spaces.roads import places
from clew.spaces.roads.locating import Locator
from clew.spaces.roads.network import UNIT, WEIGHTS, Network
from clew.spaces.roads.places import Place, Point
from clew.spaces.roads.points import Points
from clew.spaces.roads.profiles import PROFILES
from clew.spaces.roads.snapping import AtJunctions, Joined
from clew.spaces.roads.stops import Stops
from clew.spaces.roads.trips import Trip

SNAP = 1000.0  # metres that a point may lie from a road


def _from_both_ends(query: Query) -> Found:
    """The two searches must not meet at a stop that is neither a start nor a goal."""
    others = set(query.space.termini).difference(query.starts, query.goals)
    return methods.bidirectional(query.but(avoid=[*query.avoid, *others]) if others else query)


def _as_metres(snap: float) -> float:
    if not (hasattr(snap, "__float__") and snap >= 0):
        raise BadInput(f"{option('snap')} takes a number of metres, not {quote(snap)}")
    return min(float(snap), 4 * EARTH)


class Roads(Space):
    """The roads of an OpenStreetMap file, for one way to travel. A node is any `(latitude, longitude)` near one.

    `travel` is "car", "bike" or "foot". Costs are seconds or, with `weight="distance"`, metres. A point stands for
    the nearest usable place along a road, which must lie within `snap` metres.
    """

    kind = "street map"
    methods = {"bidirectional": _from_both_ends}  # noqa: RUF012
    guesses = ("euclidean",)
    continuous = True

    def __init__(
        self, path: str | os.PathLike[str], travel: str = "car", weight: str = "time", snap: float = SNAP
    ) -> None:
        from clew.spaces.roads.building import build

        for name, value, known in ("travel", travel, list(PROFILES)), ("weight", weight, WEIGHTS):
            if value not in known:
                raise BadInput(f"a street map has no {option(name, value)}; choose {listing(known)}")
        snap = _as_metres(snap)
        self._take(build(Path(path), travel, weight), snap)

    def _take(self, network: Network, snap: float) -> None:
        self.network, self.locator, self.size = network, Locator(network, snap), network.size
        self.stops, self.points = Stops(network), Points(self.locator)  # only the copy that a query runs on has any
        self._own_notes: tuple[str, ...] = ()

    def for_one_query(self, max_states: int | None) -> Self:
        fresh = object.__new__(type(self))
        vars(fresh).update(vars(self), stops=Stops(self.network), points=Points(self.locator), size=self.network.size)
        return fresh

    @property
    def notes(self) -> tuple[str, ...]:
        """Those of the map, and those on the points of this query."""
        return self._own_notes + self.points.notes

    @notes.setter
    def notes(self, notes: tuple[str, ...]) -> None:
        self._own_notes = tuple(note for note in notes if note not in self.points.notes)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Save the map, with its index if it is prepared, as a `.clew` file that `read` opens."""
        facts, arrays = self.network.to_store()
        store.save(
            path, "roads", facts | {"snap": self.locator.within}, arrays | (self.index.to_store() if self.index else {})
        )

    @property
    def travel(self) -> str:
        """The way to travel that it was read for."""
        return self.network.travel

    @property
    def weight(self) -> str:
        """What its costs are: "time" or "distance"."""
        return self.network.weight

    @property
    def nodes(self) -> Costs:
        """The latitude and longitude of each junction, in the order of `np.asarray(distances)`."""
        return self.array_of(np.arange(self.network.junctions, dtype=np.int32))

    def snap(self, point: Sequence[float]) -> Point:
        """Return the place on a road that a point stands for, unless a route's other end is not joined to it."""
        return self.points.lone_place(point).point

    def __repr__(self) -> str:
        length = metres(self.network.along[self.network.first[1:] - 1].sum(dtype=float))
        return f"<Roads for {self.travel} by {self.weight}: {length}, {count(self.network.junctions, 'junction')}>"

    # Between points and numbers

    def __contains__(self, node: Any) -> bool:
        return places.as_point(node) is not None

    def expect(self, origins: Any, destinations: Any, stops: Any = None, lenient: bool = False) -> None:
        self.points = Points(self.locator, origins, destinations, stops)
        for warning in self.points.leave_out() if lenient else ():
            warnings.warn(warning, stacklevel=4)

    def _numbered(self, place: Place) -> int:
        number = self.stops.number(place)
        self.size = max(self.size, number + 1)
        return number

    def number(self, node: Any, role: str) -> int:
        number = self._numbered(self.points.place(node, role))
        if role in ("origin", "destination"):
            (self.stops.origins if role == "origin" else self.stops.destinations).add(number)
        return number

    def avoided(self, nodes: Any) -> list[int]:
        several = isinstance(nodes, Iterable) and not isinstance(nodes, str) and nodes not in self
        avoided = [self.points.place(node, "avoided point", False) for node in (nodes if several else [nodes])]
        return [number for place in avoided for number in (self._numbered(place), *self.stops.close(place))]

    @property
    def termini(self) -> range:
        return range(self.network.size, self.size)

    def one_number_each(self) -> Numbers:
        numbers = np.arange(self.network.junctions, dtype=np.int32)
        for junction in np.unique(self.network.copied).tolist():
            numbers[junction] = self._numbered(Place(self.node_at(junction), junction))
        return numbers

    def array_of(self, numbers: Numbers) -> Costs:
        fixed = self.network.size
        points: Costs = self.network.points[self.network.spot.take(numbers, mode="clip")] / UNIT
        for at in np.flatnonzero(numbers >= fixed).tolist():
            points[at] = self.stops.places[numbers[at] - fixed].point
        return points

    def nodes_at(self, numbers: Numbers) -> list[Any]:
        return list(zip(*self.array_of(numbers).T.tolist(), strict=True))

    def indices_of(self, numbers: Numbers) -> Numbers:
        """A copy stands where its junction does, and a point between junctions nowhere: at -1."""
        network, indices = self.network, numbers.copy()
        same = np.append(network.copied, np.array([place.junction for place in self.stops.places], np.int32))
        indices[numbers >= network.junctions] = same[numbers[numbers >= network.junctions] - network.junctions]
        return indices

    def arrange(self, values: NDArray[Any]) -> NDArray[Any]:
        """A junction costs as little as its cheapest copy."""
        arranged = values[: self.network.junctions].copy()
        np.minimum.at(arranged, self.network.copied, values[self.network.junctions : self.network.size])
        return arranged

    def last_steps(self, place: Place, backward: bool) -> list[tuple[int, float]]:
        """Return the numbers from which a search comes straight to a place, each with the cost of that."""
        if (number := self.stops.known(place)) is not None:
            return [(number, 0.0)]
        steps, here = self.stops.steps_at(place, self.size), [(place.offset, self.size)]
        others = self.stops.on.get(place.stretch, [])
        steps += self.stops.steps_between(place.stretch, *((here, others) if backward else (others, here)))
        turned = ((head, tail, cost) if backward else (tail, head, cost) for tail, head, cost, _ in steps)
        return [(before, cost) for before, after, cost in turned if after == self.size]

    def including(self, node: Any, place: Place) -> tuple[Self, int]:
        """Return the map of this query with one more point, at some place, and the number of that."""
        other = copy.copy(self)
        other.stops, other.points = self.stops.copy(), self.points.including(node, place)
        return other, other.number(node, "point")

    def same_places(self, numbers: list[int]) -> list[int]:
        own = np.array([number for number in numbers if number < self.network.size], np.int32)
        return numbers + [
            node for junction in self.indices_of(own).tolist() for node in self.network.nodes_of(junction)
        ]

    def without_repeats(self, path: Numbers) -> Numbers:
        junction, added = self.indices_of(path), path >= self.network.size
        return np.delete(
            path, 1 + np.flatnonzero((junction[1:] == junction[:-1]) & (junction[1:] >= 0) & (added[1:] | added[:-1]))
        )

    def parse(self, text: str) -> Point:
        return places.parse(text)

    def format(self, node: Any) -> str:
        return places.format_point(places.as_point(node) or node)

    def format_cost(self, cost: float) -> str:
        return seconds(cost) if self.weight == "time" else metres(cost)

    def to_json(self, node: Any) -> Any:
        return {"lat": node[0], "lon": node[1]}

    # Steps and costs

    @property
    def pool(self) -> Pool:
        return self.network.pool if self.size <= self.network.pool.size else self.stops.pool

    @property
    def forward(self) -> Joined:
        return self.stops.forward

    @property
    def backward(self) -> Joined:
        return self.stops.backward

    @property
    def fixed_arcs(self) -> ArcArrays:
        return self.network.arcs

    def extra_steps(self, numbers: Iterable[int]) -> list[Step]:
        rows = self.stops.rows
        return [step for number in numbers for step in rows.get(number, ())]

    def steps_from(self, numbers: Numbers) -> Steps:
        return self.stops.steps_from(numbers, False)

    def steps_along(self, path: Numbers) -> Steps:
        return Steps(path[:-1], path[1:], *self.forward.along(view(path)))

    def cost_along(self, path: Numbers) -> float:
        return float(self.steps_along(path).cost.cumsum()[-1]) if len(path) > 1 else 0.0

    def trip_along(self, path: Numbers, edges: Numbers | None) -> Trip:
        lanes = self.steps_along(path).edge if edges is None else edges
        halts = {snapped.place.point for snapped in self.points.snapped.values()}
        return Trip(self.stops, path, lanes, self.nodes_at(path), halts)

    # Choosing a search, and explaining its failure

    @property
    def bucket_width(self) -> float | None:  # type: ignore[override]
        return self.network.bucket_width

    def _on_the_globe(self, numbers: Any) -> Costs:
        return on_the_globe(*self.array_of(np.asarray(numbers, np.int32)).T)

    def guess(self, name: str, goals: list[int]) -> Guess:
        rate = 0.99 * EARTH * self.network.least_rate  # a little less, since offsets and points are rounded
        return AtJunctions(
            AsTheCrowFlies(self.network.globe, self._on_the_globe(goals), rate, False), self.network.size
        )

    def choose(self, query: Query) -> tuple[str, str]:
        if query.guess is not None:
            return methods.FOLLOWING_A_GUESS
        if query.test is not None:
            return "dijkstra", "steps differ in cost and nothing hints where the goal lies"
        return "bidirectional", "two searches that meet halfway cover less of a street map than one"

    def explain(self, query: Query) -> str:
        if query.test is not None:
            return "none of the junctions that can be reached does"
        reverse = query.afresh().but(starts=query.goals, goals=query.starts, limit=inf)
        if _from_both_ends(reverse).path is not None:
            return "only the reverse direction exists"
        return f"no road on this map that is open to {option('travel', self.travel)} leads there"

    def nearest(self, query: Query, reachable: Callable[[], Numbers]) -> int | None:
        if not query.goals:
            return None
        numbers = reachable()
        return int(numbers[closest_row(self._on_the_globe(numbers), self._on_the_globe(query.goals))])


def restore(stored: store.Stored, travel: str = "", weight: str = "", snap: float | None = None) -> Roads:
    """Return the street map in a `.clew` file."""
    roads = Roads.__new__(Roads)
    roads._take(Network.restore(stored), stored.fact("snap", float) if snap is None else _as_metres(snap))
    for name, wanted, saved in ("travel", travel, roads.travel), ("weight", weight, roads.weight):
        if wanted not in ("", saved):
            raise BadInput(f"it was saved for {option(name, saved)}; prepare the map again for {option(name, wanted)}")
    roads.index = Hierarchy.restore(stored, roads.network.arcs)
    return roads
