"""Wall following: walk with the left hand on the wall.

It needs no map, and solves any maze whose start and goal touch one connected wall. Otherwise it goes in circles,
which it notices by passing a landmark again with the same heading (Brent, 1980).
"""

import cython

from clew.search.bestfirst import Links, Search
from clew.spaces.grids.lattice import Lattice

if not cython.compiled:
    from clew.search.bestfirst import NEVER
    from clew.spaces.grids.lattice import WALL


class WallFollower(Links):
    """The one neighbour of a cell is the next new cell on the walk. So the route leaves out the dead ends."""

    def __init__(self, lattice: Lattice) -> None:
        super().__init__()
        self.lattice = lattice
        self.heading = 2  # south; headings count clockwise from north
        self.touching = False
        self.landmark = self.landmark_heading = -1
        self.walked = 0

    def expand(self, node: int, search: Search) -> int:
        before = self.walked
        while self._turn(node, search):
            if node == self.landmark and self.heading == self.landmark_heading:
                break
            self.walked += 1
            if self.walked & (self.walked - 1) == 0:
                self.landmark, self.landmark_heading = node, self.heading
            there = node + self.lattice.offset[self.heading]
            if search.reach(there, node, search.best[node] + self.lattice.step(node, self.heading)):
                break
            if search.best[there] == NEVER:  # past the limit
                break
            node = there
        return min(self.walked - before, 1 << 30)

    def _turn(self, cell: int, search: Search) -> bool:
        """Face the next step, and say whether there is one."""
        if not self.touching:
            # Face so that a wall is on the left. In the open, walk straight on until there is one.
            for turn in range(4):
                if self._blocked(cell, self.heading + turn + 3, search):
                    self.heading, self.touching = (self.heading + turn) & 3, True
                    break
            else:
                return True
        for turn in range(3, 7):
            if not self._blocked(cell, self.heading + turn, search):
                self.heading = (self.heading + turn) & 3
                return True
        return False

    def _blocked(self, cell: int, heading: int, search: Search) -> bool:
        there = cell + self.lattice.offset[heading & 3]
        return self.lattice.value(there) == WALL or search.best[there] == -NEVER
