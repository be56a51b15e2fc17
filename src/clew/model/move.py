"""Steps that have names."""

from functools import cached_property
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from clew.errors import BadInput
from clew.model.public import Node
from clew.model.route import Route


class Move(NamedTuple):
    """What a function of successors may yield in place of a bare state, so that `route.moves` can tell what to do.

    >>> import clew
    >>> clew.route(lambda n: [Move("add 1", n + 1), Move("double", 2 * n, cost=2)], 3, 13).moves
    ['double', 'double', 'add 1']
    """

    name: Any
    state: Any
    cost: float = 1


class StateRoute(Route[Node]):
    """A route through the states that a function gives."""

    @cached_property
    def moves(self) -> list[Any]:
        """The name of the `Move` at each step. The function is asked once more at each state of the route."""
        names, edges = [], None if self.query.transitions.listed else self.found.edges
        for step, (state, after) in enumerate(pairwise(self.nodes)):
            items: list[Any] = [item for item in self.space.successors(state) if getattr(item, "cost", 1) < inf]
            items = items if edges is None else [items[edges[step]]]  # one of several moves that lead to one state
            if not (moves := [item for item in items if isinstance(item, Move) and item.state == after]):
                ends = " to ".join(map(self.query.codec.format, (state, after)))
                raise BadInput(f"the step from {ends} has no name; yield clew.Move(name, state) for it")
            names.append(min(moves, key=lambda move: move.cost).name)
        return names
