"""The best way from here to there."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import inf
from typing import Any

import numpy as np

from clew.errors import BadInput, GaveUp, NoRoute
from clew.messages import listing, option, quote
from clew.model import indexed, methods
from clew.model.query import Found, Query
from clew.model.route import Route
from clew.model.tree import Tree
from clew.queries.asking import as_space, ask
from clew.search.arrays import Numbers
from clew.search.goals import Trace

METHODS = methods.METHODS | {"hierarchy": indexed.hierarchy}
SHORT_NAMES = {"bfs": "breadthfirst", "dfs": "depthfirst", "a*": "astar"}
NEEDS_RISING_COSTS = "dijkstra", "astar", "bidirectional", "idastar"
HOW_IT_GOES = {
    "breadthfirst": "it tries all ways of one step, then of two, and so finds the fewest steps",
    "depthfirst": "it follows one way until it is stuck, and takes the first route that it finds",
    "greedy": "it always heads for what looks nearest to the goal, and takes the first route that it finds",
    "dijkstra": "it spreads in order of cost, so the first way to settle on the goal is the cheapest",
    "astar": "it spreads in order of the cost so far plus a guess of what remains",
    "bidirectional": "it spreads from both ends until no better meeting is possible",
    "bellmanford": "it improves every way round by round, which copes with negative costs",
    "hierarchy": "it climbs the shortcuts of a prepared index from both ends",
}


def route(
    space: Any,
    start: Any = None,
    goal: Any = None,
    *,
    method: str = "auto",
    guess: Callable[[Any], float] | str | None = None,
    admissible: bool = False,
    queue: str | None = None,
    via: Iterable[Any] | None = None,
    avoid: Any = None,
    limit: float | None = None,
    timeout: float | None = None,
    any_angle: bool = False,
    trace: bool = False,
    weighted: bool = False,
    max_states: int | None = None,
) -> Route:
    """Find the cheapest route, or raise `NoRoute`.

    A set as `start` or `goal` means whichever is nearest, and a function as `goal` is a test for having arrived.
    A maze has its own start and goal. The route passes the nodes in `via` in order, stays out of those in `avoid`,
    and costs at most `limit`. After `timeout` seconds the search raises `GaveUp`.

    `guess` estimates the cost from a node to the goal. With a function of your own, the route is called optimal
    only if you promise, by `admissible=True`, that it never overestimates. `trace=True` fills `Route.explored`.
    On a grid, `any_angle=True` gives a route of straight lines between the cells where it turns.

    Where the space is a function, `weighted=True` says that it yields `(state, cost)`, and the search gives up
    after meeting `max_states` states.

    >>> route({"hut": {"lake": 2, "pass": 7}, "lake": {"pass": 3}}, "hut", "pass")
    <Route from 'hut' to 'pass': cost 5, 2 steps, by dijkstra>
    """
    space = as_space(space, weighted, max_states)
    via = list(via) if isinstance(via, Iterator) else via
    query = ask(space.at_any_angle if any_angle else space, start, goal, via)
    if via is not None:
        query.pass_through(via)
    if not (avoid is None and limit is None and timeout is None):
        query.restrict(avoid, limit, timeout)
    if not (guess is None and queue is None):
        query.steer(guess, admissible, queue)
    if trace:
        query.trace = Trace()
    return through_stops(query, method) if query.via else answer(query, method)


def answer(query: Query, method: str) -> Route:
    """Answer a question with the named method, or with the one that the space chooses."""
    space = query.space
    method, why = _choose(query) if method == "auto" else _as_asked(query, method)
    if space.known_apart(query):
        raise no_route(query, False)
    search = space.methods.get(method) or METHODS[method]
    found = search(query) if query.limit == inf else _within_limit(query, search)
    if found.path is not None:
        return Route(query, found, method, why)
    if found.cut_off and not found.optimal:
        limit = space.format_cost(query.limit)
        raise GaveUp(f"{method} found nothing within the limit of {limit}, but a route may exist")
    raise no_route(query, found.cut_off)


def _within_limit(query: Query, search: Callable[[Query], Found]) -> Found:
    """Methods add costs in different orders, which round differently. What counts is the sum along the route."""
    space = query.space
    if space.negative or not space.listed:
        return search(query)
    found = search(query.but(limit=query.limit * (1 + 1e-9)))
    if found.path is None or (space.cost_along(found.path) if found.cost is None else found.cost) <= query.limit:
        return found
    if not space.certifiable:
        return found._replace(path=None, cut_off=True)
    return methods.best_first(query, space.forward, None, space.bucket_width, True)


def _choose(query: Query) -> tuple[str, str]:
    return indexed.CLIMBING if indexed.serves(query) else query.space.choose(query)


def _as_asked(query: Query, name: str) -> tuple[str, str]:
    space = query.space
    method = str(name).lower().replace("-", "").replace("_", "")
    method = SHORT_NAMES.get(method, method)
    if method == "auto":
        return _choose(query)
    if method not in METHODS and method not in space.methods:
        offered = listing(["auto", *METHODS | dict(space.methods)])
        raise BadInput(f"a {space.kind} has no method {quote(name)}; choose {offered}")
    if space.negative and method in NEEDS_RISING_COSTS:
        raise BadInput(
            f"{method} can be wrong where costs are negative; use bellmanford, or leave out {option('method')}"
        )
    if method == "bidirectional" and query.test is not None:
        raise BadInput("a search from both ends needs a goal to start from, not a test")
    return method, f"you asked for it; {space.how_they_go.get(method) or HOW_IT_GOES[method]}"


def through_stops(query: Query, method: str) -> Route:
    """Join the cheapest routes from each stop to the next."""
    legs = query.legs()
    routes, spent = [], 0.0
    for leg in legs:
        if leg is not legs[-1] and callable(leg.guess):  # it estimates the way to the last goal only
            leg.guess = lambda node: 0
            leg.admissible = True
        # The limit is checked on the sum, so a leg's share may be generous by a rounding error.
        leg.limit = inf if query.space.negative else query.limit - spent + 1e-9 * abs(spent)
        try:
            routes.append(answer(leg, method))
        except NoRoute as error:
            reason = no_route(query, True) if spent and query.limit < inf else error
            raise NoRoute(str(reason), partial(_closest_after, query, len(routes), leg)) from None
        spent += routes[-1].cost
    if spent > query.limit:
        raise no_route(query, True)
    path = np.concatenate([routes[0]._path, *(later._path[1:] for later in routes[1:])])
    found = Found(path, sum(leg.expanded for leg in routes), all(leg.optimal for leg in routes), cost=spent)
    return Route(query, found, routes[-1].method, routes[-1].why)


def no_route(query: Query, cut_off: bool) -> NoRoute:
    """Return the error that says why there is no route."""
    space = query.space
    goal = space.format_all(query.goals) or "a node that passes the test"
    ends = f"no route from {space.format_all(query.starts)} to {goal}"
    if cut_off:
        reason = f"{ends} within the limit of {space.format_cost(query.limit)}"
    else:
        reason = f"{ends}{' that keeps out of the avoided nodes' if query.avoid else f': {space.explain(query)}'}"
    return NoRoute(reason, lambda: _closest(query.afresh().but(via=[], guess=None)))


def _closest_after(query: Query, stops: int, leg: Query) -> Route | None:
    """Return the route through the stops that can be reached, and on as far as the failed leg gets."""
    if (last := no_route(leg, False).closest) is None:
        return None
    ends = {"via": query.via[:stops], "goals": [int(last._path[-1])], "test": None, "guess": None, "limit": inf}
    return through_stops(query.afresh().but(**ends), "auto")


def _closest(query: Query) -> Route | None:
    def reachable() -> Numbers:
        tree = Tree(query.but(goals=[]), query.space.forward)
        return tree.numbers(tree.reached)

    nearest = query.space.nearest(query, reachable)
    return None if nearest is None else answer(query.but(goals=[nearest], test=None, limit=inf), "auto")
