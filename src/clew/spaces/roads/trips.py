"""A route as a traveller sees it: metres, seconds, streets and the line on the ground."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import groupby
from math import fsum
from typing import NamedTuple

import numpy as np

from clew.search.arrays import Numbers
from clew.spaces.roads.network import UNIT
from clew.spaces.roads.places import Point
from clew.spaces.roads.stops import NO_LANE, Stops


class Leg(NamedTuple):
    """Some of a lane, between two offsets along its stretch."""

    lane: int
    begin: float
    end: float
    arrival: Point


class Trip:
    """A path through a street map."""

    def __init__(self, stops: Stops, path: Numbers, lanes: Numbers, points: list[Point]) -> None:
        self.network, self.start = stops.network, points[0]
        steps = zip(path[:-1].tolist(), path[1:].tolist(), lanes.tolist(), points[1:], strict=True)
        self.legs = [Leg(lane, *stops.span(tail, head, lane), to) for tail, head, lane, to in steps if lane != NO_LANE]

    @cached_property
    def length(self) -> float:
        """In metres."""
        return fsum(abs(leg.end - leg.begin) for leg in self.legs)

    @cached_property
    def duration(self) -> float:
        """In seconds."""
        return fsum(abs(leg.end - leg.begin) * self.network.views.pace[leg.lane] for leg in self.legs)

    @cached_property
    def streets(self) -> list[str]:
        """The names along it, each once for as long as no other comes between."""
        names = self.network.name[[leg.lane // 2 for leg in self.legs]].tolist()
        return [self.network.names[name] for name, _ in groupby(filter(None, names))]

    @cached_property
    def geometry(self) -> list[Point]:
        """Every point at which it bends."""
        views, line = self.network.views, [self.start]
        for lane, begin, end, arrival in self.legs:
            stretch = views.first[lane // 2], views.first[lane // 2 + 1]
            low = bisect_right(views.along, min(begin, end), *stretch)
            between = self.network.points[low : bisect_left(views.along, max(begin, end), *stretch)]
            line += [*map(tuple, np.divide(between[:: -1 if lane % 2 else 1], UNIT).tolist()), arrival]
        return [point for point, _ in groupby(line)]
