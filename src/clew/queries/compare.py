"""The same question, put to every method that can answer it."""

from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Any

from clew.errors import GaveUp
from clew.model import indexed
from clew.model.comparison import Comparison, Trial
from clew.model.query import Query
from clew.queries.asking import as_space, ask
from clew.queries.route import NEEDS_RISING_COSTS, answer
from clew.search.deadline import Deadline
from clew.search.goals import Trace
from clew.spaces.states.space import StateSpace

EXACT_AND_GUIDED = "astar", "idastar"
GUIDED = "greedy", *EXACT_AND_GUIDED


def compare(
    space: Any,
    start: Any = None,
    goal: Any = None,
    *,
    guess: Callable[[Any], float] | str | None = None,
    admissible: bool = False,
    queue: str | None = None,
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
    space = as_space(space, weighted, max_states)
    avoid = list(avoid) if isinstance(avoid, Iterator) else avoid

    def pose(most: int | None) -> Query:
        """Ask afresh, so that no method finds states numbered by the one before."""
        query = ask(space.for_one_query(most), start, goal)
        query.restrict(avoid, limit, timeout)
        query.steer(guess, admissible, queue)
        return query

    first = pose(max_states)
    return Comparison(
        _try(pose(max_states or _allowance(first, method)), method, named, timeout, trace)
        for method, named in _entrants(first)
    )


def _allowance(query: Query, method: str) -> int | None:
    return query.space.allowance(query, method) if isinstance(query.space, StateSpace) else None


def _entrants(query: Query) -> Iterator[tuple[str, str | None]]:
    space = query.space
    guided = query.guess is not None or (space.guesses and query.goals)
    for method in space.compared() + ["hierarchy"] * indexed.serves(query):
        if (space.negative and method in NEEDS_RISING_COSTS) or (method == "bidirectional" and query.test):
            continue
        if method == "leftturn" and len(query.starts) > 1:
            continue
        if method in EXACT_AND_GUIDED and guided and query.guess is None and not space.listed:
            yield from ((method, name) for name in reversed(space.guesses))
        elif method not in GUIDED or guided:
            yield method, None


def _try(query: Query, method: str, guess: str | None, timeout: float | None, trace: bool) -> Trial:
    query = query.but(deadline=Deadline(timeout), guess=guess or query.guess)
    began = perf_counter()
    try:
        if guess and isinstance(query.space, StateSpace):
            query.space.own_guess(query)  # so that building its tables is not timed
            began = perf_counter()
        route = answer(query, method)
    except GaveUp as error:
        return Trial(method, guess, None, perf_counter() - began, str(error))
    seconds = perf_counter() - began
    if trace and method != "hierarchy":  # a second run, so that the time is that of a search that nobody watches
        route = answer(query.but(trace=Trace(), deadline=Deadline()), method)
    return Trial(method, guess, route, seconds, "" if route.optimal else "not proven best")
