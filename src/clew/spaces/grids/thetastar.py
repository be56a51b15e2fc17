"""Theta* (Nash, Daniel, Koenig and Felner, 2007): a cell may be reached straight from its neighbour's parent.

Its routes are usually within a hair of the shortest at any angle, but that is not proven. On a flat grid of equal cells
it need only visit the corners of walls (Uras and Koenig, 2015).
"""

import cython

from clew.search.bestfirst import Links, Search
from clew.spaces.grids.lattice import Lattice
from clew.spaces.grids.subgoals import Subgoals

if not cython.compiled:
    from clew.search.bestfirst import EXPANDED, NEVER
    from clew.search.machine import sqrt
    from clew.spaces.grids.lattice import WALL

LATE = 2**62
MOST_ROUNDS = 32


class ThetaStar(Links):
    """Straight lines between the centres of cells. A line may not touch a wall, not even at a corner."""

    def __init__(
        self,
        near: Lattice,
        far: Lattice,
        strides: tuple[int, ...],
        sides: tuple[float, ...],
        cheapest: float,
        unit: float,
    ) -> None:
        """Steps to a neighbour keep to the open cells of `near`, and longer lines to those of `far`."""
        self.calls_python = False
        self.near, self.far, self.cheapest, self.unit = near, far, cheapest / unit, unit
        self.plane, self.row = strides[0] if len(strides) == 3 else 2**31 - 1, strides[len(strides) - 2]
        self.deep, self.down, self.across = sides[0], sides[len(sides) - 2], sides[len(sides) - 1]

    def expand(self, node: int, search: Search) -> int:
        parent = search.came_from[node]
        for move in range(len(self.near.offset)):
            there = node + self.near.offset[move]
            if search.state[there] & EXPANDED or not self._is_clear(self.near, there, search):
                continue
            if search.best[parent] + self.cheapest * self._length(parent, there) >= search.best[there]:
                continue
            direct = search.best[parent] + self._cost(self.far, parent, there, search)
            stepwise = search.best[node] + self._cost(self.near, node, there, search)
            if direct <= stepwise * (1 + 1e-12):  # three cells in a line need no turn between them
                search.reach(there, parent, direct)
            else:
                search.reach(there, node, stepwise)
        return 256  # lines are long

    def line(self, start: int, end: int, search: Search) -> float:
        """Return the cost of going straight from one cell to another, or infinity."""
        return self._cost(self.far, start, end, search)

    def tighten(self, turns: list[int], search: Search) -> list[int]:
        """Return a route over equal cells, with each turn dropped or moved to a neighbour while that shortens it."""
        for _ in range(MOST_ROUNDS):
            kept = [turns[0]]
            for place in range(1, len(turns) - 1):
                before, after = kept[len(kept) - 1], turns[place + 1]
                if self._cost(self.far, before, after, search) == WALL:
                    kept.append(self._best_turn(before, turns[place], after, search))
            kept += turns[max(len(turns) - 1, 1) :]
            if kept == turns:
                break
            turns = kept
        return turns

    def _best_turn(self, before: int, turn: int, after: int, search: Search) -> int:
        best, least = turn, (self._length(before, turn) + self._length(turn, after)) * (1 - 1e-12)
        for move in range(len(self.far.offset)):
            there = turn + self.far.offset[move]
            length = self._length(before, there) + self._length(there, after)
            if length >= least or not self._is_clear(self.far, there, search):
                continue
            if self._cost(self.far, there, before, search) + self._cost(self.far, there, after, search) < WALL:
                best, least = there, length
        return best

    def _length(self, start: int, end: int) -> float:
        return self.unit * sqrt(
            (self.deep * (end // self.plane - start // self.plane)) ** 2
            + (self.down * (end % self.plane // self.row - start % self.plane // self.row)) ** 2
            + (self.across * (end % self.row - start % self.row)) ** 2
        )

    def _cost(self, cells: Lattice, start: int, end: int, search: Search) -> float:
        """Add up each crossed cell's cost times the length within it. Whole numbers tell which side is met next."""
        gap0 = end // self.plane - start // self.plane
        gap1 = end % self.plane // self.row - start % self.plane // self.row
        gap2 = end % self.row - start % self.row
        step0, step1, step2 = (
            self.plane if gap0 > 0 else -self.plane,
            self.row if gap1 > 0 else -self.row,
            1 if gap2 > 0 else -1,
        )
        whole = 2 * max(abs(gap0), 1) * max(abs(gap1), 1) * max(abs(gap2), 1)
        every0 = whole // abs(gap0) if gap0 else LATE
        every1 = whole // abs(gap1) if gap1 else LATE
        every2 = whole // abs(gap2) if gap2 else LATE
        due0, due1, due2 = every0 // 2, every1 // 2, every2 // 2
        cell, then, total = start, 0, 0.0
        while cell != end:
            now = min(due0, due1, due2)
            total += cells.value(cell) * (now - then)
            move0, move1, move2 = step0 * (due0 == now), step1 * (due1 == now), step2 * (due2 == now)
            if (due0 == now) + (due1 == now) + (due2 == now) > 1 and not self._corner_is_clear(
                cells, cell, move0, move1, move2, search
            ):
                return WALL
            cell, then = cell + move0 + move1 + move2, now
            if not self._is_clear(cells, cell, search):
                return WALL
            due0, due1, due2 = (
                due0 + every0 * (due0 == now),
                due1 + every1 * (due1 == now),
                due2 + every2 * (due2 == now),
            )
        return (total + cells.value(cell) * (whole - then)) / whole * self._length(start, end)

    def _corner_is_clear(self, cells: Lattice, cell: int, move0: int, move1: int, move2: int, search: Search) -> bool:
        for corner in range(1, 7):
            if not self._is_clear(
                cells, cell + move0 * (corner >> 2) + move1 * (corner >> 1 & 1) + move2 * (corner & 1), search
            ):
                return False
        return True

    def _is_clear(self, cells: Lattice, cell: int, search: Search) -> bool:
        return cells.value(cell) < WALL and search.best[cell] > -NEVER


class FromCornerToCorner(Links):
    """Theta* on a subgoal graph. It holds a cheapest route of diagonal steps, and each edge is a clear line."""

    def __init__(self, sight: ThetaStar, subgoals: Subgoals, goals: list[int]) -> None:
        self.calls_python = True
        self.sight, self.subgoals, self.goals = sight, subgoals, goals

    def expand(self, node: int, search: Search) -> int:
        with cython.gil:
            for subgoal in self.subgoals.access(node):
                self._reach(node, self.subgoals.cells[subgoal], search)
            for goal in self.goals:
                if self.sight.line(node, goal, search) < WALL:
                    self._reach(node, goal, search)
        return 1

    def _reach(self, node: int, there: int, search: Search) -> None:
        parent = search.came_from[node]
        direct = search.best[parent] + self.sight._length(parent, there)
        if direct < search.best[there]:
            if parent == node or self.sight.line(there, parent, search) < WALL:
                search.reach(there, parent, direct)
            else:
                search.reach(there, node, search.best[node] + self.sight._length(node, there))
