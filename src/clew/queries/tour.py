"""The travelling salesman's problem: the best way to call at several stops, in any order."""

from math import inf
from typing import Any

import numpy as np

from clew.errors import GaveUp, NoRoute
from clew.messages import flag, in_shell, listing, option
from clew.model.public import Node
from clew.model.query import Query
from clew.model.stops import Stop
from clew.model.tour import Tour
from clew.queries.asking import as_space
from clew.queries.ordering import best_order, legs_of
from clew.queries.rounds import Round, checked_seed
from clew.queries.route import no_route
from clew.queries.signatures import Searchable
from clew.queries.tours import BY_PYVRP, obstacles
from clew.search.arrays import Costs


def tour(
    space: Searchable[Node],
    stops: Any,
    *,
    round_trip: bool = True,
    end: Any = None,
    depart: Any = None,
    avoid: Any = None,
    limit: float | None = None,
    timeout: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    decimal: str | None = None,
    weighted: bool = False,
    max_states: int | None = None,
) -> Tour[Node]:
    """Find the cheapest route that starts at the first stop and calls at all the others, or raise `NoRoute`.

    `stops` is a list of nodes, a dict of nodes by name, or a table, whose time windows are kept. The route comes back
    to the start, or finishes at `end`, a node or a stop's name, or with `round_trip=False` wherever suits it. Up to 20
    stops without time windows, the order is proven best. Otherwise it is a good one, the same for the same `seed`,
    and a `timeout` that comes while it is being improved gives the best so far.

    >>> road = {"A": {"B": 1}, "B": {"A": 1, "C": 2}, "C": {"B": 2, "D": 3}, "D": {"C": 3}}
    >>> found = tour(road, ["B", "D", "A"], round_trip=False)
    >>> found.order, found.nodes, found.cost
    (['B', 'A', 'D'], ['B', 'A', 'B', 'C', 'D'], 7)
    """
    seed = checked_seed(seed)
    job = Round(as_space(space, weighted), stops, flag("round_trip", round_trip), end, decimal)
    job.set_clock(depart)
    job.locate(avoid, limit, timeout, max_states, lenient=False)
    job.measure(workers)
    if job.has_demand:
        job.notes.append(
            f"the demand limits nothing, unless {'--capacity' if in_shell.get() else 'tours(capacity=)'} is given"
        )
    between = [stop for stop in job.stops[1:] if stop.place != job.end]
    if apart := _apart(job.costs_of(listed := [job.stops[0], *job.distinct(between)])):
        raise _cut_off(job, listed[apart[0]], listed[apart[1]] if apart[1] else job.stops[job.end or 0])
    found: Tour[Node] = _within_windows(job, between, seed) if job.has_windows else _shortest(job, between, seed)
    return found


def _shortest(job: Round, stops: list[Stop], seed: int) -> Tour[Any]:
    listed = [job.stops[0], *job.distinct(stops)]
    costs = job.costs_of(listed)
    how = best_order(costs, seed, job.query.deadline)
    if not (cost := legs_of(costs, how.order).sum()) <= job.query.limit or cost == inf:
        raise _too_dear(job.query, how.bound if job.proven else 0)
    return job.tour(job.in_order(stops, [listed[row] for row in how.order]), how)


def _within_windows(job: Round, stops: list[Stop], seed: int) -> Tour[Any]:
    codec = job.query.codec
    for stop, reason in obstacles(job, stops or job.stops[:1], inf):
        raise NoRoute(f"the stop {stop.format(codec)} cannot be served: {reason}")
    order = job.share(stops, [inf], seed).get(0, []) if stops else []
    served = {stop.place for stop in order}
    if left := [stop.format(codec) for stop in stops if stop.place not in served]:
        best = f"the best that was found leaves out {listing(left, 'and', 4)}"
        raise GaveUp(f"the search found no tour{job.query.within()} that keeps every time window; {best}")
    return job.tour(order, BY_PYVRP)


def _apart(costs: Costs) -> list[int]:
    """Return two stops such that every tour would need the missing route from the first to the second, if any."""
    missing = costs == inf
    if missing[0].any():
        return [0, int(missing[0].argmax())]
    if missing[:, 0].any():
        return [int(missing[:, 0].argmax()), 0]
    neither_way: list[int] = np.argwhere(missing & missing.T)[:1].reshape(-1).tolist()
    return neither_way


def _cut_off(job: Round, first: Stop, second: Stop) -> NoRoute:
    """Return the error that names a stop which no tour can include."""
    query = job.query
    tail, head = first.format(query.codec), second.format(query.codec)
    if first.place == 0:
        fault = f"the stop {head} cannot be reached"
    elif second.place == 0:
        fault = f"there is no way back from the stop {tail}, so try {option('round_trip', False)}"
    elif second.place == job.end:
        fault = f"the stop {tail} does not lead to the end"
    else:
        fault = f"neither of the stops {tail} and {head} leads to the other"
    leg = query.but(starts=[first.number], goals=[second.number], via=[])
    error = no_route(leg, query.limit < inf and not query.transitions.negative)
    return NoRoute(f"{fault}; {error}", lambda: error.closest)


def _too_dear(query: Query, bound: float | None) -> NoRoute | GaveUp:
    if bound is None or bound > query.limit:
        return NoRoute(f"no tour of these stops is{query.within()}")
    return GaveUp(f"the search found no tour{query.within()}, but one may exist")
