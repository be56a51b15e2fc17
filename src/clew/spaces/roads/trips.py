"""A route as a traveller sees it: metres, seconds, streets and the line on the ground."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import groupby, pairwise
from math import fsum
from typing import NamedTuple

import numpy as np

from clew.search.arrays import Numbers
from clew.spaces.roads.network import UNIT
from clew.spaces.roads.places import Point
from clew.spaces.roads.profiles import Trait
from clew.spaces.roads.stops import NO_LANE, Stops

WARNINGS = {
    Trait.PRIVATE: "it needs a private road",
    Trait.CLOSED_AT_TIMES: "it needs a road that is closed at times",
    Trait.ALPINE: "it needs an exposed mountain path",
}


class Leg(NamedTuple):
    """Some of a lane, between two offsets along its stretch."""

    lane: int
    begin: float
    end: float
    arrival: Point
    sets_out: bool  # from the start or a stop, and so without a turn


class Trip:
    """A path through a street map, by its `points`. At the `halts` the traveller sets out afresh."""

    def __init__(self, stops: Stops, path: Numbers, lanes: Numbers, points: list[Point], halts: set[Point]) -> None:
        self.network, self.start = stops.network, points[0]
        steps = zip(path[:-1].tolist(), path[1:].tolist(), lanes.tolist(), points[1:], strict=True)
        self.legs, sets_out = [], True
        for tail, head, lane, to in steps:
            if lane != NO_LANE:
                self.legs.append(Leg(lane, *stops.span(tail, head, lane), to, sets_out))
            sets_out = lane == NO_LANE or head >= self.network.size or (self.network.weight != "time" and to in halts)

    @cached_property
    def length(self) -> float:
        """In metres."""
        return fsum(abs(leg.end - leg.begin) for leg in self.legs)

    @cached_property
    def duration(self) -> float:
        """In seconds."""
        return fsum(abs(leg.end - leg.begin) * self.network.views.pace[leg.lane] for leg in self.legs) + self.turn_time

    @cached_property
    def turn_time(self) -> float:
        """The seconds of its duration that go on turns, signals and gates."""
        turns = [(before.lane, leg.lane) for before, leg in pairwise(self.legs) if not leg.sets_out]
        turning = self.network.turning
        return fsum(turning.seconds(*np.array(turns).T)) if turning and turns else 0.0

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """What the traveller should know before setting out."""
        traits = int(np.bitwise_or.reduce(self.network.traits[[leg.lane // 2 for leg in self.legs]]))
        return tuple(note for trait, note in WARNINGS.items() if traits & trait)

    @cached_property
    def streets(self) -> list[str]:
        """The names along it, each once for as long as no other comes between."""
        names = self.network.name[[leg.lane // 2 for leg in self.legs]].tolist()
        return [self.network.names[name] for name, _ in groupby(filter(None, names))]

    @cached_property
    def geometry(self) -> list[Point]:
        """Every point at which it bends."""
        views, line = self.network.views, [self.start]
        for lane, begin, end, arrival, _ in self.legs:
            stretch = views.first[lane // 2], views.first[lane // 2 + 1]
            low = bisect_right(views.along, min(begin, end), *stretch)
            between = self.network.points[low : bisect_left(views.along, max(begin, end), *stretch)]
            line += [*map(tuple, np.divide(between[:: -1 if lane % 2 else 1], UNIT).tolist()), arrival]
        return [point for point, _ in groupby(line)]
