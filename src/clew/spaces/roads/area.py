"""The ground that can be reached, as a polygon.

A union of buffered roads takes minutes on a large town. So the roads are marked on a grid of a few hundred cells a
side, and the outline of the marked cells is smoothed.
"""

from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.model.query import Query
from clew.search.arrays import Costs, Numbers, runs
from clew.spaces.graphs.positions import EARTH
from clew.spaces.roads.network import UNIT
from clew.spaces.roads.stops import NO_LANE, Stops

CELLS, FINEST = 400, 20.0  # along the longer side; and the least side of one in metres
BLOCK = 400  # cells; a hole with fewer is the inside of a block, and is filled
DEGREE = EARTH * np.pi / 180  # in metres


class Reached:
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
        self.network, self.spent, self.cost, self.sources = network, spent, share * steps.cost, sources
        self.begin, self.run = network.odometer[network.first[stretch]] + begin, share * (end - begin)
        self.origin = sources[0]
        self.scale = DEGREE * np.array([1, max(np.cos(np.radians(self.origin[0])), 1e-6)])
        self.cell = max(np.ptp(self._sample(1000)[0], axis=0).max() / CELLS, FINEST)
        self.places, self.costs = self._sample(self.cell)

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
        places = short_way(np.vstack([self.sources, degrees]) - self.origin) * self.scale
        return places, np.append(np.zeros(len(self.sources)), costs)

    def area(self, limit: float = np.inf) -> Any:
        """Return the ground beside the places that cost at most so much, in longitude and latitude."""
        from scipy import ndimage

        try:
            import shapely
        except ImportError:
            raise BadInput("an area needs Shapely: pip install shapely, or clew's extra 'roads'") from None
        cells = np.floor(self.places[self.costs <= limit] / self.cell).astype(np.intp)
        corner = cells.min(axis=0) - 5
        marked = np.zeros(np.ptp(cells, axis=0) + 11, bool)
        marked[tuple((cells - corner).T)] = True
        square = np.ones((3, 3), bool)
        marked = ndimage.binary_erosion(ndimage.binary_dilation(marked, square, 3), square, 2)
        hole, _ = ndimage.label(~marked)
        marked |= (np.bincount(hole.ravel()) < BLOCK)[hole] & (hole != hole[0, 0])
        rows, columns = np.nonzero(np.diff(marked, axis=1, prepend=False))
        outline = shapely.union_all(shapely.box(columns[::2], rows[::2], columns[1::2], rows[::2] + 1))
        smooth = outline.simplify(0.75).buffer(-0.5, quad_segs=2).buffer(0.75, quad_segs=2)
        shift, scale, origin = corner[::-1], self.cell / self.scale[::-1], self.origin[::-1]
        return shapely.orient_polygons(shapely.transform(smooth, lambda xy: (xy + shift) * scale + origin))


def short_way(degrees: Costs) -> Costs:
    """Bring differences of latitude or longitude between -180 and 180."""
    return (degrees + 180) % 360 - 180
