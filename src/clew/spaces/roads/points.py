"""The points that a user gave to one query: where each stands, and what there is to say about that."""

from collections.abc import Collection, Iterator
from typing import Any

import cython

from clew.errors import BadInput
from clew.messages import count, metres
from clew.spaces.roads.geodesy import metres_between
from clew.spaces.roads.locating import Locator
from clew.spaces.roads.network import UNIT
from clew.spaces.roads.parts import ARRIVING, LEAVING, NO_PART
from clew.spaces.roads.places import Point, format_point, off_the_map
from clew.spaces.roads.snapping import Place

if not cython.compiled:
    from clew.spaces.roads.places import as_point, checked_point, on_earth

FAR = 100  # metres from its road at which a point gets a note
DETOUR = 20  # as does one that passed over a road so much nearer
MOST_NOTES = 5


def _among(nodes: Any) -> list[Point]:
    """Return the points among one node or many. Whatever else there is gets its message when it is placed."""
    if nodes is None:
        return []
    point = as_point(nodes)
    points = [point] if point or not isinstance(nodes, Collection) else [as_point(node) for node in nodes]
    return [point for point in points if point and on_earth(point)]


class Points:
    """Snaps the points of a query together. Each of the three roles takes one point, a collection or None."""

    def __init__(self, locator: Locator, origins: Any = None, destinations: Any = None, stops: Any = None) -> None:
        self.locator, self.groups = locator, (_among(origins), _among(destinations), _among(stops))
        self.snapped = self.locator.locate(self.groups[0], self.groups[1], self.groups[2])
        self.notes: tuple[str, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return Points, (self.locator,), (self.snapped, self.notes)

    def __setstate__(self, state: tuple[dict[Point, Place], tuple[str, ...]]) -> None:
        self.snapped, self.notes = state

    def leave_out(self) -> list[str]:
        """Let the points that are off the map stand where nothing leads, unless too many are. Return warnings."""
        points = {point: None for group in self.groups for point in group}
        off = [point for point in points if point not in self.snapped]
        if 2 * len(off) > len(points) or any(group and self.snapped.keys().isdisjoint(group) for group in self.groups):
            return []
        self.snapped |= {point: Place(point) for point in off}
        effect = f"{count(len(off), 'point')} of the matrix {'has' if len(off) == 1 else 'have'} no costs"
        return [f"{self._complaint(point, 'point')}; {effect}" for point in off[:MOST_NOTES]]

    def _complaint(self, point: Point, role: str) -> str:
        return off_the_map(self.locator.network, point, role, self.locator.within)

    def place(self, node: Any, role: str, expected: bool = True) -> Place:
        """Return the place of a point, or raise BadInput. One that was not `expected` goes to the nearest road."""
        point = checked_point(node, role)
        place = self.snapped.get(point) if expected else None
        if place is None and on_earth(point):
            place = self.locator.nearest(point)
        if place is None:
            raise BadInput(self._complaint(point, role))
        if (place.gap > FAR or place.detour > DETOUR) and role != "node" and len(self.notes) < MOST_NOTES:
            road = "road that is joined to the rest" if place.detour > DETOUR else "usable road"
            moved = f"{role} {format_point(point)} was moved {metres(place.gap)}, to the nearest {road}"
            self.notes = tuple(dict.fromkeys([*self.notes, moved]))
        return place

    def lone_place(self, node: Any) -> Place:
        """Return the place of a point from which, or to which, a route could lead."""
        point = checked_point(node, "point")
        if options := [
            *filter(None, (self.locator.alone(point, role) for role in (LEAVING, ARRIVING) if on_earth(point)))
        ]:
            return min(options, key=lambda place: place.gap)
        raise BadInput(self._complaint(point, "point"))

    def places_for(self, node: Any, backward: bool) -> Iterator[Place]:
        """Yield the nearest place to a further point, and then the nearest that is joined to one of these."""
        yield self.place(node, "node")
        point, role = checked_point(node, "node"), LEAVING if backward else ARRIVING
        parts = {part for source in self.snapped.values() for part in (source.joined, source.part)} - {NO_PART}
        if joined := [found for part in parts if (found := self.locator.nearest(point, role, part, part))]:
            yield min(joined, key=lambda found: found.gap)

    def including(self, node: Any, place: Place) -> "Points":
        """Return these points and one more, which stands at a given place."""
        other, point = Points(self.locator), checked_point(node, "point")
        gap = metres_between(*(degrees * UNIT for degrees in (*point, *place.point)))
        other.snapped, other.notes = self.snapped | {point: place.at(gap, 0)}, self.notes
        return other
