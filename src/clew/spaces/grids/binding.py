"""Which search suits a grid, and why one failed."""

import math
from collections.abc import Callable
from copy import copy
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from clew.model.binding import FOLLOWING_A_GUESS, WITH_EQUAL_STEPS, Binding, Choice
from clew.model.query import Query
from clew.search.arrays import Numbers, view
from clew.search.orders import Heuristic
from clew.search.pool import SMALL, Pool
from clew.spaces.grids.breadthfirst import BreadthFirst
from clew.spaces.grids.changes import with_walls
from clew.spaces.grids.codec import GridCodec
from clew.spaces.grids.jumppoints import Bits, pack, patched
from clew.spaces.grids.methods import METHODS, by_subgoals
from clew.spaces.grids.transitions import GridTransitions

if TYPE_CHECKING:
    from clew.model.manytomany import Table

JUMPING = "jps", "all cells cost the same and diagonals are allowed, so the search can jump over open ground"
BY_SUBGOALS = "hierarchy", "it is prepared, so the search need only climb the shortcuts between the corners of walls"
BY_LANDMARKS = "astar", "it is prepared, so the costs from a few landmarks give a close guess of what remains"
IN_CORRIDORS = (
    "breadthfirst",
    "every step costs the same and the walls leave a guess little to go on, "
    "so the first way to reach the goal is the shortest",
)
IN_THE_OPEN = "astar", "the distance to the goal is a good guess of the cost that remains, so the search leans that way"


class GridBinding(Binding):
    """A grid, with the tables that its searches have needed so far."""

    methods = METHODS
    codec: GridCodec
    transitions: GridTransitions

    def __init__(self, codec: GridCodec, transitions: GridTransitions) -> None:
        super().__init__(codec, transitions)
        self.heuristics, self.jumpable = transitions.moves.heuristics, transitions.alike and transitions.moves.jumpable
        self.handed = transitions.moves.handed

    @property
    def notes(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(self.codec.moved or ())

    def snapping(self) -> Self:
        """Return the binding for one query, whose ends are moved out of walls. It shares the tables of this one."""
        if self.jumpable:
            _ = self.bits
        other = copy(self)
        vars(other).update(vars(self), marks=self.marks, usual=self.usual, codec=copy(self.codec))
        for name in "at_any_angle", "last_avoided":  # these hold the other codec
            vars(other).pop(name, None)
        other.codec.moved = {}
        return other

    def avoiding(self, numbers: list[int]) -> Self:
        """A slanted step must not slip between two avoided cells, nor any heading enter one, so those become walls."""
        if not (self.transitions.moves.slanted or self.transitions.termini):
            return self
        for avoided, other in self.last_avoided:
            if avoided == numbers:
                return other
        walls = np.array(numbers, np.int32)
        other = self.over(self.transitions.with_cells(with_walls(self.transitions.cells, walls)))
        if self.jumpable:
            other.inherit_bits(self.bits, walls)
        self.last_avoided[:] = [(numbers, other)]
        return other

    @cached_property
    def last_avoided(self) -> list[tuple[list[int], Self]]:
        """At most one answer of `avoiding`, since in one tick of a game all units keep out of the same cells."""
        return []

    def inherit_bits(self, bits: tuple[Bits, ...], changed: Numbers) -> None:
        """Take over the `bits` of a grid that differs in some cells."""
        self.bits = patched(bits, view(changed), self.transitions.cells.padded)

    @cached_property
    def bits(self) -> tuple[Bits, ...]:
        """The rows and the columns as machine words, for jump point search."""
        return pack(self.transitions.cells.padded), pack(self.transitions.cells.padded.T)

    @cached_property
    def marks(self) -> Pool:
        """Scratch for breadth-first search."""
        return Pool(partial(BreadthFirst, self.transitions.cells.padded))

    @cached_property
    def at_any_angle(self) -> "GridBinding":
        """The same grid, with routes in straight lines."""
        from clew.spaces.grids.anyangle import at_any_angle

        return at_any_angle(self.codec, self.transitions)

    # Choosing a search

    @cached_property
    def roomy(self) -> bool:
        """Whether most open cells lie in open ground, and not in corridors, judging by some of the rows."""
        cells = self.transitions.cells
        rows = cells.padded.reshape(-1, cells.padded.shape[-1])
        every = len(rows) // 16 | 1
        upper, lower = cells.open_within(rows[:-1:every]), cells.open_within(rows[1::every])
        both = upper & lower
        return bool(np.count_nonzero(both[:, 1:] & both[:, :-1]) > 0.25 * np.count_nonzero(lower))

    @cached_property
    def usual(self) -> Choice | None:  # type: ignore[override]
        return None if self.transitions.subgoal_index else self._toward_one_goal

    @cached_property
    def _toward_one_goal(self) -> Choice:
        typical = self.transitions.typical_costs
        if self.jumpable:
            return JUMPING
        if self.transitions.landmarks:
            return BY_LANDMARKS
        if self.transitions.uniform and not (self.roomy and self.heuristics):
            return IN_CORRIDORS
        if self.heuristics and len(typical) and typical[len(typical) // 2] <= 2 * self.transitions.cells.cheapest:
            return IN_THE_OPEN
        return "dijkstra", "cells differ so much in cost that the distance to the goal says little"

    def choose(self, query: Query) -> Choice:
        if query.heuristic is not None:
            return FOLLOWING_A_GUESS
        if self.transitions.subgoal_index and by_subgoals(query):
            return BY_SUBGOALS
        if len(query.goals) == 1:
            return self._toward_one_goal
        if self.transitions.uniform:
            return WITH_EQUAL_STEPS
        return "dijkstra", "steps differ in cost and there is no single goal to aim at"

    def table(self, query: Query, targets: Numbers, rows: int) -> "Table | None":
        index = self.transitions.subgoal_index
        return index.table(query, targets, rows) if index and not query.avoid else None

    def heuristic(self, query: Query) -> Heuristic:
        if query.heuristic is not None or len(query.goals) != 1 or not self.heuristics:
            return super().heuristic(query)
        if self.transitions.landmarks is None:
            return self.named_heuristic(self.heuristics[0], query)
        from clew.search.landmarks import ByLandmarks

        return ByLandmarks(self.transitions.landmarks, query.goals[0])

    def named_heuristic(self, name: str, query: Query) -> Heuristic:
        return self.transitions.moves.heuristic(name, self.transitions.prices, query.goals)

    # Explaining a failure

    @cached_property
    def _parts(self) -> NDArray[Any]:
        return self.transitions.moves.parts(self.transitions.cells.open_within(self.transitions.cells.padded))

    def apart(self, query: Query) -> bool:
        if not (self.knows_parts and query.goals):
            return False
        return set(map(self._parts.item, query.starts)).isdisjoint(map(self._parts.item, query.goals))

    def explain(self, query: Query) -> str:
        self.knows_parts = self.transitions.size > SMALL  # where one search has failed, others will
        for role, ends in ("start", query.starts), ("goal", query.goals):
            if len(ends) == 1 and not self.transitions.model.heights and self.transitions.forward.is_walled_in(ends[0]):
                return f"the {role} is walled in"
        return self.obstacle()

    def obstacle(self) -> str:
        """Say what parts two cells."""
        clearance = self.codec.clearance
        walls = f"no gap leaves a clearance of {clearance:g}" if clearance else "walls part the two"
        return self.transitions.model.obstacle() or walls

    def nearest(self, query: Query, reachable: Callable[[], Numbers]) -> int | None:
        only_walls_matter = self.transitions.model.even and not query.avoid and query.limit == math.inf
        if not (self.knows_parts and only_walls_matter and len(query.goals) == 1):
            return super().nearest(query, reachable)
        parts = self._parts.reshape(-1)[query.starts]
        return self.codec.nearest_where(query.goals[0], lambda box: np.isin(self._parts[box], parts))
