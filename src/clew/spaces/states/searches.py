"""The methods of a state space: the general ones with less between the loop and the user's functions, and IDA*."""

from collections.abc import Callable
from math import fsum
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from clew.errors import BadInput
from clew.model import methods
from clew.model.query import Found, Query
from clew.search.orders import AStar, Greedy, Guess
from clew.spaces.states.idastar import Deepening
from clew.spaces.states.numbering import GuessOfState

if TYPE_CHECKING:
    from clew.spaces.states.space import StateSpace


def _space(query: Query) -> "StateSpace":
    return cast("StateSpace", query.space)


def _guess(query: Query) -> Guess:
    space = _space(query)
    if not callable(query.guess):
        return space.own_guess(query)
    return GuessOfState(space.of_states(query.guess), space.states, query.ask_guess)


def greedy(query: Query) -> Found:
    """Any route, by always going on from the state that looks nearest to the goal."""
    return methods.best_first(query, query.space.forward, Greedy(_guess(query)), None, False)


def astar(query: Query) -> Found:
    """The cheapest route, by spreading toward the goal."""
    return methods.best_first(query, query.space.forward, AStar(_guess(query)), None, query.trusts_guess)


def idastar(query: Query) -> Found:
    """The cheapest route in next to no memory. Without a guess this is plain iterative deepening."""
    space = _space(query)
    if not callable(query.guess):
        return Deepening(space, query, space.default_guess(query)).run()
    asked = space.of_states(query.guess)

    def guess(state: Any) -> float:
        estimate = asked(state)
        if isinstance(estimate, int | float) and estimate == estimate:
            return estimate
        return query.ask_guess(space.numbering.number(state))

    return Deepening(space, query, guess).run()


def bellmanford(query: Query) -> Found:
    """Refuse, since the method exists for negative costs and has to see every node."""
    raise BadInput(f"bellmanford needs every node listed, and a {query.space.kind} lists none; use dijkstra")


def priced(method: Callable[[Query], Found]) -> Callable[[Query], Found]:
    """Make a method note its route's cost at once. By the time it is read, the function may answer differently."""

    def run(query: Query) -> Found:
        found, space = method(query), _space(query)
        if found.path is None or space.uniform:
            return found
        return found._replace(cost=fsum(np.asarray(space.forward.last_step)[found.path[1:]]))

    return run


BEST_FIRST = methods.breadthfirst, methods.depthfirst, greedy, methods.dijkstra, astar
METHODS = {method.__name__: priced(method) for method in BEST_FIRST} | {"idastar": idastar, "bellmanford": bellmanford}
