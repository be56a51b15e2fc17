"""The best way from here to there."""

from collections.abc import Callable, Iterable
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from clew.errors import BadInput, GaveUp, NoRoute
from clew.messages import flag, listing, quote
from clew.model.methods import Method
from clew.model.prepared import BY_THE_INDEX, serves
from clew.model.query import Found, Query
from clew.model.route import Route
from clew.model.tree import Tree
from clew.queries.asking import as_space, ask
from clew.queries.hops import with_max_steps, within_steps
from clew.search.arrays import Numbers

SHORT_NAMES = {"bfs": "breadthfirst", "dfs": "depthfirst", "a*": "astar"}

if TYPE_CHECKING:
    from typing import Unpack, overload

    from clew.model.move import StateRoute
    from clew.model.public import Node
    from clew.queries.signatures import (
        Cells,
        End,
        Foreign,
        Guess,
        HasRoutes,
        MethodName,
        QueueName,
        RouteOf,
        RouteOptions,
        Successors,
    )
    from clew.spaces.grids.route import GridRoute

if TYPE_CHECKING:

    @overload
    def route(
        space: HasRoutes[RouteOf], start: Any = None, goal: Any = None, **options: Unpack[RouteOptions]
    ) -> RouteOf: ...
    @overload
    def route(
        space: Callable[[Node], Any], start: End[Node], goal: End[Node], **options: Unpack[RouteOptions]
    ) -> StateRoute[Node]: ...
    @overload
    def route(
        space: Successors[Node], start: End[Node], goal: End[Node], **options: Unpack[RouteOptions]
    ) -> Route[Node]: ...
    @overload
    def route(space: Cells, start: Any = None, goal: Any = None, **options: Unpack[RouteOptions]) -> GridRoute: ...
    @overload
    def route(space: Foreign, start: Any = None, goal: Any = None, **options: Unpack[RouteOptions]) -> Route[Any]: ...


def route(
    space: Any,
    start: Any = None,
    goal: Any = None,
    *,
    method: "MethodName" = "auto",
    guess: "Guess | None" = None,
    admissible: bool = False,
    queue: "QueueName | None" = None,
    via: Iterable[Any] | None = None,
    avoid: Any = None,
    limit: float | None = None,
    max_steps: int | None = None,
    timeout: float | None = None,
    any_angle: bool = False,
    snap: bool = False,
    trace: bool = False,
    weighted: bool = False,
    max_states: int | None = None,
) -> Any:
    """Find the cheapest route, or raise `NoRoute`.

    A set as `start` or `goal` means whichever is nearest, and a function as `goal` is a test for having arrived.
    A maze has its own start and goal. The route passes the nodes in `via` in order, stays out of those in `avoid`,
    costs at most `limit` and has at most `max_steps` steps. After `timeout` seconds the search raises `GaveUp`.

    `guess` is the heuristic: it estimates the cost from a node to the goal. With a function of your own, the route is
    called optimal only if you promise, by `admissible=True`, that it never overestimates. `trace=True` fills
    `Route.explored`. On a grid, `any_angle=True` gives a route of straight lines between the cells where it turns,
    and `snap=True` moves an end or a stop out of a wall.

    Where the space is a function, `weighted=True` says that it yields `(state, cost)`, and the search gives up
    after meeting `max_states` states.

    >>> route({"hut": {"lake": 2, "pass": 7}, "lake": {"pass": 3}}, "hut", "pass")
    <Route from 'hut' to 'pass': cost 5, 2 steps, by dijkstra>
    """
    searched = space if snap is False or not flag("snap", snap) else (space := as_space(space, weighted)).snapping()
    query = ask(
        searched,
        start,
        goal,
        via,
        avoid,
        limit,
        timeout,
        guess,
        admissible,
        queue,
        trace,
        any_angle,
        weighted,
        max_states,
    )
    if searched is not space:
        query = query.but(space=space)
    if max_steps is not None:
        return within_steps(with_max_steps(query, max_steps, method))
    return through_stops(query, method) if query.via else answer(query, method)


def answer(query: Query, name: str) -> Route[Any]:
    """Answer a query with the named method, or with the one that the space chooses."""
    name, why = method_for(query, name)
    if query.binding.knows_parts and query.binding.apart(query):
        raise no_route(query, False)
    method = query.binding.methods[name]
    found = method.run(query)
    if found.path is None:
        if found.cut_off and not found.optimal:
            raise GaveUp(f"{name} found nothing{query.within()}, but a route may exist")
        raise no_route(query, found.cut_off)
    if query.transitions.free and method.exact and name != "hierarchy":
        found = _shortest_of_the_cheapest(query, method, found)
    route: Route[Any] = query.space.route_type(query, found, name, why)
    return route


def method_for(query: Query, name: str) -> tuple[str, str]:
    """Return the method that a name stands for and the reason for it, or refuse one that cannot answer."""
    return _choose(query) if name == "auto" else _as_asked(query, name)


def _choose(query: Query) -> tuple[str, str]:
    if serves(query):
        return BY_THE_INDEX
    usual = query.binding.usual if len(query.goals) == 1 and query.heuristic is None else None
    return usual or query.binding.choose(query)


def _as_asked(query: Query, asked: str) -> tuple[str, str]:
    name, methods = str(asked).lower().replace("-", "").replace("_", ""), query.binding.methods
    name = SHORT_NAMES.get(name, name)
    if name == "auto":
        return _choose(query)
    if name not in methods:
        where = query.space.kind + " at any angle" * (not query.transitions.certifiable)
        raise BadInput(f"a {where} has no method {quote(asked)}; choose {listing(['auto', *methods])}")
    if refusal := methods[name].refusal(query):
        raise BadInput(f"cannot use {name}: {refusal}")
    return name, f"you asked for it; {methods[name].how}"


def _shortest_of_the_cheapest(query: Query, method: Method, found: Found) -> Found:
    """Over free steps a cheapest route may wander. Search again with tolls, and keep that route if it is as cheap."""
    assert found.path is not None
    costs = query.transitions.steps_along(found.path).cost
    if costs.all():
        return found
    again = method.run(query.with_tolls(len(costs)).but(trace=None))
    cost = float(costs.sum())
    if again.path is None or query.transitions.cost_along(again.path) > cost + query.transitions.tolerance(cost) / 4:
        return found
    return found.but(path=again.path, cost=None)


def through_stops(query: Query, method: str) -> Route[Any]:
    """Join the cheapest routes from each stop to the next."""
    routes: list[Route[Any]] = []
    spent = 0.0
    for leg in query.legs():
        if len(routes) < len(query.via) and callable(leg.heuristic):  # it estimates the way to the last goal only
            leg = leg.but(heuristic=_nothing, admissible=True)
        leg = leg.but(limit=inf if query.transitions.negative else query.limit - spent)
        try:
            last = answer(leg, method)
        except NoRoute as error:
            reason = no_route(query, True) if spent and query.limit < inf else error
            raise NoRoute(str(reason), partial(_closest_after, query, len(routes), leg)) from None
        routes.append(last)
        spent += last.cost
    if spent > query.limit:
        raise no_route(query, True)
    paths: list[Any] = [leg.found.path for leg in routes]
    path = np.concatenate([paths[0], *[later[1:] for later in paths[1:]]])
    found = Found(path, sum([leg.expanded for leg in routes]), all([leg.optimal for leg in routes]), cost=spent)  # noqa: C419
    route: Route[Any] = query.space.route_type(query, found, last.method, last.why)
    return route


def _nothing(node: Any) -> float:
    return 0


def no_route(query: Query, cut_off: bool) -> NoRoute:
    """Return the error that says why there is no route."""
    goal = query.codec.format_all(query.goals) or "a node that passes the test"
    ends = f"no route from {query.codec.format_all(query.starts)} to {goal}"
    if cut_off:
        reason = query.within()
    else:
        reason = " that keeps out of the avoided nodes" if query.avoid else f": {query.binding.explain(query)}"
    return NoRoute(ends + reason, partial(_closest, query))


def _closest_after(query: Query, stops: int, leg: Query) -> Route[Any] | None:
    """Return the route through the stops that can be reached, and on as far as the failed leg gets."""
    if (last := _closest(leg)) is None:
        return None
    ends = {"via": query.via[:stops], "goals": last.query.goals, "test": None, "heuristic": None, "limit": inf}
    return through_stops(query.afresh().but(**ends), "auto")


def _closest(failed: Query) -> Route[Any] | None:
    query = failed.afresh().but(via=[], heuristic=None)
    nearest = query.binding.nearest(query, partial(_reachable, query))
    return None if nearest is None else answer(query.but(goals=[nearest], test=None, limit=inf), "auto")


def _reachable(query: Query) -> Numbers:
    tree = Tree(query.but(goals=[]))
    return tree.numbers(tree.reached)
