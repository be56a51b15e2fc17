"""Isochrones: the ground that can be reached, as polygons.

A union of buffered roads takes minutes on a large town. So what is reached is marked on a grid of a few hundred cells a
side, the marks are blurred, and the outline is a contour of that. Each step keeps a smaller area within a larger.
"""

from collections.abc import Iterable
from datetime import timedelta
from itertools import chain, count
from numbers import Real
from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.messages import quote
from clew.model.query import Query
from clew.search.arrays import Costs, Numbers, runs
from clew.spaces.graphs.positions import EARTH
from clew.spaces.roads.network import UNIT
from clew.spaces.roads.stops import NO_LANE, Stops

CELLS, FINEST = 400, 20.0  # along the longer side; and the least side of one in metres
BLOCK = 400  # cells; a hole with fewer is the inside of a block, and is filled
DEGREE = EARTH * np.pi / 180  # in metres
BLUR = 1.1  # cells
LEVEL = 0.42  # of the blurred marks, at the outline; a little under a half, so that a narrow strip stays whole
MOST_BANDS = 6
ROUND_SECONDS = 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400


class Surface:
    """Costs over a grid of square cells, north and east of the first of some `sources`, up to a `limit`."""

    cell: float  # in metres
    corner: Any  # the row and column of the first cell, counted from that source
    dearest: float

    def __init__(self, sources: Costs, limit: float, is_time: bool) -> None:
        self.sources, self.limit, self.is_time = sources, limit, is_time
        self.scale = DEGREE * np.array([1, max(np.cos(np.radians(sources[0, 0])), 1e-6)])

    def metres(self, degrees: Costs) -> Costs:
        """Return how far north and east some latitudes and longitudes lie."""
        return np.asarray(short_way(degrees - self.sources[0]) * self.scale)

    def degrees(self, cells: Costs) -> Costs:
        """Return the latitudes and longitudes of some rows and columns."""
        return np.asarray((cells + self.corner) * self.cell / self.scale + self.sources[0])

    def marked(self, limit: float) -> Any:
        """Mark the cells that are within a limit. Those at the edges of the grid never are."""
        raise NotImplementedError

    def area(self, limit: float | None = None) -> Any:
        """Return the ground that costs at most so much, in longitude and latitude."""
        from scipy import ndimage

        try:
            import contourpy
            import shapely
        except ImportError:
            raise BadInput("an area needs Shapely and ContourPy: pip install both, or clew's extra 'roads'") from None
        blurred = ndimage.gaussian_filter(self.marked(self.limit if limit is None else limit).astype(np.float32), BLUR)
        contours: Any = contourpy.contour_generator(z=blurred, fill_type="OuterOffset").filled(LEVEL, 2)
        outlines = (np.split(points, first[1:-1]) for points, first in zip(*contours, strict=True))
        polygons = [shapely.Polygon(outer, holes) for outer, *holes in outlines]
        smooth = (polygons[0] if len(polygons) == 1 else shapely.MultiPolygon(polygons)).simplify(0.04)
        return shapely.orient_polygons(shapely.transform(smooth, lambda xy: self.degrees(xy[:, ::-1] + 0.5)[:, ::-1]))

    def bands(self, limits: Iterable[Any] | None = None) -> dict[float, Any]:
        """Return the area within each of some limits, in rising order. By default they are a few round numbers."""
        if limits is None:
            return {limit: self.area(limit) for limit in self.usual_limits()}
        given = list(limits) if isinstance(limits, Iterable) else [limits]
        costs: list[Any] = [
            cost.total_seconds() if isinstance(cost, timedelta) and self.is_time else cost for cost in given
        ]
        for cost in costs:
            if not (isinstance(cost, Real) and 0 <= float(cost) <= self.limit):
                raise BadInput(f"a band takes a cost from 0 to the limit of {self.limit:,g}, not {quote(cost)}")
        return {cost: self.area(cost) for cost in sorted(costs)}

    def usual_limits(self) -> list[float]:
        """Return the limits of the bands, where none are given."""
        return self.round_limits(min(self.limit, self.dearest))

    def round_limits(self, top: float) -> list[float]:
        """Return a few multiples of a round number, as far as some cost."""
        decimal = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in chain(ROUND_SECONDS * self.is_time, decimal) if step * MOST_BANDS >= top)
        return [min(step * band, self.limit) for band in range(1, max(int(-(-top // step)), 1) + 1)]


class Reached(Surface):
    """Places at short intervals along the roads that a search reached, with their costs.

    The `numbers` of the reached nodes are in rising order.
    """

    def __init__(self, query: Query, stops: Stops, numbers: Numbers, costs: Costs, backward: bool) -> None:
        network, sources = stops.network, query.codec.array_of(np.array(query.starts, np.int32))
        steps = stops.steps_from(query.passable(numbers), backward)
        steps = steps.only(steps.edge != NO_LANE)
        stretch, spent, limit = steps.edge // 2, costs[numbers.searchsorted(steps.tail)], query.limit
        length = network.along[network.first[stretch + 1] - 1].astype(float)
        offsets = np.array([0, *(place.offset for place in stops.places)])
        against = steps.edge % 2 != backward
        begin, end = (
            np.where(node < network.size, length * at_far_end, offsets[np.maximum(node - network.size + 1, 0)])
            for node, at_far_end in ((steps.tail, against), (steps.head, ~against))
        )
        share = np.divide(limit - spent, steps.cost, out=np.ones(len(spent)), where=steps.cost > 0).clip(0, 1)
        super().__init__(sources, query.stated_limit, network.weight == "time")
        self.network, self.spent, self.cost = network, spent, share * steps.cost
        self.begin, self.run = network.odometer[network.first[stretch]] + begin, share * (end - begin)
        self.cell = max(np.ptp(self._sample(1000)[0], axis=0).max() / CELLS, FINEST)
        places, self.costs = self._sample(self.cell)
        self.cells = np.floor(places / self.cell).astype(np.intp)
        self.corner, self.dearest = self.cells.min(axis=0) - 6, float(self.costs.max())

    def _sample(self, interval: float) -> tuple[Costs, Costs]:
        """Return places in metres north and east of the origin, and their costs."""
        odometer, points = self.network.odometer, self.network.points
        counts = (np.abs(self.run) / interval).astype(np.intp) + 2
        share = runs(np.zeros_like(counts), counts) / (counts - 1).repeat(counts)
        reading = self.begin.repeat(counts) + share * self.run.repeat(counts)
        at = (odometer.searchsorted(reading + 1e-4, "right") - 1).clip(0, len(odometer) - 2)
        past = (reading - odometer[at]).round(3) / np.maximum(odometer[at + 1] - odometer[at], 1e-3)
        degrees = points[at] / UNIT
        degrees += past[:, None].clip(0, 1) * short_way(points[at + 1] / UNIT - degrees)
        costs = self.spent.repeat(counts) + share * self.cost.repeat(counts)
        return self.metres(np.vstack([self.sources, degrees])), np.append(np.zeros(len(self.sources)), costs)

    def marked(self, limit: float) -> Any:
        """Mark the cells beside the roads, and the blocks that those enclose."""
        from scipy import ndimage

        marked = np.zeros(np.ptp(self.cells, axis=0) + 13, bool)
        marked[tuple((self.cells[self.costs <= limit + 1e-9 * limit] - self.corner).T)] = True
        square = np.ones((3, 3), bool)
        marked = ndimage.binary_erosion(ndimage.binary_dilation(marked, square, 3), square, 2)
        hole, _ = ndimage.label(~marked)
        return marked | (np.bincount(hole.ravel()) < BLOCK)[hole] & (hole != hole[0, 0])


def short_way(degrees: Costs) -> Costs:
    """Bring differences of latitude or longitude between -180 and 180."""
    return (degrees + 180) % 360 - 180
