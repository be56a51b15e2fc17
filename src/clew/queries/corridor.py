"""The least-cost corridor: how dear it is to pass each node on the way from here to there."""

from functools import partial
from math import inf
from typing import Any, cast

from clew.errors import BadInput
from clew.model.tree import Through
from clew.queries.asking import ask, kept
from clew.queries.route import no_route, route
from clew.queries.signatures import DistancesOf, HasDistances, Raw


def corridor(
    space: HasDistances[DistancesOf] | Raw,
    start: Any = None,
    goal: Any = None,
    *,
    avoid: Any = None,
    limit: float | None = None,
    timeout: float | None = None,
) -> DistancesOf:
    """Find, for every node, the cost of the best route from `start` to `goal` that passes it. Raises `NoRoute` if none.

    The result is a `Distances`. With a `limit` it holds only the nodes on routes that cost no more than that, and
    its `route_to(node)` is the whole route through a node.

    >>> dict(corridor({"A": {"B": 4, "C": 1, "D": 9}, "C": {"B": 2}, "D": {"B": 1}}, "A", "B"))
    {'A': 3, 'C': 3, 'B': 3, 'D': 10}
    """
    query = ask(space, start, goal, None, avoid := kept(avoid), limit, timeout)
    if not query.transitions.listed:
        raise BadInput(f"a corridor needs every node listed, and this {query.space.kind} lists none")
    query, kind = query.but(goals=query.listed_goals(), test=None), query.space.distances_type
    half = query.but(goals=[], limit=inf if query.transitions.negative else query.limit)
    ahead, behind = kind(half, False), kind(half.but(starts=query.goals), True)
    found: Any = kind(query, False, Through(query, ahead.tree, behind.tree), (ahead, behind))
    found.rerouted = partial(route, query.space, start, goal, avoid=avoid)
    if not found:
        raise no_route(query, query.limit < inf)
    return cast(DistancesOf, found)
