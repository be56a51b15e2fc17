"""A piece of the Earth laid flat, in units of about a metre, with north up."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.spaces.roads.area import short_way
from clew.web.adapters.adapter import Points
from clew.web.wire import Fields
from clew.web.work import Point

DEGREE = 111_195  # metres along a meridian
Place = tuple[float, float]  # a latitude and a longitude


class Equirectangular:
    """The north-west corner of some places is the origin."""

    def __init__(self, places: NDArray[Any]) -> None:
        offsets = short_way(places - places[0])
        self._corner = places[0] + (offsets[:, 0].max(), offsets[:, 1].min())
        self._stretch = DEGREE * np.array([-1, max(np.cos(np.radians(places[:, 0].mean())), 0.01)])
        self.size = self.points(places).max(axis=0).tolist()

    def points(self, places: Any) -> Points:
        """Return where some places lie."""
        offsets = short_way(np.reshape(places, (-1, 2)) - self._corner)
        return np.asarray((offsets * self._stretch)[:, ::-1], np.float32)

    def place(self, point: Point) -> Place:
        """Return the place at a point."""
        return rounded(short_way(self._corner + np.array(point[::-1]) / self._stretch))

    def rings(self, area: Any) -> list[Points]:
        """Return the outlines and holes of one or more Shapely polygons."""
        rings = [ring for part in getattr(area, "geoms", [area]) for ring in (part.exterior, *part.interiors)]
        return [self.points(np.array(ring.coords)[:, ::-1]) for ring in rings if not ring.is_empty]

    def layer(self, places: NDArray[Any], first: NDArray[Any], rank: NDArray[np.uint8]) -> Fields:
        """Return the layer of some lines, which are given as `Roads.lines` gives them."""
        return {"type": "streets", "points": self.points(places), "first": first.astype(np.uint32), "rank": rank}


def rounded(place: Any) -> Place:
    """Seven decimals are all that OpenStreetMap keeps."""
    return round(float(place[0]), 7), round(float(place[1]), 7)
