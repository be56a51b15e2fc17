"""The points within a radius of others, by a spatial hash of cubes that wide. SciPy's trees take longer to import."""

from typing import Any

import cython
import numpy as np

from clew.search.arrays import Ints, Reals, grown, view, zeros

if not cython.compiled:
    from math import floor, sqrt

    SIDE = 1 << 20  # cubes

NARROWEST = 16  # metres, so that the Earth is less than a side across


class Pairs:
    """A growing list of walks: from which spot, to which, and how many metres."""

    def __init__(self) -> None:
        self.tail: Ints = zeros(128)
        self.head: Ints = zeros(128)
        self.metres: Reals = zeros(128, float)
        self.size = 0

    def add(self, tail: int, head: int, metres: float) -> int:
        """Append one."""
        if self.size == len(self.tail):
            with cython.gil:
                room = 2 * self.size
                self.tail, self.head = grown(self.tail, room), grown(self.head, room)
                self.metres = grown(self.metres, room)
        self.tail[self.size], self.head[self.size], self.metres[self.size] = tail, head, metres
        self.size += 1
        return 0

    def columns(self) -> tuple[Any, Any, Any]:
        """Return them as three arrays."""
        size = self.size
        return np.asarray(self.tail)[:size], np.asarray(self.head)[:size], np.asarray(self.metres)[:size]


class Cubes:
    """The `chosen` of some points in three dimensions, in order of their cubes."""

    def __init__(self, points: Any, chosen: Any, radius: float) -> None:
        self.radius, self.width = radius, max(radius, NARROWEST)
        x, y, z = np.floor(points[chosen] / self.width).astype(np.int64).T
        cubes = (x * SIDE + y) * SIDE + z
        order = np.argsort(cubes, kind="stable")
        self.cube: Ints = view(cubes[order])
        self.spot: Ints = view(chosen[order].astype(np.int32))
        self.points: Any = points[chosen[order]]

    def pair(self, points: Any, chosen: Any, pairs: Pairs, most: int) -> None:
        """Add a walk from each chosen point to each of these within the radius. Stop once there are over `most`."""
        with cython.nogil:
            for point in range(len(points)):
                x, y, z = points[point, 0], points[point, 1], points[point, 2]
                if chosen[point] and x == x and pairs.size <= most:
                    middle = (self._cube(x) * SIDE + self._cube(y)) * SIDE + self._cube(z)
                    for row in range(9):
                        self._pair_row(point, x, y, z, middle + ((row // 3 - 1) * SIDE + row % 3 - 1) * SIDE, pairs)

    def _cube(self, metres: float) -> int:
        return cython.cast(cython.longlong, floor(metres / self.width))  # type: ignore[no-any-return]

    def _pair_row(self, point: int, x: float, y: float, z: float, middle: int, pairs: Pairs) -> int:
        place, end = 0, len(self.cube)
        while place < end:
            half = (place + end) // 2
            place, end = (half + 1, end) if self.cube[half] < middle - 1 else (place, half)
        while place < len(self.cube) and self.cube[place] <= middle + 1:
            a, b, c = x - self.points[place, 0], y - self.points[place, 1], z - self.points[place, 2]
            if (metres := sqrt(a * a + b * b + c * c)) <= self.radius:
                pairs.add(point, self.spot[place], metres)
            place += 1
        return 0
