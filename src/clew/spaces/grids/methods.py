"""The methods that a grid has of its own."""

from math import inf
from typing import Any

from clew.errors import GaveUp
from clew.messages import count, option
from clew.model import methods, prepared
from clew.model.methods import GENERAL, Method, best_first, table
from clew.model.query import Found, Query
from clew.search.orders import AStar
from clew.spaces.grids.jumppoints import JumpPoints
from clew.spaces.grids.wallfollower import WallFollower

MOST_PAIRS = 64
WIDE = 50_000  # cells, from which enough jump points can be waiting for buckets to beat the heap


def breadthfirst(query: Query) -> Found:
    """The fewest steps; in one byte a cell where the grid and the query are simple enough."""
    grid: Any = query.binding
    if not (grid.transitions.uniform and grid.transitions.moves.cross and query.plain and query.limit == inf):
        return methods.breadthfirst(query)
    search = grid.marks.take()
    search.begin(query.starts, query.goals[0])
    query.deadline.run(search)
    found = Found(search.path(), search.expanded, True)
    grid.marks.give_back(search)
    return found


def astar(query: Query) -> Found:
    """Where few routes tie, the loop may take a bucket at a time, unless someone is watching."""
    steps: Any = query.transitions
    order = AStar(query.binding.heuristic(query), query.trace is None and steps.varied)
    return best_first(query, steps.route_forward, order, steps.guided_width, query.trusts_heuristic)


def leftturn(query: Query) -> Found:
    """Any route, by keeping the left hand on the wall."""
    grid: Any = query.binding
    follower = WallFollower(grid.transitions.forward)
    found = best_first(query, follower, methods.DEEPEST, None, False)
    if found.path is None and not found.cut_off:
        raise GaveUp(
            f"the wall follower came full circle after {count(follower.walked, 'step')} without meeting the goal; "
            "a route may still exist, and breadthfirst would find it"
        )
    return found.but(expanded=follower.walked)


def _unless_walls(query: Query) -> str | None:
    grid: Any = query.binding
    if grid.handed and len(query.starts) == 1:
        return None
    return "wall following needs one start, and a flat grid of squares with walls to follow and no links or turn costs"


def _has_walls(query: Query) -> bool:
    grid: Any = query.binding
    return not grid.transitions.model.heights


def jps(query: Query) -> Found:
    """The cheapest route, by A* over jump points."""
    grid: Any = query.binding
    steps = grid.transitions
    jumps = JumpPoints(grid.bits, query.goals[0], steps.jump_lengths, steps.moves.cut_corners)
    width = steps.jump_lengths[0] / 4 if steps.size > WIDE and query.heuristic is None else None
    found = best_first(query, jumps, AStar(grid.heuristic(query), True), width, query.trusts_heuristic)
    if found.path is None:
        return found
    path, cost = jumps.fill_in(found.path.tolist())
    return Found(path, found.expanded, found.optimal, False, cost)


def _unless_jumpable(query: Query) -> str | None:
    grid: Any = query.binding
    if grid.jumpable and len(query.goals) == 1:
        return None
    needs = f"one goal, and a flat grid of equal, square cells with {option('diagonal', True)} and no other rules"
    return f"jump point search needs {needs}; astar has no such needs"


def by_subgoals(query: Query) -> bool:
    """Say whether a query suits a subgoal graph, which takes each start and each goal in turn."""
    return len(query.starts) * len(query.goals) <= MOST_PAIRS and prepared.indexable(query)


def hierarchy(query: Query) -> Found:
    """The cheapest route, from whichever index the grid has."""
    steps: Any = query.transitions
    found: Found = steps.subgoal_index.route(query) if steps.subgoal_index else prepared.hierarchy(query)
    return found


def _unless_prepared(query: Query) -> str | None:
    steps: Any = query.transitions
    if steps.subgoal_index and len(query.starts) * len(query.goals) > MOST_PAIRS:
        return f"this grid's index takes {MOST_PAIRS} pairs of a start and a goal at most; leave out {option('method')}"
    return prepared.unless_served(query, steps.subgoal_index is not None)


METHODS = GENERAL | table(
    prepared.HIERARCHY.but(run=hierarchy, refusal=_unless_prepared),
    GENERAL["breadthfirst"].but(run=breadthfirst),
    GENERAL["astar"].but(run=astar),
    Method(
        "leftturn",
        leftturn,
        "it keeps its left hand on the wall, and takes the first route that it finds",
        exact=False,
        refusal=_unless_walls,
        compared=_has_walls,
    ),
    Method(
        "jps",
        jps,
        "it is A* that jumps over open ground, and stops only where a route might have to turn",
        guided=True,
        refusal=_unless_jumpable,
    ),
)
