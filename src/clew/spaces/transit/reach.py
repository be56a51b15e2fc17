"""Travel times from many places to many."""

from numbers import Integral
from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.files.progress import progress
from clew.messages import count, quote
from clew.search.arrays import Costs, view
from clew.search.deadline import Deadline
from clew.search.threads import on_threads, thread_count
from clew.spaces.transit.direction import Window
from clew.spaces.transit.places import Place, Places, Stop

FAR = 50_000  # metres from every stop
UNREACHED = 1 << 30
NO_GOALS = view(np.zeros(0, np.int32))


def as_places(places: Places, given: Any, deadline: Deadline) -> list[Place]:
    """Take a collection of places, or just one."""
    if isinstance(given, str | Stop | Integral):
        return [places.find(given)]
    try:
        many = list(given)
    except TypeError:
        raise BadInput(f"give a list of places, not {quote(given)}") from None
    is_point = len(many) == 2 and any(isinstance(part, float | np.floating) for part in many)
    found = []
    for place in [tuple(many)] if is_point else many:
        deadline.check()
        found.append(places.find(place))
    return found


def strays(places: Places, asked: list[Place]) -> list[str]:
    """Return a note on the points that have no stop within a walk. Refuse them if their coordinates are swapped."""
    points = {place.stop: place for place in asked if place.point is not None}
    cut_off = [place for place in points.values() if not place.leaving.seconds]
    if swapped := next(filter(places.is_swapped, cut_off), None):
        far = np.nanmin(np.linalg.norm(places.ground.points - swapped.point, axis=1)) > FAR
        if far:  # near the line where the two are equal, a swapped point may be a true one
            raise BadInput(places.why_cut_off(swapped))
    if 2 * len(cut_off) <= len(points):
        return []
    return [f"{len(cut_off):,} of {count(len(points), 'point')} cannot reach a stop: {places.why_cut_off(cut_off[0])}"]


class Reach:
    """Searches that share a departure and their destinations."""

    def __init__(
        self,
        places: Places,
        window: Window,
        goals: list[Place] | None,
        time: int,
        limit: int,
        rides: int,
        deadline: Deadline,
    ) -> None:
        self.places, self.window, self.goals, self.deadline = places, window, goals, deadline
        self.time, self.limit, self.most_rides = time, limit, rides
        self.columns = places.ground.size if goals is None else len(goals)
        exits = places.exits(goals)
        # In order of node, so that two exits in a row seldom wait on the same column.
        self.exits = view(exits[np.argsort(exits[:, 1], kind="stable")].ravel())

    def table(self, starts: list[Place], workers: int | None) -> Costs:
        """Return a row of seconds for each start."""
        table = np.empty((len(starts), self.columns))
        size = min(max(1, 200_000 // self.places.nodes.size), 32)
        blocks = [slice(first, first + size) for first in range(0, len(starts), size)]
        threads = max(1, min(thread_count(workers), len(blocks)))
        with progress("Travel times", len(blocks)) as advance:
            for _ in on_threads(lambda rows: self._fill(starts[rows], table[rows]), blocks, threads, self.deadline):
                advance(1)
        self._walk_all_the_way(starts, table)
        return table

    def _fill(self, starts: list[Place], table: Costs) -> None:
        search, rows = self.window.take(), np.full(table.shape, UNREACHED, np.int32)
        latest = self.time + self.limit
        for start, row in zip(starts, rows, strict=True):
            self.deadline.check()
            search.begin(start.leaving.nodes, NO_GOALS, self.window.no_floors, self.time, latest, self.most_rides)
            self.deadline.run(search)
            search.read_out(start.nodes, self.time, self.exits, view(row))
        self.window.idle.append(search)
        table[:] = np.where(rows <= self.limit, rows, np.inf)

    def _walk_all_the_way(self, starts: list[Place], table: Costs) -> None:
        """Where a straight walk is quicker, take it. One that the exits have covered keeps the feed's own time."""
        rules = self.places.ground.rules
        column, platform, points = self._spots()
        from_point = max(rules.max_direct, rules.max_access)
        from_stop = np.where(platform < 0, rules.max_direct, rules.max_direct_between_stops)
        for start, row in zip(starts, table, strict=True):
            self.deadline.check()
            most = np.broadcast_to(from_stop if start.point is None else from_point, column.shape)
            for spot in start.spots:
                band = slice(*points[2].searchsorted([spot[2] - from_point, spot[2] + from_point + 1]))
                metres = np.sqrt(sum((axis[band] - at) ** 2 for axis, at in zip(points, spot, strict=True)))
                near = np.flatnonzero(metres <= most[band])
                goal, seconds = column[band][near], np.ceil(metres[near] / rules.walk_speed)
                quicker = (seconds < row[goal]) & (seconds <= self.limit)
                if start.point is None and quicker.any():
                    covered = np.zeros(self.places.ground.size + 1, bool)
                    covered[list(start.leaving.seconds)] = True
                    quicker &= np.bincount(column, covered[platform])[goal] == 0
                np.minimum.at(row, goal[quicker], seconds[quicker])

    def _spots(self) -> tuple[Any, Any, Any]:
        """Return the column, the stop or -1, and the x, y and z of each end of a walk, from south to north."""
        ground, goals = self.places.ground, self.goals
        if goals is None:
            column, platform = ground.platforms(np.arange(ground.size))
            points = ground.points[platform]
        else:
            ends = [(column, stop) for column, goal in enumerate(goals) for stop in sorted(goal.platforms) or [-1]]
            column, platform = np.array(ends, int).reshape(-1, 2).T
            points = np.array([spot for goal in goals for spot in goal.spots or [[np.nan] * 3]]).reshape(-1, 3)
        order = np.argsort(points[:, 2])
        return column[order], platform[order], np.ascontiguousarray(points[order].T)
