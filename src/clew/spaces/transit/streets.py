"""How far it is on foot: along the streets where both ends lie on a map, and otherwise in a straight line."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import option, quote
from clew.search.arcs import ArcArrays, sort_arcs
from clew.search.arrays import Costs, view
from clew.spaces.graphs.positions import EARTH, on_the_globe
from clew.spaces.transit.anchors import Anchors, Joiner
from clew.spaces.transit.cubes import Cubes, Pairs
from clew.spaces.transit.walker import Walker

if TYPE_CHECKING:
    from clew.spaces.roads.network import Network

MOST_PAIRS = 50_000_000
STOP_GAP, POINT_GAP = 100, 500  # metres from a street, past which each is beyond the map
BEYOND = -1, -1, 0.0, 0.0
ENDS = (0, np.inf), (np.inf, 0)  # of a whole lane, along its stretch
Columns = tuple[NDArray[Any], NDArray[Any], Costs]  # two spots, and the metres between them


def refuse_crowds(pairs: Any) -> None:
    """Raise BadInput rather than list too many walks."""
    if pairs > MOST_PAIRS:
        cure = f"lower {option('max_walk')} or {option('max_access')}, or thin out transfers.txt"
        raise BadInput(f"there are over {MOST_PAIRS:,} ways to change between stops, or to walk to them; {cure}")


def network_of(streets: Any) -> "Network":
    """Return the network of a street map for walkers, which is read if it is a file."""
    from clew.files.readers import kind_of, read_any
    from clew.spaces.roads.roads import Roads

    if isinstance(streets, str | os.PathLike):
        is_saved = kind_of(Path(streets)) == "saved"
        streets = read_any(streets, None, {}) if is_saved else read_any(streets, "osm", {"travel": "foot"})
    if not isinstance(streets, Roads):
        raise BadInput(f"{option('streets')} takes a street map or its file, not {quote(streets)}")
    if streets.travel != "foot":
        raise BadInput(f"{option('streets')} takes a map for {option('travel', 'foot')}, not for {streets.travel}")
    return streets.network


class Spots:
    """Where walks begin and end. A row holds a latitude, a longitude, and what was found by snapping them to the map.

    That is a junction or -1, a stretch or -1, the metres along the stretch, and the metres to it.
    """

    def __init__(self, streets: "Streets", rows: Costs) -> None:
        self.streets, self.rows = streets, np.ascontiguousarray(rows)
        self.points = np.ascontiguousarray(EARTH * on_the_globe(rows[:, 0], rows[:, 1]))
        self.on_map = (rows[:, 2] >= 0) | (rows[:, 3] >= 0)
        self._cubes: dict[tuple[float, bool], Cubes] = {}

    @cached_property
    def leaving(self) -> Anchors:
        """The nodes that a walk from each spot comes to first."""
        return self.streets.anchors(self, leaving=True)

    @cached_property
    def arriving(self) -> Anchors:
        """The nodes from which a walk comes to each spot."""
        return self.streets.anchors(self, leaving=False)

    def cubes(self, radius: float, only_beyond: bool) -> Cubes:
        """Return an index of the spots, or of those that are beyond the map."""
        if (radius, only_beyond) not in self._cubes:
            chosen = np.flatnonzero(~np.isnan(self.rows[:, 0]) & ~(self.on_map & only_beyond))
            self._cubes[radius, only_beyond] = Cubes(self.points, chosen, radius)
        return self._cubes[radius, only_beyond]


def straight(here: Costs, there: Costs) -> Costs:
    """Return the metres between points in three dimensions."""
    apart = here - there
    return np.asarray(np.sqrt(np.einsum("...i,...i", apart, apart)))


class Streets:
    """A street map for walkers, or none. Its ferries are left to the timetable."""

    def __init__(self, network: "Network | None") -> None:
        self.network = network
        self._idle: tuple[list[Walker], list[Walker]] = [], []

    @cached_property
    def _lengths(self) -> Costs:
        """The metres of each lane, or infinity if it is closed."""
        from clew.spaces.roads.profiles import Trait

        network: Any = self.network
        is_open = (network.pace > 0) & (network.traits & int(Trait.FERRY) == 0).repeat(2)
        return np.where(is_open, network.along[network.first[1:] - 1].astype(float).repeat(2), np.inf)

    @cached_property
    def _steps(self) -> tuple[Any, Any, Any]:
        """The tail, head and lane of each open arc, in order of lane."""
        if self.network is None:
            return (np.zeros(0, np.int32),) * 3
        arcs = self.network.arcs
        tails = np.repeat(np.arange(self.network.size, dtype=np.int32), np.diff(arcs.first))
        order = np.argsort(arcs.edge, kind="stable")
        order = order[self._lengths[arcs.edge[order]] < np.inf]
        return tails[order], arcs.head[order], arcs.edge[order]

    @cached_property
    def _arcs(self) -> list[ArcArrays]:
        """The arcs forward and backward. Their edges are places in `_steps`."""
        tail, head, lane = self._steps
        size, metres = (0, np.zeros(0)) if self.network is None else (self.network.size, self._lengths[lane])
        return [sort_arcs(size, view(a), view(b), view(metres), False) for a, b in ((tail, head), (head, tail))]

    @contextmanager
    def walker(self, backward: bool = False) -> Iterator[Walker]:
        """Lend a search that nobody else is using. One that fails is not taken back."""
        try:
            walker = self._idle[backward].pop()
        except IndexError:
            walker = Walker(self._arcs[backward], 0 if self.network is None else len(self.network.pace))
        yield walker
        self._idle[backward].append(walker)

    def snapped(self, degrees: Costs, within: float = POINT_GAP) -> Spots:
        """Return the spots of some latitudes and longitudes, which may be NaN."""
        if self.network is None:
            return Spots(self, np.hstack([degrees, np.tile(BEYOND, (len(degrees), 1))]))
        from clew.spaces.roads.locating import Locator
        from clew.spaces.roads.parts import BOTH

        alone, rows = Locator(self.network, within).alone, []
        for lat, lon in degrees.tolist():
            at = None if isnan(lat) else alone((lat, lon), BOTH)
            if at is None or (at.stretch >= 0 and self._is_closed[at.stretch]):
                rows.append((lat, lon, *BEYOND))
            else:
                rows.append((lat, lon, at.junction, at.stretch, at.offset, at.gap))
        return Spots(self, np.array(rows, float).reshape(-1, 6))

    @cached_property
    def _is_closed(self) -> Any:
        """By stretch. A pier may have no way near it but its ferry."""
        return view(np.isinf(np.minimum(self._lengths[::2], self._lengths[1::2])))

    @cached_property
    def _joiner(self) -> Joiner:
        return Joiner(self.network, self._lengths, self._steps[0], self._steps[2])

    def anchors(self, spots: Spots, leaving: bool) -> Anchors:
        """Join some spots to the map."""
        anchors = Anchors(spots.points, spots.rows)
        if self.network is not None:
            self._joiner.join(anchors, leaving)
        return anchors

    def within(self, spots: Spots, others: Spots, radius: float, backward: bool = False) -> Columns:
        """Return the walks within a radius from some spots to others or, if `backward`, to them from the others."""
        pairs, on_map = Pairs(), np.count_nonzero(spots.on_map)
        if on_map:
            ends = (spots.arriving, others.leaving) if backward else (spots.leaving, others.arriving)
            with self.walker(backward) as walker:
                walker.within(*ends, radius, pairs, MOST_PAIRS)
            others.cubes(radius, only_beyond=True).pair(spots.points, spots.on_map.view("u1"), pairs, MOST_PAIRS)
        if on_map < len(spots.rows):
            others.cubes(radius, only_beyond=False).pair(spots.points, (~spots.on_map).view("u1"), pairs, MOST_PAIRS)
        refuse_crowds(pairs.size)
        return pairs.columns()

    def course(self, here: Spots, there: Spots) -> list[tuple[float, float]]:
        """Return the points along the streets between two lone spots, or none if the way is not on the map."""
        from clew.spaces.roads.network import UNIT

        network: Any = self.network
        with self.walker() as walker:
            if (path := walker.path(here.leaving, there.arriving)) is None:
                return []
        first, arcs, last = path
        (stretch, offset), (last_stretch, last_offset) = ((int(s.rows[0, 3]), s.rows[0, 4]) for s in (here, there))
        parts = [(lane // 2, *ENDS[lane % 2]) for lane in self._steps[2][self._arcs[0].edge[arcs]].tolist()]
        if first < 0:
            parts = [(stretch, offset, last_offset)]
        if first >= 0 and stretch >= 0:
            parts.insert(0, (stretch, offset, _end_at(network, stretch, here.leaving, first, offset)))
        if first >= 0 and last_stretch >= 0:
            parts.append((last_stretch, _end_at(network, last_stretch, there.arriving, last, last_offset), last_offset))
        return [(lat, lon) for part in parts for lat, lon in (_part_of(network, *part) / UNIT).tolist()]


def _end_at(network: "Network", stretch: int, anchors: Anchors, anchor: int, offset: float) -> float:
    """Return the end of a stretch that an anchor is joined to. On a loop, its metres tell which."""
    is_there = (network.points[network.spot[anchors.node[anchor]]] == network.points[network.first[stretch]]).all()
    return 0 if is_there and abs(anchors.metres[anchor] - offset) < 0.01 else np.inf


def _part_of(network: "Network", stretch: int, begin: float, end: float) -> Costs:
    """Return the points of a stretch from some metres along it to others."""
    rows = slice(network.first[stretch], network.first[stretch + 1])
    along = network.along[rows]
    between = along[(along > min(begin, end)) & (along < max(begin, end))][:: 1 if begin < end else -1]
    return np.column_stack([np.interp([begin, *between, end], along, axis) for axis in network.points[rows].T])
