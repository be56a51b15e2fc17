"""From the user's arguments to a checked question."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np

import clew  # each kind of space is loaded when it is first met
from clew.errors import BadInput
from clew.messages import option, quote
from clew.model.query import Query
from clew.model.space import Space


def as_space(thing: Any, weighted: bool = False, max_states: int | None = None) -> Space:
    """Return the space that a raw thing stands for."""
    if isinstance(thing, Space):
        return thing.for_one_query(max_states)
    if hasattr(thing, "journeys"):
        raise BadInput("a timetable's routes depend on the hour: use its journeys(origin, destination, depart=...)")
    if callable(thing):
        from clew.spaces.states.space import StateSpace

        return StateSpace(thing, weighted).for_one_query(max_states)
    if isinstance(thing, Mapping):
        return clew.Graph(thing)
    if isinstance(thing, os.PathLike) or (isinstance(thing, str) and "\n" not in thing):
        raise BadInput(f"to search a file, open it first: clew.read({quote(os.fspath(thing))})")
    if isinstance(thing, np.ndarray | list | tuple | str):
        return clew.Grid(thing)
    return clew.Graph(thing)


def ask(space: Space, start: Any, goal: Any, via: Any = None) -> Query:
    """Return the question of going from `start` to `goal`, which default to the space's own."""
    space.expect(start, goal, via)
    query = Query(space, space.numbers(own(space, "start") if start is None else start, "start"))
    query.aim(own(space, "goal") if goal is None else goal)
    return query


def own(space: Space, end: str) -> Any:
    """Return the space's own start or goal."""
    if (node := getattr(space, end)) is None:
        raise BadInput(space.missing(end) or f"this {space.kind} has no {end} of its own; give {option(end)}")
    return node
