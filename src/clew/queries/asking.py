"""The door: from the user's arguments to a checked query. Every query comes through here."""

import os
from collections.abc import Iterator, Mapping
from functools import partial
from math import inf
from typing import Any

import numpy as np

import clew  # each kind of space is loaded when it is first met
from clew.errors import BadInput
from clew.messages import flag, listing, option, quote
from clew.model.binding import Binding
from clew.model.codec import Codec, as_mask
from clew.model.query import NONE, Query, Request
from clew.model.space import Scheduled, Space
from clew.search.bestfirst import QUEUES
from clew.search.deadline import NO_DEADLINE, Deadline
from clew.search.goals import Trace
from clew.search.monitor import ACTIVE, report

EVERYWHERE = object()  # the goal of a search that has none


def as_space(thing: Any, weighted: bool = False) -> Space[Any]:
    """Return the space that a raw thing stands for."""
    if isinstance(thing, Space):
        return thing
    if isinstance(thing, Scheduled):
        raise BadInput("a timetable's routes depend on the hour: use its journeys(origin, destination, depart=...)")
    if callable(thing):
        from clew.spaces.states.space import StateSpace

        return StateSpace(thing, flag("weighted", weighted))
    if type(thing) is dict or isinstance(thing, Mapping):
        return clew.Graph(thing)
    if isinstance(thing, os.PathLike) or (isinstance(thing, str) and "\n" not in thing):
        raise BadInput(f"to search a file, open it first: clew.read({quote(os.fspath(thing))})")
    if isinstance(thing, np.ndarray | list | tuple | str):
        return _as_grid(thing)
    return clew.Graph(thing)


def _as_grid(cells: Any) -> Space[Any]:
    try:
        return clew.Grid(cells)
    except BadInput as error:
        from clew.spaces.graphs.sources import looks_like_distances

        if not looks_like_distances(cells):
            raise
        raise BadInput(
            f"if this square array holds the costs between nodes, give Graph(array); as a grid, {error}"
        ) from None


def bind(space: Space[Any], request: Request) -> Binding:
    """Return what a query runs on."""
    if ACTIVE.get():
        report("searching")
    if request.any_angle and not isinstance(space, clew.Grid):
        raise BadInput(f"{option('any_angle', True)} applies to grids, not to a {space.kind}")
    if (binding := space.bind(request)) is not None:
        return binding
    from clew.spaces.custom import bind_custom

    return bind_custom(space, request)


def ask(
    thing: Any,
    start: Any,
    goal: Any,
    via: Any = None,
    avoid: Any = None,
    limit: float | None = None,
    timeout: float | None = None,
    guess: Any = None,
    admissible: bool = False,
    queue: str | None = None,
    trace: bool = False,
    any_angle: bool = False,
    weighted: bool = False,
    max_states: int | None = None,
    reverse: bool = False,
) -> Query:
    """Return the query from `start` to `goal`, which default to the space's own."""
    space = as_space(thing, weighted)
    start = _own(space, "start") if start is None else start
    goal = _own(space, "goal") if goal is None else goal
    via, avoid = None if via is None else kept(via), None if avoid is None else kept(avoid)
    aim = None if goal is EVERYWHERE else goal
    binding = space.binding
    if binding is None or any_angle is not False or ACTIVE.get():
        tail, head = (None, start) if reverse else (start, aim)
        binding = bind(space, Request(tail, head, via, avoid, max_states, _on("any_angle", any_angle)))
    codec, goals, test = binding.codec, NONE, None
    starts = ends(codec, start, "source" if aim is None else "start")
    if callable(aim) and aim not in codec:
        test = aim
    elif aim is not None:
        goals = ends(codec, aim, "goal")
    query = Query(space, binding, starts, goals, test, NONE if via is None else _stops(codec, via))
    if not (avoid is None and limit is None and timeout is None):
        query = check_ends(restricted(query, avoid, limit, timeout))
    if guess is None and queue is None and trace is False and admissible is False:
        return query
    return _steered(query, guess, _on("admissible", admissible), queue, _on("trace", trace))


def kept(nodes: Any) -> Any:
    """Return nodes in a form that can be read twice."""
    return list(nodes) if isinstance(nodes, Iterator) else nodes


def _on(name: str, value: object) -> bool:
    return value is not False and flag(name, value)


def _own(space: Space[Any], end: str) -> Any:
    if (node := getattr(space, end)) is None:
        raise space.missing(end)
    return node


def ends(codec: Codec, nodes: Any, role: str) -> list[int]:
    """Return the numbers of one node, of a set of them, or of those under a mask."""
    kind = type(nodes)
    if (kind is str or kind is int) and (number := codec.known.get(nodes)) is not None:
        return [number]
    if kind is int or kind is str or kind is tuple:
        return [codec.number(nodes, role)]
    if isinstance(nodes, set) or (isinstance(nodes, frozenset) and nodes not in codec):
        if not nodes:
            raise BadInput(f"the {role} is an empty set")
        return sorted([number for node in nodes for number in codec.numbers(node, role)])
    if (mask := as_mask(nodes)) is None:
        return codec.numbers(nodes, role)
    if numbers := codec.masked(mask, role):
        return numbers
    raise BadInput(f"the {role} is a mask that covers nothing open")


def _stops(codec: Codec, via: Any) -> list[list[int]]:
    if isinstance(via, set) or as_mask(via) is not None:
        raise BadInput(f"{option('via')} takes a list of nodes, since the stops are passed in order")
    return [[codec.number(stop, "stop")] for stop in codec.several(via)]


def restricted(query: Query, avoid: Any, limit: float | None, timeout: float | None) -> Query:
    """Add the options that every search has."""
    deadline, binding, avoided, most = NO_DEADLINE if timeout is None else Deadline(timeout), query.binding, NONE, inf
    if limit is not None:
        if not hasattr(limit, "__float__") or limit != limit:
            raise BadInput(f"{option('limit')} takes a cost, not {quote(limit)}")
        most = float(limit) if abs(limit) < 10**300 else inf if limit > 0 else -inf
    if callable(avoid) and avoid not in query.codec:
        raise BadInput(f"{option('avoid')} takes a node or a collection of nodes, not a test")
    if avoid is not None:
        mask = as_mask(avoid)
        avoided = query.codec.avoided(avoid) if mask is None else query.codec.masked(mask, "avoided area")
        binding = binding.avoiding(avoided) if avoided else binding
    # Steps of 1.1 and 2.2 are within a limit of 3.3, though their floats add up to a hair more.
    room = query.transitions.tolerance(most) if abs(most) < inf else 0
    return query.but(binding=binding, avoid=avoided, limit=most + room, stated_limit=most, deadline=deadline)


def check_ends(query: Query) -> Query:
    """Refuse an end that is to be avoided, or drop it if it is one of several."""
    if not query.avoid:
        return query
    avoided = set(query.avoid)
    for role, nodes in [("start", query.starts), ("goal", query.goals), *[("stop", stop) for stop in query.via]]:
        if nodes and avoided.issuperset(nodes):
            raise BadInput(f"the {role} {query.codec.format_all(nodes)} is among the nodes to avoid")
    starts, goals = [[node for node in nodes if node not in avoided] for nodes in (query.starts, query.goals)]
    return query.but(starts=starts, goals=goals)


def _steered(query: Query, guess: Any, admissible: bool, queue: str | None, trace: bool) -> Query:
    """Add the options that change how the search goes."""
    if isinstance(guess, Mapping):
        at_goals = {query.codec.node_at(goal): 0 for goal in query.goals}
        guess = partial(_look_up_guess, at_goals | dict(guess), query.codec)
    if not (guess is None or callable(guess) or (isinstance(guess, str) and guess in query.binding.heuristics)):
        offered = "".join([f" or {name!r}" for name in query.binding.heuristics])
        raise BadInput(
            f"on this {query.space.kind} the guess is a dict or a function of a node{offered}, not {quote(guess)}"
        )
    if queue is not None and not (isinstance(queue, str) and queue in QUEUES):
        raise BadInput(f"there is no queue called {quote(queue)}; choose {listing(QUEUES)}")
    return query.but(
        heuristic=guess, admissible=admissible, queue=queue and str(queue), trace=Trace() if trace else None
    )


def _look_up_guess(guesses: dict[Any, float], codec: Codec, node: Any) -> float:
    if node not in guesses:
        raise BadInput(f"{option('guess')} has no entry for {codec.format(node)}; give 0 where nothing is known")
    return guesses[node]
