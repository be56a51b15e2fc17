"""The methods that a grid has of its own, and its choice among all of them."""

from math import inf
from typing import TYPE_CHECKING, cast

from clew import methods
from clew.errors import BadInput, GaveUp
from clew.grids.flood import Flood
from clew.grids.hand import LeftHand
from clew.grids.jumps import Jumps
from clew.question import Found, Question
from clew.search.arrays import view
from clew.search.orders import AStar
from clew.speech import count, option

if TYPE_CHECKING:
    from clew.grids.grid import Grid


def breadthfirst(question: Question) -> Found:
    """The fewest steps; in one byte a cell where the grid and the question are simple enough."""
    grid = cast("Grid", question.space)
    if not (grid.uniform and len(grid.shape) == 2 and question.plain and question.limit == inf):
        return methods.breadthfirst(question)
    try:
        flood = grid.floods.pop()
    except IndexError:
        flood = Flood(grid.cells.padded)
    flood.begin(question.starts, question.goals[0])
    question.watch.run(flood)
    found = Found(flood.path(), flood.expanded, True)
    grid.floods.append(flood)
    return found


def leftturn(question: Question) -> Found:
    """Any route, by keeping the left hand on the wall."""
    grid = cast("Grid", question.space)
    if len(grid.shape) != 2 or len(question.starts) != 1:
        raise BadInput("wall following needs one start, and a flat grid with walls to follow")
    hand = LeftHand(grid.forward)
    found = methods.best_first(question, hand, methods.DEEPEST, None, False)
    if found.path is None and not found.cut_off:
        raise GaveUp(
            f"the wall follower came full circle after {count(hand.walked, 'step')} without meeting the goal; "
            "a route may still exist, and breadthfirst would find it"
        )
    return found._replace(expanded=hand.walked)


def jps(question: Question) -> Found:
    """The cheapest route, by A* over jump points."""
    grid = cast("Grid", question.space)
    if not grid.jumpable or len(question.goals) != 1 or question.avoid:
        raise BadInput(
            "jump point search needs one goal, nothing to avoid, and a flat grid of equal, square cells with "
            f"{option('diagonal', True)}; astar has no such needs"
        )
    straight, slanted = grid.jump_costs
    jumps = Jumps(grid.bits[0], grid.bits[1], question.goals[0], straight, slanted, grid.cut_corners)
    found = methods.best_first(question, jumps, AStar(question.make_guess()), None, question.trusts_guess)
    return found if found.path is None else Found(jumps.fill_in(view(found.path)), found.expanded, found.optimal)


def choose(grid: "Grid", question: Question) -> tuple[str, str]:
    """Return the fastest exact method, and the reason."""
    if question.guess is not None:
        return methods.FOLLOWING_A_GUESS
    aimed = len(question.goals) == 1
    if aimed and grid.jumpable and not question.avoid:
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
