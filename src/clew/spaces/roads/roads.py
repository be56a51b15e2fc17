"""The street map as a space."""

import copy
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files import store
from clew.messages import count, listing, metres, option, quote
from clew.model.prepared import UNINDEXED, build_index
from clew.model.query import Request
from clew.model.space import Space
from clew.search.arrays import Costs, Numbers
from clew.search.deadline import Deadline
from clew.search.hierarchy.index import Hierarchy
from clew.spaces.graphs.positions import EARTH
from clew.spaces.roads.binding import RoadBinding
from clew.spaces.roads.codec import RoadCodec
from clew.spaces.roads.distances import RoadDistances
from clew.spaces.roads.locating import Locator
from clew.spaces.roads.network import UNIT, WEIGHTS, Network
from clew.spaces.roads.places import Point
from clew.spaces.roads.points import Points
from clew.spaces.roads.profiles import PROFILES
from clew.spaces.roads.route import RoadRoute

SNAP = 1000.0  # metres that a point may lie from a road


def _as_metres(snap: float) -> float:
    if not (hasattr(snap, "__float__") and snap >= 0):
        raise BadInput(f"{option('snap')} takes a number of metres, not {quote(snap)}")
    return min(float(snap), 4 * EARTH)


class Roads(Space[Point]):
    """The roads of an OpenStreetMap file, for one way to travel. A node is any `(latitude, longitude)` near one.

    `travel` is "car", "bike" or "foot". Costs are seconds or, with `weight="distance"`, metres. A point stands for
    the nearest usable place along a road, which must lie within `snap` metres.

    >>> Roads("examples/town.osm", travel="bike").travel
    'bike'
    """

    internal = "network locator index"

    kind = "street map"
    route_type: type[RoadRoute] = RoadRoute
    distances_type: type[RoadDistances] = RoadDistances
    index: Hierarchy | None = None  # of the arcs of its network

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
        self.network, self.locator = network, Locator(network, snap)

    def bind(self, request: Request) -> RoadBinding:
        return RoadBinding(RoadCodec(self.locator, request), self.index)

    def prepared(self, workers: int, deadline: Deadline) -> Self:
        if self.index is not None or UNINDEXED in self.notes:
            return self
        other = copy.copy(self)
        other.index = build_index(self.network.arcs, workers, deadline)
        other.notes += (UNINDEXED,) * (other.index is None)
        return other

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
        return self.codec.array_of(np.arange(self.network.junctions, dtype=np.int32))

    def lines(self) -> tuple[Costs, Numbers, NDArray[np.uint8]]:
        """Return the roads for drawing, as `points`, `first` and `rank`. Each line runs between two junctions.

        Line `i` passes the latitudes and longitudes `points[first[i] : first[i + 1]]`. Its rank runs from 0 for a path
        to 3 for a main road, and is 4 for a ferry.
        """
        return self.network.points / UNIT, self.network.first.copy(), self.network.rank.copy()

    def snap(self, point: Sequence[float]) -> Point:
        """Return the place on a road that a point stands for, unless a route's other end is not joined to it."""
        return Points(self.locator).lone_place(point).point

    def __repr__(self) -> str:
        length = metres(self.network.along[self.network.first[1:] - 1].sum(dtype=float))
        return f"<Roads for {self.travel} by {self.weight}: {length}, {count(self.network.junctions, 'junction')}>"


def restore(stored: store.Stored, travel: str = "", weight: str = "", snap: float | None = None) -> Roads:
    """Return the street map in a `.clew` file."""
    roads = Roads.__new__(Roads)
    roads._take(Network.restore(stored), stored.fact("snap", float) if snap is None else _as_metres(snap))
    for name, wanted, saved in ("travel", travel, roads.travel), ("weight", weight, roads.weight):
        if wanted not in ("", saved):
            raise BadInput(f"it was saved for {option(name, saved)}; prepare the map again for {option(name, wanted)}")
    roads.index = Hierarchy.restore(stored, roads.network.arcs)
    return roads
