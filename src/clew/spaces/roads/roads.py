"""The street map as a space."""

import copy
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files import store
from clew.messages import count, listing, metres, option, quote
from clew.model.prepared import UNINDEXED, build_index, customized
from clew.model.query import Request
from clew.model.space import Space
from clew.search.arrays import Costs, Numbers
from clew.search.deadline import Deadline
from clew.search.hierarchy.index import Hierarchy
from clew.spaces.graphs.positions import EARTH
from clew.spaces.roads.binding import RoadBinding
from clew.spaces.roads.changes import at_speeds, closing, excluded_traits
from clew.spaces.roads.codec import RoadCodec
from clew.spaces.roads.distances import RoadDistances
from clew.spaces.roads.locating import Locator
from clew.spaces.roads.network import FORMAT_1, WEIGHTS, Network
from clew.spaces.roads.places import Point
from clew.spaces.roads.points import Points
from clew.spaces.roads.profiles import PROFILES
from clew.spaces.roads.route import RoadRoute
from clew.spaces.roads.speeds import Changes, changes_in, new_speeds

Excluded = str | Iterable[str] | None

SNAP = 1000.0  # metres that a point may lie from a road


def _as_metres(snap: float) -> float:
    if not (hasattr(snap, "__float__") and snap >= 0):
        raise BadInput(f"{option('snap')} takes a number of metres, not {quote(snap)}")
    return min(float(snap), 4 * EARTH)


def _today(exclude: Excluded, speeds: Any) -> tuple[int, Changes | None]:
    return 0 if exclude is None else excluded_traits(exclude), None if speeds is None else changes_in(speeds)


class Roads(Space[Point]):
    """The roads of an OpenStreetMap file, for one way to travel. A node is any `(latitude, longitude)` near one.

    `travel` is "car", "bike" or "foot". Costs are seconds or, with `weight="distance"`, metres. A point stands for
    the nearest usable place along a road, which must lie within `snap` metres. `exclude` closes the roads
    of the kinds "toll", "motorway" and "ferry" that it lists, and `speeds` is what `with_speeds` takes.

    >>> Roads("examples/town.osm", travel="bike").travel
    'bike'
    """

    internal = "network locator index"

    kind = "street map"
    route_type: type[RoadRoute] = RoadRoute
    distances_type: type[RoadDistances] = RoadDistances
    index: Hierarchy | None = None  # of the arcs of its network

    def __init__(
        self,
        path: str | os.PathLike[str],
        travel: str = "car",
        weight: str = "time",
        snap: float = SNAP,
        exclude: Excluded = (),
        speeds: Any = None,
    ) -> None:
        from clew.spaces.roads.building import build

        for name, value, known in ("travel", travel, list(PROFILES)), ("weight", weight, WEIGHTS):
            if value not in known:
                raise BadInput(f"a street map has no {option(name, value)}; choose {listing(known)}")
        snap, today = _as_metres(snap), _today(exclude, speeds)
        self._take(build(Path(path), travel, weight), snap, *today)

    def _take(self, network: Network, snap: float, excluded: int, changes: Changes | None) -> None:
        """Adopt a network as it is today, and bring any index up to date."""
        arcs = network.arcs
        if (excluded or changes is not None) and not network.has_details:
            raise BadInput(f"cannot {'exclude roads' if excluded else 'change speeds'}: {FORMAT_1}")
        if changes is not None:
            speeds, notes = new_speeds(network, changes)
            network, self.notes = at_speeds(network, speeds), tuple(dict.fromkeys(self.notes + notes))
        if excluded:
            network = closing(network, network.traits & excluded > 0)
        self.network, self.locator = network, Locator(network, snap)
        if self.index is not None and network.arcs is not arcs:
            self.index = customized(self.index, network.arcs)

    def with_speeds(self, speeds: Mapping[Any, float] | Any) -> Self:
        """Return this map at other speeds, prepared if this one is. A speed of 0 closes a road.

        Give a dict of km/h by way id or by class of road, or a table: a file or a data frame with the columns
        `way_id` or `highway`, and `speed` or `factor`.

        >>> import clew
        >>> slow = Roads("examples/town.osm").with_speeds({"residential": 10})
        >>> clew.route(slow, (47.1003, 9.5001), (47.1052, 9.5093)).duration > 141
        True
        """
        other = copy.copy(self)
        other._take(self.network, self.locator.within, 0, changes_in(speeds))
        return other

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
        return self.network.lines()

    def snap(self, point: Sequence[float]) -> Point:
        """Return the place on a road that a point stands for, unless a route's other end is not joined to it."""
        return Points(self.locator).lone_place(point).point

    def __repr__(self) -> str:
        length = metres(self.network.lengths.sum())
        return f"<Roads for {self.travel} by {self.weight}: {length}, {count(self.network.junctions, 'junction')}>"


def restore(
    stored: store.Stored,
    travel: str = "",
    weight: str = "",
    snap: float | None = None,
    exclude: Excluded = (),
    speeds: Any = None,
) -> Roads:
    """Return the street map in a `.clew` file."""
    roads, network = Roads.__new__(Roads), Network.restore(stored)
    for name, wanted, saved in ("travel", travel, network.travel), ("weight", weight, network.weight):
        if wanted not in ("", saved):
            raise BadInput(f"it was saved for {option(name, saved)}; prepare the map again for {option(name, wanted)}")
    roads.index = Hierarchy.restore(stored, network.arcs)
    roads._take(network, stored.fact("snap", float) if snap is None else _as_metres(snap), *_today(exclude, speeds))
    return roads
