"""A route as a traveller sees it: metres, seconds, streets and the line on the ground."""

from itertools import groupby
from math import inf
from typing import NamedTuple

import numpy as np

from clew.search.arrays import Ints, Numbers, view
from clew.spaces.roads.places import Point
from clew.spaces.roads.profiles import Trait
from clew.spaces.roads.stops import Stops

WARNINGS = {
    Trait.PRIVATE: "it takes a private road",
    Trait.CLOSED_AT_TIMES: "it takes a road that is closed at times",
    Trait.ALPINE: "it takes an exposed mountain path",
}


class Leg(NamedTuple):
    """Some of a lane, between two offsets along its stretch."""

    lane: int
    begin: float
    end: float
    duration: float  # with the turn into it
    departure: Point
    stops: int  # how many lie behind the traveller


class Trip:
    """A path through a street map. At each stop of `via` the traveller sets out afresh, and so without a turn.

    It has a `length` in metres and a `duration` in seconds. Unless its `lanes` are given, they are the cheapest.
    """

    def __init__(self, stops: Stops, path: Numbers, lanes: Numbers | None, via: list[list[int]]) -> None:
        self.stops, self.map, self.turning, self.via = stops, stops.network.views, stops.network.turning, via
        self.path: Ints = view(path)
        self.lanes: Ints = view(np.empty(len(path) - 1, np.int32) if lanes is None else lanes.astype(np.int32))
        if lanes is None:
            for step in range(len(self.lanes)):
                self.lanes[step] = self.stops.cheapest(self.path[step], self.path[step + 1])
        self._line: list[Point] = []
        self._follow(None)

    def _follow(self, legs: list[Leg] | None) -> None:
        """Add up the metres and seconds, and perhaps list the legs."""
        length, duration, traits, before, passed = 0.0, 0.0, 0, -1, 0
        for step in range(len(self.lanes)):
            while passed < len(self.via) and self.path[step] == self.via[passed][0]:
                before, passed = -1, passed + 1
            lane = self.lanes[step]
            if lane >= 0:
                begin, end = self._offset(self.path[step], lane), self._offset(self.path[step + 1], lane ^ 1)
                seconds = abs(end - begin) * self.map.pace[lane]
                if before >= 0 and self.turning is not None:
                    seconds += self.turning.seconds(before, lane)
                length, duration = length + abs(end - begin), duration + seconds
                traits |= self.map.traits[lane // 2]
                if legs is not None:
                    legs.append(Leg(lane, begin, end, seconds, self.stops.point(self.path[step]), passed))
            before = lane if self.path[step + 1] < self.map.size else -1
        self.length, self.duration, self.traits = length, duration, traits

    def _offset(self, node: int, lane: int) -> float:
        """Return the offset of a stop, or else that at which a lane begins."""
        if node >= self.map.size:
            return self.stops.place(node).offset
        return self.map.length(lane // 2) if lane % 2 else 0.0

    def legs(self) -> list[Leg]:
        """Return the steps that lead anywhere."""
        legs: list[Leg] = []
        self._follow(legs)
        return legs

    def notes(self) -> tuple[str, ...]:
        """Return what the traveller should know before setting out."""
        return tuple([note for trait, note in WARNINGS.items() if self.traits & trait])

    def streets(self) -> list[str]:
        """Return the names along it, each once for as long as no other comes between."""
        network, lanes = self.stops.network, np.asarray(self.lanes)
        names = network.name[lanes[lanes >= 0] // 2].tolist()
        return [network.names[name] for name, _ in groupby(filter(None, names))]

    def geometry(self) -> list[Point]:
        """Return every point at which it bends."""
        if not self._line:
            self.north = self.east = inf
            self._draw_node(self.path[0])
            for step in range(len(self.lanes)):
                if self.lanes[step] >= 0:
                    self._draw_lane(self.lanes[step], self.path[step], self.path[step + 1])
        return self._line

    def _draw_lane(self, lane: int, tail: int, head: int) -> None:
        begin, end = self._offset(tail, lane), self._offset(head, lane ^ 1)
        first, last = self.map.first[lane // 2], self.map.first[lane // 2 + 1] - 1
        for inner in range(1, last - first):
            at = last - inner if lane % 2 else first + inner
            if min(begin, end) < self.map.along[at] < max(begin, end):
                self._draw_point(at)
        self._draw_node(head)

    def _draw_node(self, node: int) -> None:
        if node < self.map.size:
            self._draw_point(self.map.spot[node])
        else:
            north, east = self.stops.point(node)
            self._draw_to(north, east)

    def _draw_point(self, at: int) -> None:
        self._draw_to(self.map.points[at, 0] / 1e7, self.map.points[at, 1] / 1e7)

    def _draw_to(self, north: float, east: float) -> None:
        if north != self.north or east != self.east:
            self.north, self.east = north, east
            self._line.append((north, east))
