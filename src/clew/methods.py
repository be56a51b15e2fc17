"""The methods that work on every space. Each is the one loop, given another order or goal."""

from collections.abc import Callable
from math import fsum, inf

import numpy as np

from clew.errors import NegativeCycle
from clew.question import Found, Question
from clew.search.arrays import Numbers, view
from clew.search.bestfirst import Goal, Links, Order, Search
from clew.search.goals import FromBothEnds, Passes
from clew.search.orders import AStar, ByDepth, Greedy
from clew.search.trees import find_cycle, path_to
from clew.search.watch import SLICE
from clew.speech import amount

FOLLOWING_A_GUESS = "astar", "you gave a guess of the cost that remains, so the search can lean toward the goal"
WITH_EQUAL_STEPS = "breadthfirst", "every step costs the same, so the first way to reach the goal is the shortest"
WITH_NEGATIVE_STEPS = "bellmanford", "some steps cost less than nothing, so a way that looks dear may turn out cheapest"

AT_A_GOAL = Goal()
SHALLOWEST, DEEPEST = ByDepth(1), ByDepth(-1)
ROUND_BY_ROUND = ByDepth(1, keeps_first_way=False)


def best_first(question: Question, links: Links, order: Order | None, width: float | None, optimal: bool) -> Found:
    """Run the loop from the starts to a goal."""
    space, test = question.space, question.test
    goal = AT_A_GOAL if test is None else Passes(lambda number: test(space.node_at(number)))
    search = question.begin(links, order, goal, width)
    question.watch.run(search)
    found = Found(search.path(), search.expanded, optimal, search.cut_off)
    space.pool.give_back(search)
    return found


def breadthfirst(question: Question) -> Found:
    """The fewest steps, whatever they cost."""
    return best_first(question, question.space.forward, SHALLOWEST, 1, question.space.uniform)


def depthfirst(question: Question) -> Found:
    """Any route, by always going on from the newest node."""
    return best_first(question, question.space.forward, DEEPEST, None, False)


def greedy(question: Question) -> Found:
    """Any route, by always going on from the node that looks nearest to the goal."""
    return best_first(question, question.space.forward, Greedy(question.make_guess()), None, False)


def dijkstra(question: Question) -> Found:
    """The cheapest route, by spreading in order of cost."""
    return best_first(question, question.space.route_links(), None, question.space.bucket_width, True)


def astar(question: Question) -> Found:
    """The cheapest route, by spreading toward the goal."""
    space, order = question.space, AStar(question.make_guess())
    return best_first(question, space.route_links(), order, space.guided_width, question.trusts_guess)


def bidirectional(question: Question) -> Found:
    """The cheapest route, by spreading from both ends until their floors add up to the best meeting (Pohl, 1971)."""
    space = question.space
    ahead = question.but(goals=[]).begin(space.route_links(), None, None, space.bucket_width)
    behind = question.but(starts=question.goals, goals=[]).begin(
        space.route_links(backward=True), None, None, space.bucket_width
    )
    both = FromBothEnds(ahead, behind)
    question.watch.run(both)
    met = ahead if ahead.cost <= behind.cost else behind
    path = None
    if met.found >= 0 and met.cost <= question.limit:
        path = np.concatenate([path_to(ahead.came_from, met.found), path_to(behind.came_from, met.found)[-2::-1]])
    found = Found(path, both.expanded, True, ahead.cut_off or behind.cut_off or met.found >= 0)
    space.pool.give_back(ahead)
    space.pool.give_back(behind)
    return found


def bellmanford(question: Question) -> Found:
    """The cheapest route where costs may be negative, by improving ways round by round until none improves."""
    space = question.space
    try:
        search = _spread_round_by_round(question.but(limit=inf), space.forward)
    except NegativeCycle:  # one from which no goal can be reached spoils nothing
        search = spread(question.but(avoid=question.avoid + dead_ends(question)), space.forward)
    ends = ((search.best[goal], goal) for goal in question.listed_goals() if search.best[goal] > -inf)
    cost, goal = min(ends, default=(inf, 0))
    within = cost < inf and cost <= question.limit
    found = Found(path_to(search.came_from, goal) if within else None, search.expanded, True, cost < inf)
    space.pool.give_back(search)
    return found


def dead_ends(question: Question) -> list[int]:
    """Return the nodes from which no goal can be reached."""
    return unreached(question.but(starts=question.listed_goals()), question.space.backward)


def unreached(question: Question, links: Links) -> list[int]:
    """Return the nodes that these links do not lead to from the starts."""
    space = question.space
    search = question.but(goals=[], limit=inf, trace=None, queue=None).begin(links, SHALLOWEST, None, 1)
    question.watch.run(search)
    numbers: list[int] = np.flatnonzero(np.asarray(search.best)[: space.size] == inf).tolist()
    space.pool.give_back(search)
    return numbers


def spread(question: Question, links: Links, goal: Goal | None = None) -> Search:
    """Find the cheapest way to every node, or to those that `goal` waits for. The caller gives the search back.

    With negative costs the limit is left to the caller, since a way may pass it and come back.
    """
    space = question.space
    if space.negative:
        return _spread_round_by_round(question.but(limit=inf), links)
    search = question.begin(links, None, goal, space.bucket_width)
    question.watch.run(search)
    return search


def _spread_round_by_round(question: Question, links: Links) -> Search:
    """Bellman (1958) and Ford (1956). A cycle among the pointers to previous nodes is a negative cycle."""
    space = question.space
    search = question.begin(links, ROUND_BY_ROUND, None, 1)
    starts, slices, done = set(question.starts), 0, False
    while not done:
        done = search.advance(min(SLICE, 4 * space.size))
        question.watch.check(search.expanded)
        slices += 1
        if not done and slices % (1 + 4 * space.size // SLICE):
            continue
        reached = np.flatnonzero(np.isfinite(search.best)).astype(np.int32)
        # A start points to itself, and so does a node whose own loop is negative; but only a start is still at 0.
        rooted = reached[np.asarray(search.came_from)[reached] == reached].tolist()
        looped = [node for node in rooted if search.best[node] != 0 or node not in starts]
        if cycle := 2 * looped[:1] or find_cycle(search.came_from, view(reached)):
            rounding = _raise_if_negative(question, np.array(cycle, np.int32), links, search)
            return _spread_round_by_round(question.but(margin=max(rounding, 2 * question.margin)), links)
    return search


def _raise_if_negative(question: Question, cycle: Numbers, links: Links, search: Search) -> float:
    """Report the cycle, unless it is below zero only by rounding, as 0.3 - 0.1 - 0.2 is. Return that rounding."""
    space = question.space
    cycle = cycle if links is space.forward else cycle[::-1].copy()
    costs = space.check_steps(cycle, None).tolist()
    noise = 0 if space.whole else 2.0**-52 * fsum(map(abs, costs))
    if fsum(costs) < -noise:
        nodes, cost = space.nodes_at(cycle), space.plain(fsum(costs))
        lap = " > ".join([*map(space.spell, nodes[:12]), *["..."][: len(nodes) > 12]])
        raise NegativeCycle(f"no route is cheapest: each lap of {lap} costs {amount(cost)}", nodes, cost)
    return noise + 2.0**-51 * len(costs) * float(np.abs(np.asarray(search.best)[cycle]).max())


METHODS: dict[str, Callable[[Question], Found]] = {
    method.__name__: method
    for method in (breadthfirst, depthfirst, greedy, dijkstra, astar, bidirectional, bellmanford)
}
