"""Travel times from many places to many."""

from numbers import Integral
from typing import Any

import numpy as np

from clew.errors import BadInput
from clew.files.progress import progress
from clew.messages import quote
from clew.search.arrays import Costs, view
from clew.search.deadline import Deadline
from clew.search.threads import on_threads, thread_count
from clew.spaces.transit.direction import Window
from clew.spaces.transit.places import Place, Places, Stop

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
        self._walk_from_points(starts, table)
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

    def _walk_from_points(self, starts: list[Place], table: Costs) -> None:
        """From a point, the whole way may be one walk. From a stop, the exits have covered that."""
        ground, goals = self.places.ground, self.goals
        rows = [row for row, start in enumerate(starts) if start.point is not None]
        if not rows:
            return
        if goals is None:
            column, platform = ground.platforms(np.arange(ground.size))
        else:
            pairs = [(column, stop) for column, goal in enumerate(goals) for stop in goal.platforms]
            column, platform = np.array(pairs, int).reshape(-1, 2).T
        at_points = np.array([column for column, goal in enumerate(goals or ()) if goal.point is not None], int)
        points = np.array([goal.point for goal in goals or () if goal.point is not None]).reshape(-1, 3)
        column, points = np.append(column, at_points), np.vstack([ground.points[platform], points])
        for row in rows:
            self.deadline.check()
            near = np.linalg.norm(points - starts[row].point, axis=1) <= ground.rules.max_access
            seconds = ground.seconds(points[near], starts[row].point)
            np.minimum.at(table[row], column[near], np.where(seconds <= self.limit, seconds, np.inf))
