"""A street map as flat arrays.

A *stretch* is the part of a way between two *junctions*, and a line of *points*. A *lane* is one direction of it:
`2 * stretch` runs the way it was drawn, and `2 * stretch + 1` back. The graph's *nodes* are the junctions, and then
*copies* of those at which it matters how one arrived. An arc's edge is its lane, and its cost is that of the lane
and of the turn into it.
"""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.files.store import Stored
from clew.search.arcs import ArcArrays, Arcs, sort_arcs
from clew.search.arrays import DEAREST_STEP, Costs, Numbers, view
from clew.search.pool import Pool, searches_for
from clew.search.widths import bucket_width, sample_of
from clew.spaces.graphs.positions import on_the_globe
from clew.spaces.graphs.stored import restore_arcs, store_arcs
from clew.spaces.roads.parts import NO_PART, Moves, joined_parts
from clew.spaces.roads.profiles import CLASSES, PROFILES, Trait
from clew.spaces.roads.snapping import Snapper
from clew.spaces.roads.turning import Turning
from clew.spaces.roads.views import Views

UNIT = 1e7  # a point's coordinates are degrees times this
WEIGHTS = "time", "distance"
FERRY_RANK = 4
FORMAT_1 = "this map was first saved in format 1, which holds no ways or classes; prepare it again from its .osm file"
ROOM = 1024  # for a query's own points, in the scratch arrays that all queries share


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """What all queries on a map share."""

    travel: str
    weight: str
    large_parts: int  # how many of the ranks in `parts` are those of large ones
    points: Numbers  # a latitude and a longitude in each row
    along: NDArray[np.float32]  # by point: metres from the beginning of its stretch
    first: Numbers  # by stretch: its first point
    name: Numbers  # by stretch: its place in `names`
    rank: NDArray[np.uint8]  # by stretch: how boldly it is drawn
    way: NDArray[np.int64]  # by stretch: its id in OpenStreetMap, or 0 if that is not known
    kind: NDArray[np.uint8]  # by stretch: its place in CLASSES
    traits: NDArray[np.uint16]  # by stretch: its Trait
    parts: Numbers  # see joined_parts
    letters: NDArray[np.uint8]  # the names, with a 0 between each two
    pace: Costs  # by lane: seconds a metre, or 0 if it is closed
    heading: NDArray[np.uint8]  # by lane, as is the next: see Turning. Both are empty if turns take no time.
    wait: NDArray[np.uint8]
    ends: Numbers  # by lane: the junction that it leaves
    onto: Numbers  # by lane: the node that it leads to, for a route that begins on it
    spot: Numbers  # by node: its point
    copied: Numbers  # by copy: its junction, in rising order
    pieces: Numbers  # see Snapper
    boxes: Numbers
    arcs: ArcArrays

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, tuple(getattr(self, field.name) for field in fields(self))

    @cached_property
    def size(self) -> int:
        """The number of nodes."""
        return len(self.spot)

    @cached_property
    def junctions(self) -> int:
        """The number of those that are not copies."""
        return self.size - len(self.copied)

    @cached_property
    def lengths(self) -> Costs:
        """The metres of each stretch."""
        return self.along[self.first[1:] - 1].astype(float)

    @cached_property
    def arms(self) -> Numbers:
        """How many stretches meet at each junction."""
        return np.bincount(self.ends).astype(np.int32)

    @cached_property
    def has_details(self) -> bool:
        """Whether its ways, classes and traits are known, as they are not in a file of format 1."""
        return bool(self.kind.any())

    @cached_property
    def views(self) -> Views:
        """Its arrays, for compiled code."""
        return Views(self)

    @cached_property
    def names(self) -> list[str]:
        """The names of the streets. The first is empty."""
        return self.letters.tobytes().decode(errors="replace").split("\0")

    @cached_property
    def snapper(self) -> Snapper:
        """The finder of the nearest road."""
        return Snapper(self.views)

    @cached_property
    def turning(self) -> Turning | None:
        """What prices its turns, if they take time."""
        times = PROFILES[self.travel].turns
        return Turning(times, self.ends, self.pace, self.heading, self.wait) if times and len(self.heading) else None

    @cached_property
    def forward(self) -> Arcs:
        """The arcs out of each node."""
        return Arcs(self.arcs)

    @cached_property
    def backward(self) -> Arcs:
        """The arcs into each node."""
        tails = np.repeat(np.arange(self.size, dtype=np.int32), np.diff(self.arcs.first))
        return Arcs(lane_arcs(self.size, self.arcs.head[:-1], tails, self.arcs.cost[:-1], self.arcs.edge))

    @cached_property
    def pool(self) -> Pool:
        """The scratch arrays of its queries."""
        return searches_for(self.size + ROOM)

    @cached_property
    def bucket_width(self) -> float | None:
        """The width of the buckets that suit its costs."""
        return bucket_width(sample_of(self.arcs.cost), len(self.arcs.edge) / self.size)

    @cached_property
    def least_rate(self) -> float:
        """The least that a metre costs."""
        return float(self.pace.min(initial=1e9, where=self.pace > 0)) if self.weight == "time" else 1.0

    @cached_property
    def globe(self) -> Costs:
        """Where each node lies on a sphere of radius 1."""
        return on_the_globe(*(self.points[self.spot] / UNIT).T)

    @cached_property
    def odometer(self) -> Costs:
        """`along`, but rising through all stretches, so that a place on any of them is one number."""
        lengths = self.lengths + 1
        odometer: Costs = np.repeat(lengths.cumsum() - lengths, np.diff(self.first)) + self.along
        return odometer

    def lines(self) -> tuple[Costs, Numbers, NDArray[np.uint8]]:
        """Return what `Roads.lines` does."""
        return self.points / UNIT, self.first.copy(), self.rank.copy()

    def to_store(self) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
        """Return the facts and arrays from which `restore` makes it again."""
        facts = {field.name: getattr(self, field.name) for field in fields(self)[:3]}
        arrays = {f"roads.{field.name}": getattr(self, field.name) for field in fields(self)[3:-1]}
        return facts, arrays | store_arcs(self.arcs)

    @staticmethod
    def restore(stored: Stored) -> "Network":
        """Open a saved network, checking every number that will be used as an index."""

        def indices(name: str, bound: int, *shape: int | None) -> Numbers:
            return stored.within(name, np.int32, 0, bound - 1, *shape)

        points = stored.within("roads.points", np.int32, -180 * UNIT, 180 * UNIT, None, 2)
        first = stored.firsts("roads.first", np.int32, None, len(points))
        spot, letters = indices("roads.spot", len(points)), stored.array("roads.letters", np.uint8)
        stretches, lanes, size = len(first) - 1, 2 * len(first) - 2, len(spot)
        junctions = size - len(stored.array("roads.copied", np.int32))
        copied, pieces = indices("roads.copied", junctions), stored.array("roads.pieces", np.int32, None, 4)
        travel, weight, arcs = stored.fact("travel", str), stored.fact("weight", str), restore_arcs(stored, size, lanes)
        stored.require(travel in PROFILES and weight in WEIGHTS and len(pieces) and (copied[1:] >= copied[:-1]).all())
        stored.require(((pieces[:, 0] >= 0) & (pieces[:, 0] < pieces[:, 1]) & (pieces[:, 1] < len(points))).all())
        stored.require((np.diff(first) > 1).all())
        stored.require(0 <= arcs.cost.min() <= arcs.cost.max() <= DEAREST_STEP)
        along = stored.within("roads.along", np.float32, 0, 1e30, len(points))
        rank, onto = stored.within("roads.rank", np.uint8, 0, FERRY_RANK, stretches), indices("roads.onto", size, lanes)
        lengths = along[first[1:] - 1]
        return Network(
            travel=travel,
            weight=weight,
            points=points,
            along=along,
            first=first,
            name=indices("roads.name", len(letters) - int(np.count_nonzero(letters)) + 1, stretches),
            rank=rank,
            letters=letters,
            pace=stored.within("roads.pace", np.float64, 0, 1e30, lanes),
            ends=indices("roads.ends", junctions, lanes),
            onto=onto,
            spot=spot,
            copied=copied,
            pieces=pieces,
            boxes=stored.array("roads.boxes", np.int32, 2 * len(pieces), 4),
            arcs=arcs,
            **(_details(stored, stretches) if "roads.way" in stored else _derived_details(arcs, onto, lengths, rank)),
        )


def _details(stored: Stored, stretches: int) -> dict[str, Any]:
    heading = stored.array("roads.heading", np.uint8)
    stored.require(len(heading) in (0, 2 * stretches))
    return {
        "large_parts": min(max(stored.fact("large_parts", int), 0), stretches),
        "way": stored.array("roads.way", np.int64, stretches),
        "kind": stored.within("roads.kind", np.uint8, 0, len(CLASSES) - 1, stretches),
        "traits": stored.array("roads.traits", np.uint16, stretches),
        "parts": stored.within("roads.parts", np.int32, 0, NO_PART, 3, stretches),
        "heading": heading,
        "wait": stored.array("roads.wait", np.uint8, len(heading)),
    }


def _derived_details(arcs: ArcArrays, onto: Numbers, lengths: NDArray[Any], rank: NDArray[np.uint8]) -> dict[str, Any]:
    """The first release saved none of these, and its turns take no time."""
    nodes = np.arange(len(arcs.first) - 1, dtype=np.int32)
    moves = Moves(nodes.repeat(np.diff(arcs.first)), arcs.head[:-1], arcs.edge, nodes)
    parts, large_parts = joined_parts(moves, onto, lengths)
    return {
        "large_parts": large_parts,
        "way": np.zeros(len(rank), np.int64),
        "kind": np.zeros_like(rank),
        "traits": np.where(rank == FERRY_RANK, int(Trait.FERRY), 0).astype(np.uint16),
        "parts": parts,
        "heading": rank[:0],
        "wait": rank[:0],
    }


def lane_arcs(size: int, tails: Numbers, heads: Numbers, costs: Costs, lanes: Numbers) -> ArcArrays:
    """Group arcs by their tails, each with its lane for an edge."""
    arcs = sort_arcs(size, view(tails), view(heads), view(costs), False)
    return arcs._replace(edge=lanes[arcs.edge])
