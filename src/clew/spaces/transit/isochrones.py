"""Travel times to the middle of each cell of a grid. An isochrone is a contour of them, so it keeps every rule."""

from collections.abc import Callable
from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.search.arrays import Costs
from clew.spaces.roads.area import Surface, short_way
from clew.spaces.transit.ends import Ends
from clew.spaces.transit.places import Places
from clew.spaces.transit.streets import POINT_GAP, Spots

CELLS, MOST_CELLS = 260, 2000  # along the longer side
FINEST, COARSEST = 20, 200  # metres; a cell is coarser only to keep to the most cells
BESIDE = 150  # metres from a street, past which the ground of a map is taken for water or private land
BLOCK = 100_000  # square metres; less of such ground is the inside of a block
BATCH = 20_000  # cells


class TimeSurface(Surface):
    """`soonest` is a lower bound for each stop, and `times_to` gives the seconds to any places."""

    def __init__(
        self, places: Places, start: Spots, soonest: Costs, limit: int, times_to: Callable[[Ends], Costs]
    ) -> None:
        ground, rules = places.ground, places.ground.rules
        if not len(sources := start.rows[~np.isnan(start.rows[:, 0]), :2]):
            raise BadInput("an area needs an origin with a position, at which some trip calls; give it as a point")
        super().__init__(sources, limit, is_time=True)
        stops = np.flatnonzero(np.isfinite(soonest + ground.spots.rows[:, 0]))
        centres = self.metres(np.vstack([sources, ground.spots.rows[stops, :2]]))
        egress = np.minimum((limit - soonest[stops]) * rules.walk_speed, rules.max_access)
        direct = min(limit * rules.walk_speed, max(rules.max_direct, rules.max_access))
        radii = np.append(np.full(len(sources), direct), egress)[:, None]
        boxes = np.stack([centres - radii, centres + radii], axis=1)
        beyond = np.append(np.full(len(sources), not start.on_map.all()), ~ground.spots.on_map[stops])
        extent = float(np.ptp(boxes.reshape(-1, 2), axis=0).max())
        self.cell = max(min(max(extent / CELLS, FINEST), COARSEST), extent / MOST_CELLS)
        self.corner = np.floor(boxes.min(axis=(0, 1)) / self.cell).astype(int) - 4
        cells = np.floor(boxes / self.cell).astype(int) - self.corner + [[0], [1]]
        self.seconds = np.full(cells.max(axis=(0, 1)) + 4, np.inf, np.float32)
        self._fill(places, cells, beyond, times_to)
        self.dearest = float(self.seconds.max(initial=0, where=self.seconds < np.inf))

    def _fill(self, places: Places, boxes: Any, beyond: Any, times_to: Callable[[Ends], Costs]) -> None:
        """Time the cells in some boxes. One far from any street counts only `beyond` the map, or inside a block."""
        from scipy import ndimage

        wanted, streets = np.zeros((2, *self.seconds.shape), bool), places.ground.streets
        for ((south, west), (north, east)), is_beyond in zip(boxes.tolist(), beyond.tolist(), strict=True):
            wanted[: 1 + is_beyond, south:north, west:east] = True
        untimed = np.ones(self.seconds.shape, bool)

        def time(marked: Any, within: float) -> None:
            for cells in np.array_split(np.argwhere(marked), marked.sum() // BATCH + 1) if marked.any() else ():
                degrees = self.degrees(np.add(cells, 0.5))
                degrees = np.column_stack([degrees[:, 0].clip(-90, 90), short_way(degrees[:, 1])])
                spots = streets.snapped(degrees, within)
                kept = np.flatnonzero(spots.on_map | wanted[1][tuple(cells.T)])
                owner, platform = np.arange(len(kept)), np.full(len(kept), -1)
                ends = Ends(places, len(kept), owner, platform, Spots(streets, spots.rows[kept]))
                self.seconds[tuple(cells[kept].T)], untimed[tuple(cells[kept].T)] = times_to(ends), False

        time(wanted[0], max(BESIDE, self.cell))
        hole, _ = ndimage.label(untimed)
        time(untimed & wanted[0] & (np.bincount(hole.ravel()) * self.cell**2 < BLOCK)[hole], POINT_GAP)

    def usual_limits(self) -> list[float]:
        """A few stops with one bus a day get a band to themselves, so that the rest is not all in the first."""
        limits, reached = super().usual_limits(), self.seconds[self.seconds < np.inf]
        if len(reached) and 3 * (most := float(np.percentile(reached, 95))) < limits[-1]:
            return sorted({*self.round_limits(most), limits[-1]})
        return limits

    def marked(self, limit: float) -> Any:
        return self.seconds <= limit
