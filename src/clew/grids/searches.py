"""The methods that a grid has of its own, and its choice among all of them."""

from math import inf
from typing import TYPE_CHECKING, cast

from clew import methods
from clew.errors import BadInput, GaveUp
from clew.grids.flood import Flood
from clew.grids.hand import LeftHand
from clew.question import Found, Question
from clew.speech import count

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
    if len(grid.shape) != 2 or len(question.starts) != 1 or not grid.two_way_passable:
        raise BadInput("wall following needs one start, and a flat grid with walls to follow")
    hand = LeftHand(grid.forward)
    found = methods.best_first(question, hand, methods.DEEPEST, None, False)
    if found.path is None and not found.cut_off:
        raise GaveUp(
            f"the wall follower came full circle after {count(hand.walked, 'step')} without meeting the goal; "
            "a route may still exist, and breadthfirst would find it"
        )
    return found._replace(expanded=hand.walked)


def choose(grid: "Grid", question: Question) -> tuple[str, str]:
    """Return the fastest exact method, and the reason."""
    if question.guess is not None:
        return methods.FOLLOWING_A_GUESS
    aimed = len(question.goals) == 1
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
