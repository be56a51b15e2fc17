"""The timetable of some days, with all that its searches share."""

from typing import Any

import cython

from clew.search.arrays import Ints, zeros
from clew.spaces.transit.changes import Changes, Nodes
from clew.spaces.transit.lowerbounds import LowerBounds
from clew.spaces.transit.raptor import Raptor
from clew.spaces.transit.timetable import Timetable

if not cython.compiled:
    from clew.spaces.transit.lowerbounds import REGIONS

    UNAIDED = 16  # searches, which together take about as long as it does to lay out the lower bounds


class Window:
    """Its times count from the signed moment `zero`."""

    def __init__(self, zero: int, table: Timetable, changes: Changes, nodes: Nodes) -> None:
        self.zero, self.table, self.changes, self.nodes = zero, table, changes, nodes
        self.idle: list[Searcher] = []
        self.bounds: LowerBounds | None = None
        self.searches = 0

    def take(self, goals: Ints) -> "Searcher":
        """Return a search that nobody else is using, ready for some goals. One that fails is simply not given back."""
        try:
            searcher = self.idle.pop()
        except IndexError:
            searcher = Searcher(self.table, self.changes)
        self.searches += 1
        if self.bounds is None and self.searches > UNAIDED:
            self.bounds = LowerBounds(self.table, self.changes, self.nodes.keys // self.nodes.ranks)
        if self.bounds is not None:
            self.bounds.toward(goals, searcher.walks, searcher.lower_bounds)
        return searcher


class Searcher:
    """A search, and its own room for the lower bounds toward its goals."""

    def __init__(self, table: Timetable, changes: Any) -> None:
        self.raptor = Raptor(table, changes)
        self.lower_bounds: Ints = zeros(table.nodes + 1)
        self.walks: Ints = zeros(REGIONS + 1)
