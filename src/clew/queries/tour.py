"""The travelling salesman's problem: the best way to call at several stops, in any order."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import combinations, islice, pairwise
from math import inf
from numbers import Integral
from typing import Any

import numpy as np

from clew.errors import BadInput, GaveUp, NoRoute
from clew.messages import flag, option, quote
from clew.model.codec import as_mask
from clew.model.public import Node
from clew.model.query import Query, Request
from clew.model.tour import Stop, Tour
from clew.queries.asking import as_space, bind, check_ends, kept, restricted
from clew.queries.matrix import costs_between
from clew.queries.ordering import best_order, legs_of
from clew.queries.route import answer, no_route, through_stops
from clew.queries.signatures import Searchable
from clew.search.arrays import Costs
from clew.search.deadline import Deadline

MOST_STOPS, MOST_LISTED = 2000, 100_000


def tour(
    space: Searchable[Node],
    stops: Iterable[Any] | Mapping[Any, Any],
    *,
    round_trip: bool = True,
    avoid: Any = None,
    limit: float | None = None,
    timeout: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    weighted: bool = False,
    max_states: int | None = None,
) -> Tour[Node]:
    """Find the cheapest route that starts at the first stop and calls at all the others, or raise `NoRoute`.

    `stops` is a list of nodes, or a dict of nodes by name. With `round_trip=False` the route ends at whichever stop
    suits it. Up to 20 stops, the order is proven best. Beyond that it is a good one, the same for the same `seed`,
    and a `timeout` that comes while it is being improved gives the best so far.

    >>> road = {"A": {"B": 1}, "B": {"A": 1, "C": 2}, "C": {"B": 2, "D": 3}, "D": {"C": 3}}
    >>> found = tour(road, ["B", "D", "A"], round_trip=False)
    >>> found.order, found.nodes, found.cost
    (['B', 'A', 'D'], ['B', 'A', 'B', 'C', 'D'], 7)
    """
    if not (isinstance(seed, Integral) and 0 <= int(seed) < 2**32):
        raise BadInput(f"{option('seed')} takes a whole number from 0 to 2**32 - 1, not {quote(seed)}")
    searched, named, avoid = as_space(space, weighted), _named(stops), kept(avoid)
    nodes, round_trip = [node for _, node in named], flag("round_trip", round_trip)
    binding = bind(searched, Request(nodes[0], nodes[0] if round_trip else None, nodes[1:], avoid, max_states))
    asked = [
        Stop(node, name, place, binding.codec.number(node, "stop" if name is None else f"stop {quote(name)} at"))
        for place, (name, node) in enumerate(named)
    ]
    distinct = list(dict.fromkeys(stop.number for stop in asked))
    if len(distinct) > MOST_STOPS:
        raise BadInput(f"a tour has at most {MOST_STOPS:,} stops, not {len(distinct):,}; split them into districts")
    query = Query(searched, binding, distinct[:1], via=[[number] for number in distinct[1:]])
    query = check_ends(restricted(query, avoid, limit, None)).but(deadline=Deadline(timeout))
    costs, proven = _all_legs(query, distinct, workers)
    detours = _by_other_stops(costs) if query.transitions.termini else {}
    if not round_trip:
        costs[:, 0] = 0
    if apart := _apart(costs):
        raise _cut_off(query, [distinct[stop] for stop in apart], asked)
    order, method, why, bound = best_order(costs, int(seed), query.deadline)
    if bound is not None:  # the local search may have taken all the time, and its order is worth finishing
        query = query.afresh()
    bound = bound if proven else 0
    if legs_of(costs, order).max() == inf:
        raise _too_dear(query, bound)
    calls = order + [0] * round_trip
    passed = [[distinct[stop]] for leg in pairwise(calls) for stop in (*detours.get(leg, ()), leg[1])] or [distinct[:1]]
    way = through_stops(query.but(via=passed[:-1], goals=passed[-1], limit=inf), "auto")
    if way.cost > query.limit:
        raise _too_dear(query, bound)
    turn = {distinct[stop]: place for place, stop in enumerate(order)}
    legs = legs_of(costs, order)[: len(calls) - 1].tolist()
    found = way.found.but(optimal=bound is None, bound=None if bound is None else min(bound, way.cost))
    way = searched.route_type(way.query.but(limit=query.limit), found, method, why)
    return Tour(way, sorted(asked, key=lambda stop: turn[stop.number]), legs, round_trip)


def _named(stops: Any) -> list[tuple[Any, Any]]:
    if isinstance(stops, set | frozenset | str) or not isinstance(stops, Iterable) or as_mask(stops) is not None:
        raise BadInput(f"the stops are a list of nodes, of which the first is the start, not {quote(stops)}")
    if isinstance(stops, np.ndarray):
        stops = [tuple(row) if isinstance(row, list) else row for row in stops.tolist()]
    named = stops.items() if isinstance(stops, Mapping) else ((None, node) for node in stops)
    asked = list(islice(named, MOST_LISTED + 1))
    if len(asked) > MOST_LISTED:
        raise BadInput(f"a tour lists at most {MOST_LISTED:,} stops, repeats included; split them into districts")
    if not asked:
        raise BadInput("a tour needs at least one stop, its start")
    return asked


def _all_legs(query: Query, stops: list[int], workers: int | None) -> tuple[Costs, bool]:
    """Return the cost from each stop to each, and whether all are proven least. The limit only saves work here."""
    transitions = query.transitions
    limit = inf if transitions.negative else max(query.limit, 0)
    if (
        not transitions.listed and query.binding.heuristics and transitions.two_way
    ):  # a puzzle is too large to spread through
        costs, proven = np.where(np.eye(len(stops)), 0, inf), True
        for one, other in combinations(range(len(stops)), 2):
            with suppress(NoRoute):
                leg = answer(query.but(starts=[stops[one]], goals=[stops[other]], via=[], limit=limit), "auto")
                costs[one, other] = costs[other, one] = leg.cost
                proven &= leg.optimal
        return costs, proven
    return costs_between(query.but(via=[], limit=limit), stops, stops, workers), True


def _by_other_stops(costs: Costs) -> dict[tuple[int, int], list[int]]:
    """Fill in the legs that exist only by turning round at other stops, and return those stops for each."""
    detours: dict[tuple[int, int], list[int]] = {}
    if not len(tails := np.flatnonzero((costs == inf).any(axis=1))):
        return detours
    from scipy.sparse.csgraph import csgraph_from_dense, dijkstra

    least, previous = dijkstra(csgraph_from_dense(costs, null_value=inf), indices=tails, return_predecessors=True)
    for row, head in np.argwhere((costs[tails] == inf) & (least < inf)).tolist():
        tail, between = int(tails[row]), [int(previous[row, head])]
        while between[0] != tail:
            between.insert(0, int(previous[row, between[0]]))
        costs[tail, head], detours[tail, head] = least[row, head], between[1:]
    return detours


def _apart(costs: Costs) -> list[int]:
    """Return two stops such that every tour would need the missing route from the first to the second, if any."""
    missing = costs == inf
    if missing[0].any():
        return [0, int(missing[0].argmax())]
    if missing[:, 0].any():
        return [int(missing[:, 0].argmax()), 0]
    neither_way: list[int] = np.argwhere(missing & missing.T)[:1].reshape(-1).tolist()
    return neither_way


def _cut_off(query: Query, pair: list[int], asked: list[Stop]) -> NoRoute:
    """Return the error that names a stop which no tour can include."""
    start = asked[0].number
    tail, head = (next(stop for stop in asked if stop.number == number).format(query.codec) for number in pair)
    if pair[0] == start:
        fault = f"the stop {head} cannot be reached"
    elif pair[1] == start:
        fault = f"there is no way back from the stop {tail}, so try {option('round_trip', False)}"
    else:
        fault = f"neither of the stops {tail} and {head} leads to the other"
    leg = query.but(starts=pair[:1], goals=pair[1:], via=[])
    error = no_route(leg, query.limit < inf and not query.transitions.negative)
    return NoRoute(f"{fault}; {error}", lambda: error.closest)


def _too_dear(query: Query, bound: float | None) -> NoRoute | GaveUp:
    if bound is None or bound > query.limit:
        return NoRoute(f"no tour of these stops is{query.within()}")
    return GaveUp(f"the local search found no tour{query.within()}, but one may exist")
