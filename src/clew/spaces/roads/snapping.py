"""Finding the nearest place on a road."""

from math import inf
from typing import Any

import cython
import numpy as np

from clew.spaces.roads.parts import NO_PART
from clew.spaces.roads.profiles import Trait
from clew.spaces.roads.views import Views

if not cython.compiled:
    from math import cos, floor, sqrt

    from clew.spaces.roads.geodesy import metres_between
    from clew.spaces.roads.views import lower_bound

_LAP = 360e7  # once round the Earth, in the units of a point
_METRES = 0.0111195  # in one such unit, along a meridian
_ON_THE_ROAD, _AT_THE_JUNCTION = 0.05, 0.02  # metres; OpenStreetMap's coordinates are exact to about 0.01
_RADIANS = 2 * np.pi / _LAP
_CLOSED, _NEVER = int(Trait.CLOSED), inf


class Place:
    """A place on a road or, with neither a junction nor a stretch, off the map; and how a point came to stand there."""

    def __init__(
        self,
        point: tuple[float, float],
        junction: int = -1,  # unless it lies between two of them
        stretch: int = -1,
        offset: float = 0.0,  # metres along the stretch
        gap: float = 0.0,  # metres from the point that was given
        joined: int = NO_PART,  # the rank of the largest part that it is joined to in its role
        part: int = NO_PART,  # and of the one that it lies in
        detour: float = 0.0,  # metres by which it is farther than the nearest road, which is not joined to the others
    ) -> None:
        self.point, self.junction, self.stretch, self.offset = point, junction, stretch, offset
        self.gap, self.joined, self.part, self.detour = gap, joined, part, detour

    def at(self, gap: float, detour: float) -> "Place":
        """Return the same place for a point that came to it in another way."""
        return Place(self.point, self.junction, self.stretch, self.offset, gap, self.joined, self.part, detour)

    def is_joined_to(self, part: int) -> bool:
        """Say whether the part with this rank is one of its own two."""
        return self.joined == part or self.part == part

    def __reduce__(self) -> tuple[Any, ...]:
        where = self.point, self.junction, self.stretch, self.offset
        return Place, (*where, self.gap, self.joined, self.part, self.detour)


class Snapper:
    """Finds the nearest place on a road by descending a tree of boxes, nearer child first.

    A piece is a first point, a last, and two handicaps in metres: one for a point beside it, one for a point on it.
    Distances are measured on a plane that touches the Earth at the point asked for. It holds the GIL while it works.
    """

    def __init__(self, views: Views) -> None:
        self.map = views

    def snap(self, latitude: float, longitude: float, within: float, role: int, low: int, high: int) -> Place | None:
        """Return the nearest place, or None if none is `within` metres.

        Only those stretches count that are joined, for a role, to a part whose rank is from `low` to `high`.
        """
        self.north, self.east = latitude * 1e7, _wrapped(longitude * 1e7)
        self.narrowing, self.least, self.point, self.share = cos(self.north * _RADIANS), _NEVER, -1, 0.0
        self.within, self.role, self.low, self.high = within, role, low, high
        self._narrow(within)
        self._descend(1)
        if self.point < 0:
            return None
        views, at, junction = self.map, self.point, -1
        stretch = lower_bound(views.first, at + 1) - 1
        joined, part = views.parts[self.role, stretch], views.parts[2, stretch]
        offset, length = views.along[at], views.length(stretch)
        offset += self.share * (views.along[at + 1] - offset)
        north, east = views.points[at, 0], views.points[at, 1]
        north += self.share * (views.points[at + 1, 0] - north)
        east = _wrapped(east + self.share * _wrapped(views.points[at + 1, 1] - east))
        if min(offset, length - offset) < _AT_THE_JUNCTION:
            junction = views.ends[2 * stretch + (2 * offset > length)]
            at, stretch, offset = views.spot[junction], -1, 0.0
            north, east = views.points[at, 0], views.points[at, 1]
        point, gap = (
            (floor(north + 0.5) / 1e7, floor(east + 0.5) / 1e7),
            metres_between(self.north, self.east, north, east),
        )
        return Place(point, junction, stretch, offset, gap, joined, part)

    def _narrow(self, metres: float) -> None:
        self.reach = (metres / _METRES) * (metres / _METRES)

    def _descend(self, node: int) -> None:
        if node >= len(self.map.pieces):
            self._try_piece(node - len(self.map.pieces))
            return
        near, far = 2 * node, 2 * node + 1
        to_near, to_far = self._to_box(near), self._to_box(far)
        if to_far < to_near:
            near, far, to_near, to_far = far, near, to_far, to_near
        if to_near <= self.reach:
            self._descend(near)
        if to_far <= self.reach:
            self._descend(far)

    def _to_box(self, node: int) -> float:
        """Return the square of the distance to a box, in the units of a point, as `reach` is."""
        up = max(self.map.boxes[node, 0] - self.north, self.north - self.map.boxes[node, 2], 0.0)
        before, past = self.map.boxes[node, 1] - self.east, self.east - self.map.boxes[node, 3]
        across = max(min(max(before, past), _LAP + min(before, past)), 0.0) * self.narrowing
        return up * up + across * across

    def _try_piece(self, piece: int) -> None:
        least, nearest, its_share = self.least, -1, 0.0
        for point in range(self.map.pieces[piece, 0], self.map.pieces[piece, 1]):
            north, east = self.map.points[point, 0], self.map.points[point, 1]
            y, x = north - self.north, self.narrowing * _wrapped(east - self.east)
            up = self.map.points[point + 1, 0] - north
            across = self.narrowing * _wrapped(self.map.points[point + 1, 1] - east)
            share = min(max(-(y * up + x * across) / max(up * up + across * across, 1e-30), 0.0), 1.0)
            y, x = y + share * up, x + share * across
            gap = _METRES * sqrt(y * y + x * x)
            counted = gap + self.map.pieces[piece, 3 if gap < _ON_THE_ROAD else 2]
            if counted < least and gap <= self.within:
                least, nearest, its_share = counted, point, share
        if nearest >= 0 and self._counts(lower_bound(self.map.first, nearest + 1) - 1):
            self.least, self.point, self.share = least, nearest, its_share
            self._narrow(min(least, self.within))

    def _counts(self, stretch: int) -> bool:
        joined, part = self.map.parts[self.role, stretch], self.map.parts[2, stretch]  # the row BOTH
        wanted = self.low <= joined <= self.high or self.low <= part <= self.high
        return bool(wanted and not self.map.traits[stretch] & _CLOSED)


def _wrapped(east: float) -> float:
    """Take the short way round."""
    return east - _LAP if east > _LAP / 2 else east + _LAP if east < -_LAP / 2 else east
