"""Costs below zero: improve every way round by round until none improves (Bellman, 1958; Ford, 1956).

A cycle among the pointers to previous nodes is a negative cycle. Where the steps form no cycle at all, one pass in
topological order does the work of all the rounds.
"""

from math import fsum, inf

import numpy as np

from clew.errors import NegativeCycle
from clew.messages import amount
from clew.model.query import Found, Query
from clew.search.arrays import Numbers, view
from clew.search.bestfirst import Links, Search
from clew.search.deadline import SLICE
from clew.search.orders import ByDepth
from clew.search.topological import ByLevel
from clew.search.trees import find_cycle, path_to

ROUND_BY_ROUND = ByDepth(1, keeps_first_way=False)


def bellmanford(query: Query) -> Found:
    """The cheapest route, where costs may be negative."""
    return _to_cheapest_goal(query, _past_dead_ends(query))


def topological(query: Query) -> Found:
    """The same, where the steps form no cycle."""
    return _to_cheapest_goal(query, in_order(query, query.transitions.forward))


def _to_cheapest_goal(query: Query, search: Search) -> Found:
    ends = ((search.best[goal], goal) for goal in query.listed_goals() if search.best[goal] > -inf)
    cost, goal = min(ends, default=(inf, 0))
    path = path_to(search.came_from, goal) if cost < inf else None
    if path is not None and cost > query.limit:  # terms that cancel leave more rounding than their sum would have
        magnitude = np.abs(query.transitions.steps_along(path).cost).sum()
        path = path if cost <= query.stated_limit + query.transitions.tolerance(magnitude) else None
    found = Found(path, search.expanded, True, cost < inf)
    query.end(search)
    return found


def toward_goals(query: Query) -> Search:
    """Spread from the starts, past any negative cycle from which no goal can be reached."""
    return _past_dead_ends(query) if query.transitions.levels is None else in_order(query, query.transitions.forward)


def _past_dead_ends(query: Query) -> Search:
    try:
        return round_by_round(query, query.transitions.forward)
    except NegativeCycle:
        return round_by_round(query.but(avoid=query.avoid + dead_ends(query)), query.transitions.forward)


def dead_ends(query: Query) -> list[int]:
    """Return the nodes from which no goal can be reached."""
    return unreached(query.but(starts=query.listed_goals()), query.transitions.backward)


def unreached(query: Query, links: Links) -> list[int]:
    """Return the nodes that these links do not lead to from the starts."""
    search = query.but(goals=[], limit=inf, trace=None, queue=None, start_costs=None).begin(links, ByDepth(1), None, 1)
    query.deadline.run(search)
    numbers: list[int] = np.flatnonzero(np.asarray(search.best)[: query.transitions.size] == inf).tolist()
    query.end(search)
    return numbers


def in_order(query: Query, links: Links) -> Search:
    """Find the cheapest way to every node of a space that has `levels`. The limit is left to the caller."""
    level = query.transitions.levels
    assert level is not None
    order = ByLevel(level, links is not query.transitions.forward)
    return _run(query, query.but(limit=inf).begin(links, order, None, 1))


def _run(query: Query, search: Search) -> Search:
    if query.trace is not None:
        query.trace.begun(search)
    query.deadline.run(search)
    return search


def round_by_round(query: Query, links: Links) -> Search:
    """Find the cheapest way to every node. The limit is left to the caller, since a way may pass it and come back."""
    size, search = query.transitions.size, query.but(limit=inf, trace=None).begin(links, ROUND_BY_ROUND, None, 1)
    spent = dict(zip(query.starts, query.start_costs or [0.0] * len(query.starts), strict=True))
    slices, done = 0, False
    while not done:
        done = search.advance(min(SLICE, 4 * size))
        query.deadline.check(search.expanded)
        slices += 1
        if not done and slices % (1 + 4 * size // SLICE):
            continue
        reached = np.flatnonzero(np.isfinite(search.best)).astype(np.int32)
        # A start points to itself, and so does a node whose own loop is negative; but only a start is as it began.
        rooted = reached[np.asarray(search.came_from)[reached] == reached].tolist()
        looped = [node for node in rooted if search.best[node] != spent.get(node)]
        if cycle := 2 * looped[:1] or find_cycle(search.came_from, view(reached)):
            rounding = _raise_if_negative(query, np.array(cycle, np.int32), links, search)
            return round_by_round(query.but(margin=max(rounding, 2 * query.margin)), links)
    if query.trace is not None:  # only a search that is known to end is watched
        query.end(search)
        return _run(query, query.but(limit=inf).begin(links, ROUND_BY_ROUND, None, 1))
    return search


def _raise_if_negative(query: Query, cycle: Numbers, links: Links, search: Search) -> float:
    """Report the cycle, unless it is below zero only by rounding, as 0.3 - 0.1 - 0.2 is. Return that rounding."""
    transitions = query.transitions
    cycle = cycle if links is transitions.forward else cycle[::-1].copy()
    costs = transitions.check_steps(cycle, None).cost.tolist()
    noise = 0 if transitions.whole else 2.0**-52 * fsum(map(abs, costs))
    if fsum(costs) < -noise:
        nodes, cost = query.codec.nodes_at(cycle), transitions.plain(fsum(costs))
        lap = " > ".join([*map(query.codec.format, nodes[:12]), *["..."][: len(nodes) > 12]])
        raise NegativeCycle(f"no route is cheapest: each lap of {lap} costs {amount(cost)}", nodes, cost)
    return noise + 2.0**-51 * len(costs) * float(np.abs(np.asarray(search.best)[cycle]).max())
