"""A space with no map, only a function that gives the next states. They are numbered as the search meets them."""

from collections.abc import Callable
from typing import Any

from clew.model.move import StateRoute
from clew.model.query import Request
from clew.model.space import Space
from clew.spaces.states.binding import StateBinding
from clew.spaces.states.codec import StateCodec
from clew.spaces.states.rule import Rule


class StateSpace(Space[Any]):
    """The states that a function leads to."""

    kind, route_type = "state space", StateRoute

    def __init__(self, successors: Callable[[Any], Any], weighted: bool = False) -> None:
        self.successors, self._weighted = successors, weighted  # type: ignore[method-assign, assignment]

    def bind(self, request: Request) -> StateBinding:
        return StateBinding(StateCodec(), Rule(self.successors, self._weighted), request.max_states)
