"""Checking a route without trusting the search that found it.

Give each node a height, with the starts at 0 or below. If no step climbs more than it costs, no route costs less
than the height of its goal. Any search may propose the heights: only this test, made with NumPy on the space's own
list of steps, is believed.
"""

import math

import numpy as np
from numpy.typing import NDArray

from clew.errors import Refuted
from clew.messages import amount
from clew.model.methods import dead_ends, dijkstra
from clew.model.query import Found, Query
from clew.model.tree import Tree
from clew.search.arrays import Costs, Numbers

CHUNK = 1 << 16


def verify(query: Query, found: Found, cost: float) -> bool:
    """Raise Refuted unless the route is real, costs what it says, and is the cheapest. Say if that last is proven."""
    assert found.path is not None
    path = found.path
    costs = query.space.check_steps(path, found.edges)
    slack = 0 if query.space.whole and not (costs % 1).any() else 1e-10 * math.fsum(np.abs(costs))
    if abs(math.fsum(costs) - cost) > slack:
        raise Refuted(f"the steps add up to {amount(math.fsum(costs))}, not {amount(cost)}")
    if not set(query.avoid).isdisjoint(path.tolist()):
        raise Refuted("the route enters a node that it was to avoid")
    if path[0] not in query.starts or not _arrived(query, path[-1:]).all():
        raise Refuted("the route does not join the start to the goal")
    if not query.space.certifiable:
        return found.optimal
    least = sum(_least_cost(leg, cost, slack) for leg in query.legs())
    if least < cost - slack:
        cheaper = f"a route of cost {amount(query.space.plain(least))} beats this one of {amount(cost)}"
        raise Refuted(cheaper + _blame_guess(query, slack))
    return True


def _arrived(query: Query, numbers: Numbers) -> NDArray[np.bool_]:
    if query.test is None:
        return np.isin(numbers, query.goals)
    return np.array([bool(query.test(node)) for node in query.space.nodes_at(numbers)], bool)


def _heights(query: Query, ceiling: float) -> Tree:
    limit = math.inf if query.space.negative else ceiling
    return Tree(query.afresh().but(goals=[], limit=limit), query.space.forward)


def _least_cost(query: Query, ceiling: float, slack: float) -> float:
    """Return a proven lower bound on the cost of any route."""
    tree, roof = _checked_heights(query, ceiling, slack)
    reached = tree.numbers(tree.reached)
    return float(_at(tree, reached[_arrived(query, reached)], roof).min(initial=roof))


def least_costs(query: Query, ceiling: float, slack: float) -> Costs:
    """Return a proven lower bound on the cost of any route to each of the goals."""
    tree, roof = _checked_heights(query, ceiling, slack)
    return _at(tree, np.array(query.goals, np.int32), roof)


def _checked_heights(query: Query, ceiling: float, slack: float) -> tuple[Tree, float]:
    """Return heights that pass the test, and the roof that stands for all those above it."""
    space = query.space
    if space.negative:
        query = query.but(avoid=query.avoid + dead_ends(query))
    tree = _heights(query, ceiling + slack)
    reached = tree.numbers(tree.reached)
    roof = math.inf if space.negative else ceiling
    for first in range(0, len(reached), CHUNK):
        steps = space.steps_from(query.passable(reached[first : first + CHUNK]))
        here, there = _at(tree, steps.tail, roof), _at(tree, steps.head, roof)
        rounding = 0 if space.whole else 1e-13 * (np.abs(here) + np.abs(steps.cost))
        if ((there - here > steps.cost + slack + rounding) & ~np.isin(steps.head, query.avoid)).any():
            raise Refuted("the search's own distances are inconsistent, which is a fault in clew")
    if (_at(tree, np.array(query.starts, np.int32), roof) > 0).any():
        raise Refuted("the search's own distances do not begin at the start, which is a fault in clew")
    return tree, roof


def _at(tree: Tree, numbers: Numbers, roof: float) -> Costs:
    slots = numbers if tree.listed is None else tree.listed.searchsorted(numbers).astype(np.int32)
    slots = np.minimum(slots, len(tree.cost) - 1)
    return np.where(tree.numbers(slots) == numbers, np.minimum(tree.cost[slots], roof), roof)


def _blame_guess(query: Query, slack: float) -> str:
    """Name a node on the cheapest route at which the user's guess was too high."""
    if not callable(query.guess) or query.space.negative:
        return ""
    space = query.space
    for leg in query.legs():
        best = dijkstra(leg.afresh()).path
        assert best is not None
        remaining = np.append(np.cumsum(space.check_steps(best, None)[::-1])[::-1], 0)
        for number, left in zip(best.tolist(), remaining.tolist(), strict=True):
            if (guess := query.ask_guess(number)) > left + slack:
                where = space.format(space.node_at(number))
                return f": the guess at {where} is {amount(guess)}, but only {amount(space.plain(left))} remains"
    return ""
