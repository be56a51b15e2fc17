"""The same query, put to every method that can answer it."""

from collections.abc import Iterator
from time import perf_counter
from typing import Any

from clew.errors import Cancelled, GaveUp
from clew.messages import flag
from clew.model.comparison import Comparison, Trial
from clew.model.query import Query
from clew.queries.asking import as_space, ask, kept
from clew.queries.route import answer
from clew.queries.signatures import Guess, QueueName, Searchable
from clew.search.deadline import Deadline
from clew.search.goals import Trace


def compare(
    space: Searchable[Any],
    start: Any = None,
    goal: Any = None,
    *,
    guess: Guess | None = None,
    admissible: bool = False,
    queue: QueueName | None = None,
    avoid: Any = None,
    limit: float | None = None,
    timeout: float | None = None,
    trace: bool = False,
    weighted: bool = False,
    max_states: int | None = None,
) -> Comparison:
    """Run each method that applies, and give its cost, nodes expanded and time. Each gets the whole `timeout`.

    On a puzzle, A* and IDA* run once with each guess. On a puzzle or a function, a method that has met `max_states`
    states shows as having given up; the default is lower than that of `route`.

    >>> trials = compare(["S...", "....", "...G"])
    >>> trials["astar"].cost, trials["astar"].expanded < trials["dijkstra"].expanded
    (5, True)
    """
    space, avoid, trace = as_space(space, weighted), kept(avoid), flag("trace", trace)

    def pose(most: int | None) -> Query:
        """Ask afresh, so that no method finds states numbered by the one before."""
        return ask(space, start, goal, None, avoid, limit, timeout, guess, admissible, queue, max_states=most)

    first = pose(max_states)
    return Comparison(
        _try(
            first if first.transitions.listed else pose(max_states or first.binding.allowance(first, method)),
            method,
            named,
            timeout,
            trace,
        )
        for method, named in _entrants(first)
    )


def _entrants(query: Query) -> Iterator[tuple[str, str | None]]:
    """Yield each method that applies, with each heuristic where the choice of one is the lesson, as on a puzzle."""
    names = query.binding.heuristics if query.goals and query.heuristic is None else ()
    for method in query.binding.methods.values():
        if method.refusal(query) or not method.compared(query):
            continue
        if method.guided and method.exact and len(names) > 1 and not query.transitions.listed:
            yield from ((method.name, name) for name in reversed(names))
        elif names or query.heuristic is not None or not method.guided:
            yield method.name, None


def _try(query: Query, method: str, heuristic: str | None, timeout: float | None, trace: bool) -> Trial:
    query = query.but(deadline=Deadline(timeout), heuristic=heuristic or query.heuristic)
    began = perf_counter()
    try:
        if query.binding.methods[method].guided:
            query.binding.heuristic(query)  # so that building its tables is not timed
            began = perf_counter()
        route = answer(query, method)
    except Cancelled:
        raise
    except GaveUp as error:
        return Trial(method, heuristic, None, perf_counter() - began, str(error))
    seconds = perf_counter() - began
    if trace and method != "hierarchy":  # a second run, so that the time is that of a search that nobody watches
        route = answer(query.but(trace=Trace(), deadline=Deadline()), method)
    return Trial(method, heuristic, route, seconds, "" if route.optimal else "not proven best")
