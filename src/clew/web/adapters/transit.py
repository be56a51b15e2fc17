"""Timetables: their lines from stop to stop, over the streets if there are any. A node is a stop's id, or a place."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import cached_property
from typing import Any

import numpy as np

import clew
from clew.errors import BadInput
from clew.messages import count, quote, seconds
from clew.web import limits
from clew.web.adapters.adapter import Adapter, Points
from clew.web.adapters.projection import Equirectangular, rounded
from clew.web.code import End
from clew.web.wire import Fields
from clew.web.work import Point

PATH, LINE = 0, 4  # the ranks at which streets and lines are drawn
AT_THE_STOP = 60  # metres, within which a point stands for a stop


class TransitAdapter(Adapter):
    """One or more feeds."""

    kind = "timetable"
    noun = "stop"

    def __init__(self, space: Any) -> None:
        super().__init__(space)
        self._hops = space.hops()
        if not len(self._hops):
            raise BadInput("no vehicle of this timetable runs between two stops that have positions")
        self._stops = {stop.id: stop for stop in space.stops}
        places = np.array([(stop.lat, stop.lon) for stop in space.stops], float)
        self._served, self._hops = [space.stops[stop] for stop in np.unique(self._hops)], places[self._hops]
        self.size = len(self._served)
        self.bulk = (40 * len(self._hops) + (4 * space.network.junctions if space.network else 0)) * limits.CELLS_A_NODE
        limits.check(len(self._hops), limits.EDGES, "pairs of stops")
        self.projection = Equirectangular(self._hops.reshape(-1, 2))

    @staticmethod
    def suits(space: Any) -> bool:
        return isinstance(space, clew.Transit)

    def views(self) -> list[str]:
        return ["route", "reach"]

    def methods(self) -> list[str]:
        return []

    def formats(self) -> list[str]:
        return ["png", "svg", "html", "json", "geojson"]

    def drawing(self) -> Fields:
        lines = self._hops.reshape(-1, 2), 2 * np.arange(len(self._hops) + 1), np.full(len(self._hops), LINE, np.uint8)
        layers, credit = [self.projection.layer(*lines)], {}
        if self.space.network:
            points, first, rank = self.space.network.lines()
            layers.insert(0, self.projection.layer(points, first, np.full_like(rank, PATH)))
            credit = {"credit": "© OpenStreetMap contributors"}
        facts = {"caption": count(self.size, "stop"), "metres": 1, "timed": True, "depart": self.usual_departure}
        return {"size": self.projection.size, "layers": layers} | facts | credit

    @property
    def usual_departure(self) -> str:
        """Eight in the morning of today or, if the timetable does not hold today, of its first Wednesday."""
        first, last = self.space.first_day, self.space.last_day
        wednesday = min(first + timedelta((2 - first.weekday()) % 7), last)
        return f"{date.today() if first <= date.today() <= last else wednesday} 08:00"

    @cached_property
    def _places(self) -> Points:
        return self.projection.points([(stop.lat, stop.lon) for stop in self._served])

    def _stop_near(self, point: Point) -> tuple[str, float]:
        gaps = np.hypot(*(self._places - point).T)
        return self._served[gaps.argmin()].id, float(gaps.min())

    @cached_property
    def usual_ends(self) -> tuple[Any, Any]:
        west, east = np.percentile(self._places, [20, 80], axis=0)
        return self._stop_near(west)[0], self._stop_near(east)[0]

    def node_near(self, point: Point) -> Any:
        stop, gap = self._stop_near(point)
        return self.projection.place(point) if AT_THE_STOP < gap < 0.6 * self.space.rules.max_access else stop

    def points(self, nodes: Sequence[Any]) -> Points:
        stops = [self._stops.get(node) for node in nodes]
        for stop in filter(None, stops):
            if stop.lat is None:
                raise BadInput(f"the timetable gives {quote(stop.name)} no position, so it cannot be shown")
        return self.projection.points([stop[2:] if stop else node for stop, node in zip(stops, nodes, strict=True)])

    def parse(self, text: str) -> Any:
        return self.node_of(self.space.places.find(text).stop)

    @staticmethod
    def node_of(stop: Any) -> Any:
        """Return the node for a stop, or for a place that is none."""
        return stop.id or rounded((stop.lat, stop.lon))

    def label(self, node: Any) -> str:
        return self._stops[node].name if node in self._stops else "{},{}".format(*node)

    def spelled(self, nodes: list[Any]) -> list[End]:
        return [End(node, node if node in self._stops else self.label(node)) for node in nodes]

    def cost_text(self, cost: float) -> str:
        return seconds(cost)
