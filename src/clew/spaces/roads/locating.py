"""Snapping all the points of a query together, so that they go to roads that are joined.

A point goes to the nearest road, counting handicaps. Only if that leaves some points apart are they moved, to the
strongly connected part of the map that serves them best.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from clew.search.arrays import view
from clew.spaces.roads.geodesy import flood
from clew.spaces.roads.network import Network
from clew.spaces.roads.parts import ARRIVING, BOTH, LEAVING, NO_PART
from clew.spaces.roads.places import Place, Point
from clew.spaces.roads.stops import Stops

OFF_AN_ISLAND = 500.0  # metres that a point on its own is moved from a small part to a large one, at most
CANDIDATES = 8  # parts that are tried, where none serves all points


class Snapped(NamedTuple):
    """Where a point goes."""

    place: Place
    gap: float  # metres from the point
    parts: tuple[int, int]  # the ranks of those that it is joined to in its role; perhaps the same, or NO_PART
    detour: float = 0.0  # metres by which it is farther than the nearest road, which is not joined to the others


class Locator:
    """Finds places on the roads of a network that lie `within` some metres of points."""

    def __init__(self, network: Network, within: float) -> None:
        self.network, self.within = network, within

    def nearest(self, point: Point, role: int = BOTH, low: int = 0, high: int = NO_PART) -> Snapped | None:
        """Return the nearest place that is joined to a part whose rank is from `low` to `high`."""
        if (found := self.network.snapper.snap(*point, self.within, role, low, high)) is None:
            return None
        parts, stretch = self.network.views.parts, found[5]
        return Snapped(Place(*found[:4]), found[4], (parts[role, stretch], parts[BOTH, stretch]))

    def alone(self, point: Point, role: int) -> Snapped | None:
        """Return the place of a point that has no other to be joined to. It shuns a small part."""
        nearest, large = self.nearest(point, role), self.network.large_parts
        if nearest is None or min(nearest.parts) < large:
            return nearest
        other = self.nearest(point, role, 0, large - 1)
        return _instead(other, nearest) if other and other.gap <= nearest.gap + OFF_AN_ISLAND else nearest

    def locate(
        self, origins: Sequence[Point], destinations: Sequence[Point], stops: Sequence[Point] = ()
    ) -> dict[Point, Snapped]:
        """Return the place of each point that is near a road. Routes lead from origins by stops to destinations."""
        roles = dict.fromkeys(origins, LEAVING)
        for point in destinations:
            roles[point] = ARRIVING if roles.get(point, ARRIVING) == ARRIVING else BOTH
        roles |= dict.fromkeys(stops, BOTH)
        snap = self.nearest if len(roles) > 1 and (stops or (origins and destinations)) else self.alone
        found = {point: snapped for point, role in roles.items() if (snapped := snap(point, role))}
        if snap == self.alone or not found or _share_a_part(found.values()):
            return found
        if len(origins) == len(destinations) == 1 and len(found) == len(roles):
            chain = (found[point].place for point in (*origins, *stops, *destinations))
            if all(self._leads(tail, head) for tail, head in pairwise(chain)):
                return found
        return found | {point: _instead(to, found[point]) for point, to in self._moves(found, roles).items()}

    def _leads(self, tail: Place, head: Place) -> bool:
        """Say whether any route leads from one place to another."""
        stops = Stops(self.network)
        start, goal, size = stops.number(tail), stops.number(head), self.network.size
        steps, arcs = stops.steps, self.network.arcs
        after, before = (
            np.append(steps.head[steps.tail == start], start),
            np.append(steps.tail[steps.head == goal], goal),
        )
        if goal in after:
            return True
        # Of two places that no one part joins, a goal is likelier to be hemmed in unless it lies in the largest part.
        if head.stretch >= 0 and self.network.views.parts[ARRIVING, head.stretch] > 0:
            arcs, after, before = self.network.backward.arrays, before, after
        reached = flood(view(arcs.first), view(arcs.head), view(after[after < size].astype(np.int32)))
        return bool((reached[before[before < size]] >= 0).any())

    def _moves(self, found: dict[Point, Snapped], roles: dict[Point, int]) -> dict[Point, Snapped]:
        """Return the moves to the part that serves all points, a large one if possible; or else that serves most."""

        def moves_to(part: int) -> Iterator[tuple[Point, Snapped | None]]:
            apart = (point for point, snapped in found.items() if part not in snapped.parts)
            return ((point, self.nearest(point, roles[point], part, part)) for point in apart)

        def for_all(part: int) -> dict[Point, Snapped] | None:
            moves = {}
            for point, snapped in moves_to(part):
                if snapped is None:
                    return None
                moves[point] = snapped
            return moves

        first, large = next(iter(found)), self.network.large_parts
        for low, high in (0, large - 1), (large, NO_PART - 1):
            options = [moves for part in self._parts_near(first, roles[first], low, high) if (moves := for_all(part))]
            if options:
                return min(options, key=lambda moves: sum(to.gap - found[point].gap for point, to in moves.items()))
        # The points fall into groups. Those on a large part are of use to each other there, and stay.
        counts = Counter(min(snapped.parts) for snapped in found.values())
        parts = [part for part, _ in counts.most_common(CANDIDATES) if part < large]
        strays = (point for point, snapped in found.items() if min(snapped.parts) >= large)
        moves = {}
        for point in strays:
            near = (self.nearest(point, roles[point], part, part) for part in parts or [0])
            if snapped := next(filter(None, near), None):
                moves[point] = snapped
        return moves

    def _parts_near(self, point: Point, role: int, low: int, high: int) -> Iterator[int]:
        """Yield the ranks, from `low` to `high`, of the parts that a point could be joined to."""
        ranges = [(low, high)]
        while ranges:
            low, high = ranges.pop()
            if low <= high and (snapped := self.nearest(point, role, low, high)):
                part = next(part for part in snapped.parts if low <= part <= high)
                ranges += (low, part - 1), (part + 1, high)
                yield part


def _instead(other: Snapped, nearest: Snapped) -> Snapped:
    return other._replace(detour=other.gap - nearest.gap)


def _share_a_part(found: Iterable[Snapped]) -> bool:
    one, *others = found
    return any(part != NO_PART and all(part in other.parts for other in others) for part in one.parts)
