"""The least time from each stop to a goal, if nobody had to wait. It tells a search what cannot be in time.

Finding that for one goal takes about as long as it saves. So the stops are divided into regions, as for arc flags, and
the bounds toward a region serve every goal in it.
"""

from typing import Any

import cython
import numpy as np

from clew.search.arrays import Ints, view, zeros
from clew.search.heap import Heap
from clew.spaces.transit.changes import Changes
from clew.spaces.transit.feed import firsts
from clew.spaces.transit.timetable import Timetable

if not cython.compiled:
    FAR, REGIONS = 1 << 29, 128


class LowerBounds:
    """The graph of the quickest hop or change between each two stops, with its arcs turned round."""

    def __init__(self, table: Timetable, changes: Changes, stop_of: Any) -> None:
        self.stops = int(stop_of.max()) + 1
        self.stop_of: Ints = view(stop_of.astype(np.int32))
        walks: Any = np.repeat(np.arange(len(stop_of)), np.diff(changes.first)), changes.rows[:, 0], changes.rows[:, 2]
        tail, head, seconds = [np.append(walked, ridden) for walked, ridden in zip(walks, table.hops(), strict=True)]
        order = np.argsort(seconds, kind="stable")
        pair, quickest = np.unique((stop_of[head] * self.stops + stop_of[tail])[order], return_index=True)
        self.first: Ints = view(firsts(pair // self.stops, self.stops))
        self.tail: Ints = view((pair % self.stops).astype(np.int32))
        self.seconds: Ints = view(seconds[order][quickest].astype(np.int32))
        self.rows: Any = np.empty((REGIONS + 1, self.stops), np.int32)  # each is filled when it is first needed
        self.is_filled: Ints = zeros(REGIONS + 1, np.uint8)
        self._divide()

    def _divide(self) -> None:
        """Give each stop the region of its nearest seed. The last region is for those that reach none."""
        served = np.flatnonzero(np.diff(self.first))
        seeds = served[np.linspace(0, len(served), min(len(served), REGIONS), endpoint=False).astype(int)]
        least, region = np.full(self.stops, FAR, np.int32), np.full(self.stops, REGIONS, np.int32)
        least[seeds], region[seeds] = 0, np.arange(len(seeds))
        self._spread(view(least), view(region))
        self.region: Ints = view(region)

    def _spread(self, least: Ints, source: Ints) -> None:
        """Run Dijkstra's method from the stops whose time is 0, and hand each one's `source` on."""
        frontier = Heap(0)
        with cython.nogil:
            for stop in range(self.stops):
                if least[stop] == 0:
                    frontier.push(stop, 0)
            while frontier.size:
                stop = frontier.pop()
                for arc in range(self.first[stop], self.first[stop + 1] if frontier.floor == least[stop] else 0):
                    time = least[stop] + self.seconds[arc]
                    if time < least[self.tail[arc]]:
                        least[self.tail[arc]], source[self.tail[arc]] = time, source[stop]
                        frontier.push(self.tail[arc], time)

    def _fill(self, region: int) -> None:
        """Two threads may do this at once, and will write the same."""
        least = zeros(self.stops)
        for stop in range(self.stops):
            least[stop] = FAR * (self.region[stop] != region)
        self._spread(least, zeros(self.stops))
        for stop in range(self.stops):
            self.rows[region, stop] = least[stop]
        self.is_filled[region] = True

    def toward(self, goals: Ints, walks: Ints, bounds: Ints) -> None:
        """Write the bound of each node. `goals` holds pairs of a node and a last walk, and `walks` is for scratch."""
        for region in range(REGIONS + 1):
            walks[region] = FAR
        for place in range(0, len(goals), 2):
            region = self.region[self.stop_of[goals[place]]]
            walks[region] = min(walks[region], goals[place + 1])
        stops = self.stops
        for stop in range(stops):
            bounds[stop] = FAR
        for region in range(REGIONS + 1):
            if (walk := walks[region]) < FAR:
                if not self.is_filled[region]:
                    self._fill(region)
                row = self.rows[region]
                for stop in range(stops):
                    bounds[stop] = min(bounds[stop], row[stop] + walk)
        # No node has a lower number than its stop.
        for place in range(len(self.stop_of) - 1 if len(self.stop_of) > stops else -1, -1, -1):
            bounds[place] = bounds[self.stop_of[place]]
