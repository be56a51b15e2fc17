"""The index of a prepared grid.

A flat grid of equal cells gets a contraction hierarchy of its subgoal graph (Uras and Koenig, 2018). Any other gets
one of all its steps, which is used just as a graph's is. Where that would be too dense, landmarks guide A* instead.
"""

from collections.abc import Sequence
from itertools import chain
from math import inf

import numpy as np

from clew.model.manytomany import Table, sweeps
from clew.model.prepared import build_index
from clew.model.query import Found, Query
from clew.model.tree import Tree
from clew.search.arcs import ArcArrays, sort_arcs
from clew.search.arrays import Costs, Numbers, view
from clew.search.deadline import Deadline
from clew.search.hierarchy.index import Hierarchy
from clew.search.landmarks import place_landmarks
from clew.search.steps import Steps
from clew.spaces.grids.binding import GridBinding
from clew.spaces.grids.neighbourhoods import Square
from clew.spaces.grids.subgoals import Subgoals
from clew.spaces.grids.transitions import GridTransitions

CHUNK = 1 << 14  # nodes whose steps are listed between two looks at the clock
MOST_TERRAIN = 128**2  # cells; over smooth ground so many ways nearly tie that a larger hierarchy takes minutes
NO_SUBGOALS = np.zeros(0, np.int32)
PAIR = 16  # cells that a search passes in the time that one entry of a matrix takes


def subgoals_of(transitions: GridTransitions) -> Subgoals | None:
    """Return the subgoals of a grid, if its cheapest routes turn only at the corners of walls."""
    moves = transitions.moves
    if not (isinstance(moves, Square) and len(moves.strides) == 2 and transitions.alike) or transitions.free:
        return None
    lengths = transitions.lengths[[0, 1, 4] if moves.slanted else [0, 1]].tolist()
    if moves.slanted and not max(lengths[:2]) <= lengths[2] <= sum(lengths[:2]):  # zigzags or stairs would be cheaper
        return None
    return Subgoals(transitions.cells.padded.view(bool), lengths, moves.cut_corners)


def add_index(binding: GridBinding, workers: int, deadline: Deadline) -> None:
    """Index a grid that nothing uses yet."""
    transitions, nodes = binding.transitions, binding.codec.every()
    if (subgoals := subgoals_of(transitions)) is not None:
        if hierarchy := build_index(_subgoal_graph(subgoals, deadline), workers, deadline):
            transitions.subgoal_index = SubgoalIndex(subgoals, hierarchy)
    elif not (transitions.model.heights and len(nodes) > MOST_TERRAIN):
        transitions.index = build_index(_all_steps(transitions, nodes, deadline), workers, deadline)
    if not (transitions.index or transitions.subgoal_index):
        transitions.landmarks = place_landmarks(
            nodes,
            lambda node, reverse: Tree(Query(None, binding, [node], deadline=deadline), reverse).all_costs().copy(),
        )


def _all_steps(transitions: GridTransitions, nodes: Numbers, deadline: Deadline) -> ArcArrays:
    parts = []
    for begin in range(0, len(nodes) or 1, CHUNK):
        deadline.check()
        parts.append(transitions.steps_from(nodes[begin : begin + CHUNK])[:3])
    tail, head, cost = (view(np.concatenate(column)) for column in zip(*parts, strict=True))
    return sort_arcs(transitions.size, tail, head, cost, False)


def _subgoal_graph(subgoals: Subgoals, deadline: Deadline) -> ArcArrays:
    """It has one spare node, so that a grid with no corners has a graph too."""
    count, parts = len(subgoals.cells), []
    for begin in range(0, count or 1, CHUNK):
        deadline.check()
        first, head, cost = _flat(list(map(subgoals.neighbours, range(begin, min(begin + CHUNK, count)))))
        tail = np.repeat(np.arange(begin, begin + len(first) - 1, dtype=np.int32), np.diff(first))
        once = tail < head  # from its other end an edge might cost a rounding more or less
        parts.append((tail[once], head[once], cost[once]))
    tails, heads, costs = (view(np.concatenate(column)) for column in zip(*parts, strict=True))
    return sort_arcs(count + 1, tails, heads, costs, True)


def _flat(rows: list[dict[int, float]]) -> tuple[Numbers, Numbers, Costs]:
    first = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    costs = np.fromiter(chain.from_iterable(map(dict.values, rows)), float, first[-1])
    return first, np.fromiter(chain.from_iterable(rows), np.int32, first[-1]), costs


class SubgoalIndex:
    """A grid's subgoals, and the hierarchy of the graph between them."""

    def __init__(self, subgoals: Subgoals, hierarchy: Hierarchy) -> None:
        self.subgoals, self.hierarchy = subgoals, hierarchy

    def route(self, query: Query) -> Found:
        """Return the cheapest of the routes from each start to each goal."""
        best, least, expanded, pool = None, inf, 0, self.hierarchy.pool
        for start in query.starts:
            for goal in query.goals:
                turns: Numbers | None = NO_SUBGOALS
                if self.subgoals.direct(start, goal) == inf:
                    scratch = pool.take()
                    turns = scratch.find(self.subgoals.access(start), self.subgoals.access(goal))
                    expanded += scratch.expanded
                    pool.give_back(scratch)
                if turns is not None:
                    path, cost = self.subgoals.fill_in(start, view(turns), goal)
                    if cost < least:
                        best, least = path, cost
        if best is None or least > query.limit:
            return Found(None, expanded, True, best is not None)
        return Found(best, expanded, True, False, least)

    def table(self, query: Query, targets: Numbers, rows: int) -> Table | None:
        """Return what fills a matrix, unless there are so many targets that a search for each row is quicker."""
        if sweeps(query.transitions, rows, len(targets)) or PAIR * len(targets) > query.transitions.size:
            return None
        return SubgoalTable(self, targets, query.deadline)


class SubgoalTable(Table):
    """The costs between cells, which enter the hierarchy by the subgoals that they reach directly."""

    def __init__(self, index: SubgoalIndex, targets: Numbers, deadline: Deadline) -> None:
        self.subgoals = index.subgoals
        super().__init__(index.hierarchy, Steps.of([]), targets, False, False, deadline)

    def access(self, places: Numbers, backward: bool) -> tuple[Numbers, Numbers, Costs]:
        return _flat(list(map(self.subgoals.access, places.tolist())))

    def fill(self, sources: Sequence[int], out: Costs) -> None:
        super().fill(sources, out)
        self.subgoals.add_direct(view(np.array(sources, np.int32)), view(self.targets), view(out.reshape(-1)))
