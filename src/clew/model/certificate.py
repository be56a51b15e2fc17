"""Checking a route without trusting the search that found it.

Give each node a potential, with the starts at 0 or below. If no step raises it by more than the step costs, no route
costs less than the potential of its goal. Any search may propose the potentials: only this test, made with NumPy on
the space's own list of steps, is believed.
"""

import math
from collections import defaultdict
from typing import Any

import numpy as np

from clew.errors import Refuted
from clew.messages import amount, count
from clew.model.bellmanford import dead_ends
from clew.model.methods import dijkstra
from clew.model.query import Found, Query
from clew.model.transitions import MissingStep, Transitions
from clew.model.tree import Tree
from clew.search.arrays import Costs, Numbers
from clew.search.steps import Steps

CHUNK = 1 << 16


def verify(query: Query, found: Found, cost: float) -> bool:
    """Raise Refuted unless the route is real, costs what it says, and is the cheapest. Say if that last is proven."""
    assert found.path is not None
    costs = _step_costs(query, found.path, found.edges)
    slack = query.transitions.tolerance(math.fsum(np.abs(costs)))
    if not abs(math.fsum(costs) - cost) <= slack:
        raise Refuted(f"the steps add up to {amount(math.fsum(costs))}, not {amount(cost)}")
    _check_rules(query, found.path, cost - slack)
    if not query.transitions.certifiable:
        return found.optimal
    ceiling = math.inf if query.transitions.negative else cost
    if query.max_steps is None:
        least = sum(_least_cost(leg, ceiling, slack) for leg in query.legs())
    else:
        least = _least_within_steps(query, query.max_steps, ceiling)
    if least < cost - slack:
        cheaper = f"a route of cost {amount(query.transitions.plain(least))} beats this one of {amount(cost)}"
        raise Refuted(cheaper + _blame_heuristic(query, slack))
    return True


def _step_costs(query: Query, path: Numbers, edges: Numbers | None) -> Costs:
    try:
        return query.transitions.check_steps(path, edges).cost
    except MissingStep as error:
        tail, head = (query.codec.format_all([end]) for end in error.args)
        raise Refuted(f"there is no step from {tail} to {head}") from None


def _check_rules(query: Query, path: Numbers, cost: float) -> None:
    if not set(query.avoid).isdisjoint(path.tolist()):
        raise Refuted("the route enters a node that it was to avoid")
    if path[0] not in query.starts:
        raise Refuted("the route does not begin at the start")
    if not query.arrived(path[-1:]).all():
        raise Refuted("the route does not end at the goal")
    place, nodes = 0, path.tolist()
    for (stop,) in query.via:
        try:
            place = nodes.index(stop, place)
        except ValueError:
            raise Refuted(f"the route does not pass {query.codec.format_all([stop])} in its turn") from None
    if query.max_steps is not None and len(path) - 1 > query.max_steps:
        raise Refuted(f"the route has more than {count(query.max_steps, 'step')}")
    if cost > query.limit:
        raise Refuted(f"the route is not{query.within()}")


def _least_cost(query: Query, ceiling: float, slack: float) -> float:
    """Return a proven lower bound on the cost of any route."""
    tree = _checked_potentials(query, ceiling, slack)
    reached = tree.numbers(tree.reached)
    return float(_at(tree, reached[query.arrived(reached)], ceiling).min(initial=ceiling))


def _least_within_steps(query: Query, most: int, ceiling: float) -> float:
    """Return the least cost of any route of at most so many steps, by the plain recurrence over all steps."""
    numbers = np.unique(np.array(query.starts, np.int32))
    costs = np.zeros(len(numbers))
    for _ in range(most):
        steps = query.transitions.steps_from(query.passable(numbers))
        totals = costs[numbers.searchsorted(steps.tail)] + steps.cost
        allowed = ~np.isin(steps.head, query.avoid) & (totals < ceiling)
        before, (numbers, places) = costs, np.unique(np.r_[numbers, steps.head[allowed]], return_inverse=True)
        costs = np.full(len(numbers), math.inf)
        np.minimum.at(costs, places, np.r_[before, totals[allowed]])
        if np.array_equal(costs, before):
            break
    return float(costs[query.arrived(numbers)].min(initial=ceiling))


def tight(transitions: Transitions, here: Any, there: Any, cost: Any = 0) -> Any:
    """Say of some steps whether each is as cheap as any way to its head, given the least costs at both ends."""
    return here + cost - there <= np.minimum(1e-12 * (abs(here) + abs(cost)), 0.25 if transitions.whole else math.inf)


def verify_ties(query: Query, starts: Numbers, given: Steps, cost: float) -> bool:
    """Raise Refuted unless these are just the tight steps that lead from a start to a goal at the least `cost`."""
    transitions = query.transitions
    slack = transitions.tolerance(cost)
    ceiling = math.inf if transitions.negative else cost + slack + 1e-300
    tree = _checked_potentials(query, ceiling, slack)
    reached = tree.numbers(tree.reached)
    ending = query.arrived(reached) & tight(transitions, _at(tree, reached, math.inf), cost)
    steps = transitions.steps_from(query.passable(reached[~ending]))
    here, there = (_at(tree, ends, math.inf) for ends in steps[:2])
    steps = steps.only(tight(transitions, here, there, steps.cost) & (there < math.inf) & (steps.tail != steps.head))
    first = [start for start in query.starts if tight(transitions, 0, _at(tree, np.array([start], np.int32), math.inf))]
    useful = _spread(first, steps.tail, steps.head) & _spread(reached[ending].tolist(), steps.head, steps.tail)
    expected = {row for row in zip(*(column.tolist() for column in steps), strict=True) if useful.issuperset(row[:2])}
    found = set(zip(*(column.tolist() for column in given), strict=True))
    for tail, head, *_ in sorted(expected ^ found)[:1]:
        step = f"the step from {query.codec.format_all([tail])} to {query.codec.format_all([head])}"
        raise Refuted(f"the routes are wrong about {step}")
    if useful.intersection(first) != set(starts.tolist()):
        raise Refuted("the routes are wrong about where they may begin")
    return True


def _spread(sources: list[int], tails: Numbers, heads: Numbers) -> set[int]:
    onward, seen, waiting = defaultdict(set), set(sources), list(sources)
    for tail, head in zip(tails.tolist(), heads.tolist(), strict=True):
        onward[tail].add(head)
    while waiting:
        new = onward[waiting.pop()] - seen
        waiting += new
        seen |= new
    return seen


def least_costs(query: Query, ceiling: float, slack: float) -> Costs:
    """Return a proven lower bound on the cost of any route to each of the goals."""
    ceiling = math.inf if query.transitions.negative else ceiling
    return _at(_checked_potentials(query, ceiling, slack), np.array(query.goals, np.int32), ceiling)


def _checked_potentials(query: Query, ceiling: float, slack: float) -> Tree:
    """Return potentials that pass the test, if the `ceiling` stands for all those above it."""
    transitions = query.transitions
    if transitions.negative:  # a cycle that leads to no goal spoils nothing
        dead = dead_ends(query)
        query = query.but(avoid=query.avoid + dead, starts=sorted(set(query.starts).difference(dead)))
    tree = Tree(query.afresh().but(goals=[], limit=ceiling + slack))
    reached = tree.numbers(tree.reached)
    for first in range(0, len(reached), CHUNK):
        steps = transitions.steps_from(query.passable(reached[first : first + CHUNK]))
        here, there = _at(tree, steps.tail, ceiling), _at(tree, steps.head, ceiling)
        rounding = np.minimum(1e-13 * (np.abs(here) + np.abs(steps.cost)), 0.25 if transitions.whole else math.inf)
        if ((there - here > steps.cost + slack + rounding) & ~np.isin(steps.head, query.avoid)).any():
            raise Refuted("the search's own distances are inconsistent, which is a fault in clew")
    if (_at(tree, np.array(query.starts, np.int32), ceiling) > 0).any():
        raise Refuted("the search's own distances do not begin at the start, which is a fault in clew")
    return tree


def _at(tree: Tree, numbers: Numbers, ceiling: float) -> Costs:
    slots = numbers if tree.listed is None else tree.listed.searchsorted(numbers).astype(np.int32)
    slots = np.minimum(slots, len(tree.cost) - 1)
    return np.where(tree.numbers(slots) == numbers, np.minimum(tree.cost[slots], ceiling), ceiling)


def _blame_heuristic(query: Query, slack: float) -> str:
    """Name a node on the cheapest route at which the user's guess was too high."""
    if not callable(query.heuristic) or query.transitions.negative:
        return ""
    for leg in query.legs():
        best = dijkstra(leg.afresh()).path
        assert best is not None
        remaining = np.append(np.cumsum(_step_costs(query, best, None)[::-1])[::-1], 0)
        for number, left in zip(best.tolist(), remaining.tolist(), strict=True):
            if (guess := query.estimate(number)) > left + slack:
                where, left = query.codec.format_all([number]), query.transitions.plain(left)
                return f": the guess at {where} is {amount(guess)}, but only {amount(left)} remains"
    return ""
