"""The methods that work on every space. Each is the one loop, given another order or goal."""

from collections.abc import Callable
from math import fsum, inf

import numpy as np

from clew.errors import NegativeCycle
from clew.messages import amount
from clew.model.query import Found, Query
from clew.search.arrays import Numbers, view
from clew.search.bestfirst import Goal, Links, Order, Search
from clew.search.deadline import SLICE
from clew.search.goals import FromBothEnds, Passes
from clew.search.orders import AStar, ByDepth, Greedy
from clew.search.trees import find_cycle, path_to

FOLLOWING_A_GUESS = "astar", "you gave a guess of the cost that remains, so the search can lean toward the goal"
WITH_EQUAL_STEPS = "breadthfirst", "every step costs the same, so the first way to reach the goal is the shortest"
WITH_NEGATIVE_STEPS = "bellmanford", "some steps cost less than nothing, so a way that looks dear may turn out cheapest"

AT_A_GOAL = Goal()
SHALLOWEST, DEEPEST = ByDepth(1), ByDepth(-1)
ROUND_BY_ROUND = ByDepth(1, keeps_first_way=False)


def best_first(query: Query, links: Links, order: Order | None, width: float | None, optimal: bool) -> Found:
    """Run the loop from the starts to a goal."""
    space, test = query.space, query.test
    goal = AT_A_GOAL if test is None else Passes(lambda number: test(space.node_at(number)))
    search = query.begin(links, order, goal, width)
    query.deadline.run(search)
    found = Found(search.path(), search.expanded, optimal, search.cut_off)
    space.pool.give_back(search)
    return found


def breadthfirst(query: Query) -> Found:
    """The fewest steps, whatever they cost."""
    return best_first(query, query.space.forward, SHALLOWEST, 1, query.space.uniform)


def depthfirst(query: Query) -> Found:
    """Any route, by always going on from the newest node."""
    return best_first(query, query.space.forward, DEEPEST, None, False)


def greedy(query: Query) -> Found:
    """Any route, by always going on from the node that looks nearest to the goal."""
    return best_first(query, query.space.forward, Greedy(query.make_guess()), None, False)


def dijkstra(query: Query) -> Found:
    """The cheapest route, by spreading in order of cost."""
    return best_first(query, query.space.route_links(), None, query.space.bucket_width, True)


def astar(query: Query) -> Found:
    """The cheapest route, by spreading toward the goal."""
    space, order = query.space, AStar(query.make_guess())
    return best_first(query, space.route_links(), order, space.guided_width, query.trusts_guess)


def bidirectional(query: Query) -> Found:
    """The cheapest route, by spreading from both ends until their floors add up to the best meeting (Pohl, 1971)."""
    space = query.space
    ahead = query.but(goals=[]).begin(space.route_links(), None, None, space.bucket_width)
    behind = query.but(starts=query.goals, goals=[]).begin(
        space.route_links(backward=True), None, None, space.bucket_width
    )
    both = FromBothEnds(ahead, behind)
    query.deadline.run(both)
    met = ahead if ahead.cost <= behind.cost else behind
    path = None
    if met.found >= 0 and met.cost <= query.limit:
        path = np.concatenate([path_to(ahead.came_from, met.found), path_to(behind.came_from, met.found)[-2::-1]])
    found = Found(path, both.expanded, True, ahead.cut_off or behind.cut_off or met.found >= 0)
    space.pool.give_back(ahead)
    space.pool.give_back(behind)
    return found


def bellmanford(query: Query) -> Found:
    """The cheapest route where costs may be negative, by improving ways round by round until none improves."""
    space = query.space
    try:
        search = _spread_round_by_round(query.but(limit=inf), space.forward)
    except NegativeCycle:  # one from which no goal can be reached spoils nothing
        search = spread(query.but(avoid=query.avoid + dead_ends(query)), space.forward)
    ends = ((search.best[goal], goal) for goal in query.listed_goals() if search.best[goal] > -inf)
    cost, goal = min(ends, default=(inf, 0))
    within = cost < inf and cost <= query.limit
    found = Found(path_to(search.came_from, goal) if within else None, search.expanded, True, cost < inf)
    space.pool.give_back(search)
    return found


def dead_ends(query: Query) -> list[int]:
    """Return the nodes from which no goal can be reached."""
    return unreached(query.but(starts=query.listed_goals()), query.space.backward)


def unreached(query: Query, links: Links) -> list[int]:
    """Return the nodes that these links do not lead to from the starts."""
    space = query.space
    search = query.but(goals=[], limit=inf, trace=None, queue=None).begin(links, SHALLOWEST, None, 1)
    query.deadline.run(search)
    numbers: list[int] = np.flatnonzero(np.asarray(search.best)[: space.size] == inf).tolist()
    space.pool.give_back(search)
    return numbers


def spread(query: Query, links: Links, goal: Goal | None = None) -> Search:
    """Find the cheapest way to every node, or to those that `goal` waits for. The caller gives the search back.

    With negative costs the limit is left to the caller, since a way may pass it and come back.
    """
    space = query.space
    if space.negative:
        return _spread_round_by_round(query.but(limit=inf), links)
    search = query.begin(links, None, goal, space.bucket_width)
    query.deadline.run(search)
    return search


def _spread_round_by_round(query: Query, links: Links) -> Search:
    """Bellman (1958) and Ford (1956). A cycle among the pointers to previous nodes is a negative cycle."""
    space = query.space
    search = query.begin(links, ROUND_BY_ROUND, None, 1)
    starts, slices, done = set(query.starts), 0, False
    while not done:
        done = search.advance(min(SLICE, 4 * space.size))
        query.deadline.check(search.expanded)
        slices += 1
        if not done and slices % (1 + 4 * space.size // SLICE):
            continue
        reached = np.flatnonzero(np.isfinite(search.best)).astype(np.int32)
        # A start points to itself, and so does a node whose own loop is negative; but only a start is still at 0.
        rooted = reached[np.asarray(search.came_from)[reached] == reached].tolist()
        looped = [node for node in rooted if search.best[node] != 0 or node not in starts]
        if cycle := 2 * looped[:1] or find_cycle(search.came_from, view(reached)):
            rounding = _raise_if_negative(query, np.array(cycle, np.int32), links, search)
            return _spread_round_by_round(query.but(margin=max(rounding, 2 * query.margin)), links)
    return search


def _raise_if_negative(query: Query, cycle: Numbers, links: Links, search: Search) -> float:
    """Report the cycle, unless it is below zero only by rounding, as 0.3 - 0.1 - 0.2 is. Return that rounding."""
    space = query.space
    cycle = cycle if links is space.forward else cycle[::-1].copy()
    costs = space.check_steps(cycle, None).tolist()
    noise = 0 if space.whole else 2.0**-52 * fsum(map(abs, costs))
    if fsum(costs) < -noise:
        nodes, cost = space.nodes_at(cycle), space.plain(fsum(costs))
        lap = " > ".join([*map(space.format, nodes[:12]), *["..."][: len(nodes) > 12]])
        raise NegativeCycle(f"no route is cheapest: each lap of {lap} costs {amount(cost)}", nodes, cost)
    return noise + 2.0**-51 * len(costs) * float(np.abs(np.asarray(search.best)[cycle]).max())


METHODS: dict[str, Callable[[Query], Found]] = {
    method.__name__: method
    for method in (breadthfirst, depthfirst, greedy, dijkstra, astar, bidirectional, bellmanford)
}
