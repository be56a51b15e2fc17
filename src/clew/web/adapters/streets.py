"""Street maps. A scene's unit is about a metre, with north up."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

import clew
from clew.errors import BadInput
from clew.messages import count, metres, seconds
from clew.web import limits
from clew.web.adapters.adapter import Adapter, Guess, Points
from clew.web.adapters.projection import Equirectangular, rounded
from clew.web.wire import Fields
from clew.web.work import Point


class StreetAdapter(Adapter):
    """The streets of one way to travel."""

    kind = "street map"
    noun = "junction"

    def __init__(self, space: Any) -> None:
        super().__init__(space)
        self._junctions = space.nodes
        self.size = len(self._junctions)
        self.bulk = 4 * self.size * limits.CELLS_A_NODE
        limits.check(self.size, limits.EDGES, "junctions")
        self._bends, self._first, self._rank = space.lines()
        self.projection = Equirectangular(self._bends)

    @staticmethod
    def suits(space: Any) -> bool:
        return isinstance(space, clew.Roads)

    def drawing(self) -> Fields:
        return {
            "size": self.projection.size,
            "layers": [self.projection.layer(self._bends, self._first, self._rank)],
            "caption": count(self.size, "junction"),
            "credit": "© OpenStreetMap contributors",
            "metres": 1,
            "timed": self.space.weight == "time",
        }

    def formats(self) -> list[str]:
        return [*super().formats(), "geojson", "gpx"]

    @cached_property
    def usual_ends(self) -> tuple[Any, Any]:
        """Two places on either side of where most of the streets are."""
        west, east = np.percentile(self._places, [20, 80], axis=0)
        return self._junction_near(west), self._junction_near(east)

    @cached_property
    def _places(self) -> Points:
        return self.points(self._junctions)

    def _junction_near(self, point: Point) -> Any:
        return rounded(self._junctions[np.hypot(*(self._places - point).T).argmin()])

    def node_near(self, point: Point) -> Any:
        try:
            return rounded(self.space.snap(self.projection.place(point)))
        except BadInput:  # it is far from any road
            return self._junction_near(point)

    def points(self, nodes: Sequence[Any] | NDArray[Any]) -> Points:
        return self.projection.points(nodes)

    def label(self, node: Any) -> str:
        return "{},{}".format(*rounded(node))

    def short_label(self, node: Any) -> str:
        return "{:.4f},{:.4f}".format(*node)

    def parse(self, text: str) -> Any:
        return rounded(super().parse(text))

    def line(self, route: Any, pixel: float = 0) -> Points:
        return self.points(route.geometry)

    def summary(self, route: Any) -> Fields:
        spent = [seconds(route.duration), metres(route.length)]
        headline, detail = spent if self.space.weight == "time" else spent[::-1]
        return {"headline": headline, "detail": detail, "passes": route.streets}

    def cost_text(self, cost: float) -> str:
        return seconds(cost) if self.space.weight == "time" else metres(cost)

    @cached_property
    def _line_ends(self) -> NDArray[np.intp]:
        """The junctions at the two ends of each line."""
        ends = self._bends[np.column_stack([self._first[:-1], self._first[1:] - 1])] @ [1, 1j]
        junctions = self._junctions @ [1, 1j]
        order = np.argsort(junctions)
        return np.asarray(order[np.minimum(junctions[order].searchsorted(ends), len(order) - 1)])

    def wash(self, reached: Any, shades: NDArray[np.uint8]) -> Fields:
        """Colour each street whose two ends were reached. The area also takes in those that were reached in part."""
        ends, area = shades[self._line_ends], []
        if not shades.all():
            with suppress(ImportError, BadInput):  # a saved map opens without Shapely, and then has no area
                area = self.projection.rings(reached.area)
        return {"type": "lines", "shades": ends.max(axis=1) * ends.all(axis=1), "area": area}

    def inflated_guess(self, start: Any, goal: Any, factor: float) -> Guess:
        shrink = round(math.cos(math.radians(goal[0])), 4)  # of a degree of longitude

        def degrees(node: Any) -> float:
            return math.hypot(node[0] - goal[0], shrink * (node[1] - goal[1]))

        rate = float(f"{factor * self.guess_rate(start, goal, degrees(start)):.4g}")
        source = f"def guess(node):\n    return {rate} * math.hypot(node[0] - goal[0], {shrink} * (node[1] - goal[1]))"
        return lambda node: rate * degrees(node), source
