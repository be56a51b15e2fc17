"""The methods that a grid has of its own, and its choice among all of them."""

from math import inf
from typing import TYPE_CHECKING, cast

from clew.errors import BadInput, GaveUp
from clew.messages import count, option
from clew.model import methods
from clew.model.query import Found, Query
from clew.search.arrays import view
from clew.search.orders import AStar
from clew.spaces.grids.breadthfirst import Flood
from clew.spaces.grids.jumppoints import Jumps
from clew.spaces.grids.wallfollower import LeftHand

if TYPE_CHECKING:
    from clew.spaces.grids.grid import Grid


def breadthfirst(query: Query) -> Found:
    """The fewest steps; in one byte a cell where the grid and the question are simple enough."""
    grid = cast("Grid", query.space)
    if not (grid.uniform and len(grid.shape) == 2 and query.plain and query.limit == inf):
        return methods.breadthfirst(query)
    try:
        flood = grid.floods.pop()
    except IndexError:
        flood = Flood(grid.cells.padded)
    flood.begin(query.starts, query.goals[0])
    query.deadline.run(flood)
    found = Found(flood.path(), flood.expanded, True)
    grid.floods.append(flood)
    return found


def leftturn(query: Query) -> Found:
    """Any route, by keeping the left hand on the wall."""
    grid = cast("Grid", query.space)
    if len(grid.shape) != 2 or len(query.starts) != 1:
        raise BadInput("wall following needs one start, and a flat grid with walls to follow")
    hand = LeftHand(grid.forward)
    found = methods.best_first(query, hand, methods.DEEPEST, None, False)
    if found.path is None and not found.cut_off:
        raise GaveUp(
            f"the wall follower came full circle after {count(hand.walked, 'step')} without meeting the goal; "
            "a route may still exist, and breadthfirst would find it"
        )
    return found._replace(expanded=hand.walked)


def jps(query: Query) -> Found:
    """The cheapest route, by A* over jump points."""
    grid = cast("Grid", query.space)
    if not grid.jumpable or len(query.goals) != 1 or query.avoid:
        raise BadInput(
            "jump point search needs one goal, nothing to avoid, and a flat grid of equal, square cells with "
            f"{option('diagonal', True)}; astar has no such needs"
        )
    straight, slanted = grid.jump_costs
    jumps = Jumps(grid.bits[0], grid.bits[1], query.goals[0], straight, slanted, grid.cut_corners)
    found = methods.best_first(query, jumps, AStar(query.make_guess()), None, query.trusts_guess)
    return found if found.path is None else Found(jumps.fill_in(view(found.path)), found.expanded, found.optimal)


def choose(grid: "Grid", query: Query) -> tuple[str, str]:
    """Return the fastest exact method, and the reason."""
    if query.guess is not None:
        return methods.FOLLOWING_A_GUESS
    aimed = len(query.goals) == 1
    if aimed and grid.jumpable and not query.avoid:
        return "jps", "all cells cost the same and diagonals are allowed, so the search can jump over open ground"
    if grid.uniform and not (aimed and grid.roomy):
        walled = " and the walls leave a guess little to go on" if aimed else ""
        return "breadthfirst", f"every step costs the same{walled}, so the first way to reach the goal is the shortest"
    if aimed and grid.guess_is_sharp:
        return (
            "astar",
            "the distance to the goal is a good guess of the cost that remains, so the search leans that way",
        )
    if aimed:
        return "dijkstra", "cells differ so much in cost that the distance to the goal says little"
    return "dijkstra", "steps differ in cost and there is no single goal to aim at"
