"""Snapping all the points of a query together, so that they go to roads that are joined.

A point goes to the nearest road, counting handicaps. Only if that leaves some points apart are they moved, to the
strongly connected part of the map that serves them best.
"""

from collections import Counter
from itertools import pairwise
from math import inf
from typing import Any

import numpy as np

from clew.search.arrays import view
from clew.spaces.roads.geodesy import flood
from clew.spaces.roads.network import Network
from clew.spaces.roads.parts import ARRIVING, BOTH, LEAVING, NO_PART
from clew.spaces.roads.places import Point
from clew.spaces.roads.snapping import Place
from clew.spaces.roads.stops import Stops

OFF_AN_ISLAND = 500.0  # metres that a point on its own is moved from a small part to a large one, at most
CANDIDATES = 8  # parts that are tried, where none serves all points


class Locator:
    """Finds places on the roads of a network that lie `within` some metres of points."""

    def __init__(self, network: Network, within: float) -> None:
        self.network, self.within, self.snapper = network, within, network.snapper

    def __reduce__(self) -> tuple[Any, ...]:
        return Locator, (self.network, self.within)

    def nearest(self, point: Point, role: int = BOTH, low: int = 0, high: int = NO_PART) -> Place | None:
        """Return the nearest place that is joined to a part whose rank is from `low` to `high`."""
        return self.snapper.snap(point[0], point[1], self.within, role, low, high)

    def alone(self, point: Point, role: int) -> Place | None:
        """Return the place of a point that has no other to be joined to. It shuns a small part."""
        nearest, large = self.nearest(point, role), self.network.large_parts
        if nearest is None or _largest_part(nearest) < large:
            return nearest
        other = self.nearest(point, role, 0, large - 1)
        return _instead(other, nearest) if other and other.gap <= nearest.gap + OFF_AN_ISLAND else nearest

    def locate(self, origins: list[Point], destinations: list[Point], stops: list[Point]) -> dict[Point, Place]:
        """Return the place of each point that is near a road. Routes lead from origins by stops to destinations."""
        roles, found = {}, {}
        for point in origins:
            roles[point] = LEAVING
        for point in destinations:
            roles[point] = ARRIVING if roles.get(point, ARRIVING) == ARRIVING else BOTH
        for point in stops:
            roles[point] = BOTH
        together = len(roles) > 1 and bool(stops or (origins and destinations))
        for point, role in roles.items():
            place = self.nearest(point, role) if together else self.alone(point, role)
            if place is not None:
                found[point] = place
        if not together or not found or _share_a_part(list(found.values())):
            return found
        is_route = len(origins) == len(destinations) == 1 and len(found) == len(roles)
        return self._joined(found, roles, origins + stops + destinations if is_route else [])

    def _joined(self, found: dict[Point, Place], roles: dict[Point, int], chain: list[Point]) -> dict[Point, Place]:
        """Move points until they are joined, unless a route already leads along the `chain` of them."""
        if chain and all(self._leads(found[tail], found[head]) for tail, head in pairwise(chain)):
            return found
        return found | {point: _instead(to, found[point]) for point, to in self._moves(found, roles).items()}

    def _leads(self, tail: Place, head: Place) -> bool:
        """Say whether any route leads from one place to another."""
        stops = Stops(self.network)
        start, goal, size = stops.number(tail), stops.number(head), self.network.size
        steps, arcs = stops.steps(), self.network.arcs
        after, before = (
            np.append(steps.head[steps.tail == start], np.int32(start)),
            np.append(steps.tail[steps.head == goal], np.int32(goal)),
        )
        if goal in after:
            return True
        # Of two places that no one part joins, a goal is likelier to be hemmed in unless it lies in the largest part.
        if head.joined > 0:
            arcs, after, before = self.network.backward.arrays, before, after
        reached = flood(view(arcs.first), view(arcs.head), view(after[after < size].astype(np.int32)))
        return bool((reached[before[before < size]] >= 0).any())

    def _moves(self, found: dict[Point, Place], roles: dict[Point, int]) -> dict[Point, Place]:
        """Return the moves to the part that serves all points, a large one if possible; or else that serves most."""
        counts, large = Counter(map(_largest_part, found.values())), self.network.large_parts
        for low, high in (0, large - 1), (large, NO_PART - 1):
            if moves := self._least_moves(found, roles, counts.most_common(1)[0][0], low, high):
                return moves
        # The points fall into groups. Those on a large part are of use to each other there, and stay.
        parts = [part for part, _ in counts.most_common(CANDIDATES) if part < large]
        strays = (point for point, place in found.items() if _largest_part(place) >= large)
        moves = {}
        for point in strays:
            near = (self.nearest(point, roles[point], part, part) for part in parts or [0])
            if place := next(filter(None, near), None):
                moves[point] = place
        return moves

    def _least_moves(
        self, found: dict[Point, Place], roles: dict[Point, int], likely: int, low: int, high: int
    ) -> dict[Point, Place] | None:
        """Of the parts with ranks from `low` to `high` that serve all points, take the one that moves them least.

        It is a branch and bound. The `likely` part comes first, and then those near the first point.
        """
        best, least = self._moves_to(likely, found, roles, inf) if low <= likely <= high else (None, inf)
        first, ranges = next(iter(found)), [(low, high)]
        while ranges:
            low, high = ranges.pop()
            if low <= high and (place := self._near(first, roles[first], low, high, found[first].gap + least)):
                part = place.joined if low <= place.joined <= high else place.part
                ranges += (low, part - 1), (part + 1, high)
                moves, metres = self._moves_to(part, found, roles, least) if part != likely else (None, inf)
                if metres < least:
                    best, least = moves, metres
        return best

    def _moves_to(
        self, part: int, found: dict[Point, Place], roles: dict[Point, int], most: float
    ) -> tuple[dict[Point, Place] | None, float]:
        """Return the moves that join all points to a part, and their metres, unless those are more than `most`."""
        moves, metres = {}, 0.0
        for point, place in found.items():
            if not place.is_joined_to(part):
                if (to := self._near(point, roles[point], part, part, place.gap + most - metres)) is None:
                    return None, inf
                moves[point], metres = to, metres + max(to.gap - place.gap, 0.0)
        return moves, metres

    def _near(self, point: Point, role: int, low: int, high: int, within: float) -> Place | None:
        """Return the `nearest` place, but look no further if there is none `within` some metres."""
        if within < self.within and self.snapper.snap(point[0], point[1], within + 1, role, low, high) is None:
            return None
        return self.nearest(point, role, low, high)


def _largest_part(place: Place) -> int:
    return min(place.joined, place.part)


def _instead(other: Place, nearest: Place) -> Place:
    return other.at(other.gap, other.gap - nearest.gap)


def _share_a_part(places: list[Place]) -> bool:
    one = places[0]
    by_role, by_own = one.joined != NO_PART, one.part != NO_PART
    for other in places:
        by_role, by_own = by_role and other.is_joined_to(one.joined), by_own and other.is_joined_to(one.part)
    return by_role or by_own
