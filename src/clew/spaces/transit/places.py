"""Where journeys begin and end, and the access and egress walks that join those places to the stops."""

from array import array
from math import ceil, dist, inf, isnan
from typing import Any

import numpy as np

from clew.messages import count, option, quote
from clew.search.arrays import Costs, Ints, view
from clew.spaces.transit.changes import Nodes
from clew.spaces.transit.feed import firsts
from clew.spaces.transit.names import Names, Stop
from clew.spaces.transit.streets import Spots, straight
from clew.spaces.transit.walking import Ground

LATITUDE_FIRST = "a point is latitude, then longitude"
MOST_KNOWN = 20_000  # places


class Walks:
    """The walks from a place to the stops near it, or from those to the place."""

    def __init__(self, seconds: dict[int, int]) -> None:
        self.seconds = seconds  # by stop

    def at_nodes(self, first_node: Ints) -> "Walks":
        """Work out the `nodes`: pairs of a node and its seconds."""
        pairs = []
        for stop, time in self.seconds.items():
            for node in range(first_node[stop], first_node[stop + 1]):
                pairs.append(node)
                pairs.append(time)
        self.nodes: Any = array("i", pairs)
        return self


class Place:
    """Some platforms, or a point with its `spot`. Its walks are found when they are first needed."""

    def __init__(self, stop: Stop, platforms: list[int], points: list[list[float]], spot: Spots | None) -> None:
        self.stop, self.platforms, self.points, self.spot = stop, platforms, points, spot
        self.access: Walks | None = None
        self.egress: Walks | None = None


class Footways:
    """The walks of stop `s` are `first[s]` up to `first[s + 1]`, in order of the `other` stop."""

    def __init__(self, own: Any, other: Any, seconds: Any, stops: int) -> None:
        order = np.argsort(own, kind="stable")
        self.first: Ints = view(firsts(own, stops))
        self.other: Ints = view(other[order].astype(np.int32))
        self.seconds: Ints = view(seconds[order])


class Places:
    """The places of one feed."""

    def __init__(self, ground: Ground, nodes: Nodes) -> None:
        self.ground, self.nodes, self.names = ground, nodes, Names(ground)
        self.known: dict[Any, Place] = {}
        (tail, head, seconds), rules = ground.footpaths, ground.rules
        self.outward = Footways(tail, head, seconds, ground.size)
        self.inward = Footways(head, tail, seconds, ground.size)
        self.first_node: Ints = view(nodes.first.astype(np.int32))
        self.first_member: Ints = view(ground.first_member)
        self.member: Ints = view(ground.member.astype(np.int32))
        self.points: Any = view(ground.points)
        self.has_streets, self.speed = ground.streets.network is not None, rules.walk_speed
        from_point = max(rules.max_direct, rules.max_access)
        self.direct_rules = np.array([rules.walk_speed, from_point, from_point, rules.max_direct_between_stops], float)
        self._stops: tuple[Stop, ...] | None = None

    @property
    def stops(self) -> tuple[Stop, ...]:
        """Every stop and station."""
        if self._stops is None:
            stops = self.ground.feed.stops
            lat, lon = [[None if isnan(angle) else angle for angle in axis.tolist()] for axis in (stops.lat, stops.lon)]
            self._stops = tuple(map(Stop, stops.id, stops.name, lat, lon))
        return self._stops

    def find(self, given: Any) -> Place:
        """Return the place that an id, a name, a `Stop` or a latitude and longitude stand for."""
        try:
            place = self.known.get(given)
        except TypeError:
            return self._resolve(given)
        if place is None:
            if len(self.known) > MOST_KNOWN:
                self.known.clear()
            self.known[given] = place = self._resolve(given)
        return place

    def _resolve(self, given: Any) -> Place:
        parsed = self.names.parse(given)
        if isinstance(parsed, tuple):
            spot = self.ground.streets.snapped(np.array([parsed]))
            return Place(Stop(None, "{:.5f},{:.5f}".format(*parsed), *parsed), [], spot.points.tolist(), spot)
        platforms = self.platforms(parsed)
        points = [[self.points[stop, 0], self.points[stop, 1], self.points[stop, 2]] for stop in platforms]
        return Place(self.stops[parsed[0]], platforms, points, None)

    def platforms(self, stops: list[int]) -> list[int]:
        """Return the served stops that some stops stand for."""
        platforms = []
        for stop in stops:
            for place in range(self.first_member[stop], self.first_member[stop + 1]):
                platforms.append(self.member[place])
        return platforms

    def spots(self, stops: list[int]) -> Spots:
        """Return the spots of some served stops."""
        return Spots(self.ground.streets, self.ground.spots.rows[stops])

    def access(self, place: Place) -> Walks:
        """Return the walks from a place to the first vehicle."""
        if place.access is None:
            place.access = self._walks(place, False)
        return place.access

    def egress(self, place: Place) -> Walks:
        """Return the walks from the last vehicle to a place."""
        if place.egress is None:
            place.egress = self._walks(place, True)
        return place.egress

    def _walks(self, place: Place, backward: bool) -> Walks:
        if place.spot is not None:
            ground = self.ground
            _, stops, metres = ground.streets.within(place.spot, ground.spots, ground.rules.max_access, backward)
            order = stops.argsort()
            least = dict(zip(stops[order].tolist(), ground.seconds(metres[order]).tolist(), strict=True))
            return Walks(least).at_nodes(self.first_node)
        ways, least = self.inward if backward else self.outward, {}
        for stop in place.platforms:
            for walk in range(ways.first[stop], ways.first[stop + 1]):
                least[ways.other[walk]] = min(ways.seconds[walk], least.get(ways.other[walk], ways.seconds[walk]))
        return Walks(least).at_nodes(self.first_node)

    def change_walk(self, here: int, there: int) -> int:
        """Return the seconds that it takes to walk from one stop to another."""
        for walk in range(self.outward.first[here], self.outward.first[here + 1]):
            if self.outward.other[walk] == there:
                return self.outward.seconds[walk]
        return int(self.ground.seconds(straight(*self.ground.points[[here, there]])))

    def short_walk(self, origin: Place, destination: Place) -> int | None:
        """Return the seconds that it takes to walk all the way, if an access or egress walk could be as long."""
        if destination.spot is None:
            seconds, ends = self.access(origin).seconds, destination.platforms
        elif origin.spot is None:
            seconds, ends = self.egress(destination).seconds, origin.platforms
        else:
            most = self.ground.rules.max_access
            if dist(origin.points[0], destination.points[0]) > most:
                return None
            metres = self.ground.streets.within(origin.spot, destination.spot, most)[2]
            return int(self.ground.seconds(metres)[0]) if len(metres) else None
        walks = [seconds[stop] for stop in ends if stop in seconds]
        return min(walks) if walks else None

    def long_walk(self, origin: Place, destination: Place, to_beat: int) -> int | None:
        """Return the seconds that it takes to walk all the way, if that is allowed and takes less than some."""
        nearest = inf
        for here in origin.points:
            for there in destination.points:
                nearest = min(nearest, dist(here, there))
        if nearest == inf or ceil(nearest / self.speed) >= to_beat:
            return None
        if not self.has_streets:
            return ceil(nearest / self.speed) if nearest <= self._most_straight(origin, destination) else None
        seconds = self.walk_table(origin, destination, to_beat).min()
        return int(seconds) if seconds < to_beat else None

    def _most_straight(self, origin: Place, destination: Place) -> float:
        return float(self.direct_rules[1 + (origin.spot is None) + (destination.spot is None)])

    def walk_table(self, origin: Place, destination: Place, most: float) -> Costs:
        """Return the seconds on foot from each spot of one place to each of another, but no more than `most`."""
        here, there = (place.spot or self.spots(place.platforms) for place in (origin, destination))
        rows, columns = (
            np.array([(spot, spot, place.spot is None) for spot in range(len(place.points))], np.int32)
            for place in (origin, destination)
        )
        table = np.full((len(rows), len(columns)), float(most))
        with self.ground.streets.walker() as walker:
            walker.shorten(here.leaving, rows, there.arriving, columns, table, self.direct_rules)
        return table

    def is_on_map(self, place: Place) -> bool:
        """Say whether every walk from a place may follow the streets."""
        if not self.has_streets:
            return False
        return bool((place.spot.on_map if place.spot else self.ground.spots.on_map[place.platforms]).all())

    def is_swapped(self, place: Place) -> bool:
        """Say whether a point with no stop near it would have one, were its latitude its longitude."""
        _, _, lat, lon = place.stop
        if place.spot is None or self.access(place).seconds or lon is None or abs(lon) > 90:
            return False
        return bool(self.access(self._resolve((lon, lat))).seconds)

    def why_cut_off(self, place: Place) -> str:
        """Explain a place that has no stop within a walk."""
        ground = self.ground
        if place.spot is None or np.isnan(metres := straight(ground.spots.points, place.spot.points)).all():
            return f"no trip calls at {quote(place.stop.name)}"
        if self.is_swapped(place):
            return f"{place.stop.name} is far from every stop, but not with its numbers swapped; {LATITUDE_FIRST}"
        nearest, least = quote(self.stops[np.nanargmin(metres)].name), np.nanmin(metres)
        most = f"{option('max_access')} is {ground.rules.max_access:,g}"
        if least <= ground.rules.max_access:
            return f"{nearest} is near {place.stop.name}, but every stop is too far along the streets, and {most}"
        away = count(round(least), "metre")
        return f"the stop nearest to {place.stop.name} is {nearest}, {away} away, and {most}; {LATITUDE_FIRST}"
