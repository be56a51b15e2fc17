"""The methods of a state space: the general ones with less between the loop and the user's functions, and IDA*."""

from collections.abc import Callable
from math import fsum
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from clew import methods
from clew.errors import BadInput
from clew.question import Found, Question
from clew.search.orders import AStar, Greedy, Guess
from clew.states.deepening import Deepening
from clew.states.numbering import GuessOfState

if TYPE_CHECKING:
    from clew.states.space import StateSpace


def _space(question: Question) -> "StateSpace":
    return cast("StateSpace", question.space)


def _guess(question: Question) -> Guess:
    space = _space(question)
    if not callable(question.guess):
        return space.own_guess(question)
    return GuessOfState(space.of_states(question.guess), space.states, question.ask_guess)


def greedy(question: Question) -> Found:
    """Any route, by always going on from the state that looks nearest to the goal."""
    return methods.best_first(question, question.space.forward, Greedy(_guess(question)), None, False)


def astar(question: Question) -> Found:
    """The cheapest route, by spreading toward the goal."""
    return methods.best_first(question, question.space.forward, AStar(_guess(question)), None, question.trusts_guess)


def idastar(question: Question) -> Found:
    """The cheapest route in next to no memory. Without a guess this is plain iterative deepening."""
    space = _space(question)
    if not callable(question.guess):
        return Deepening(space, question, space.default_guess(question)).run()
    asked = space.of_states(question.guess)

    def guess(state: Any) -> float:
        estimate = asked(state)
        if isinstance(estimate, int | float) and estimate == estimate:
            return estimate
        return question.ask_guess(space.numbering.number(state))

    return Deepening(space, question, guess).run()


def bellmanford(question: Question) -> Found:
    """Refuse, since the method exists for negative costs and has to see every node."""
    raise BadInput(f"bellmanford needs every node listed, and a {question.space.kind} lists none; use dijkstra")


def priced(method: Callable[[Question], Found]) -> Callable[[Question], Found]:
    """Make a method note its route's cost at once. By the time it is read, the function may answer differently."""

    def run(question: Question) -> Found:
        found, space = method(question), _space(question)
        if found.path is None or space.uniform:
            return found
        return found._replace(cost=fsum(np.asarray(space.forward.last_step)[found.path[1:]]))

    return run


BEST_FIRST = methods.breadthfirst, methods.depthfirst, greedy, methods.dijkstra, astar
METHODS = {method.__name__: priced(method) for method in BEST_FIRST} | {"idastar": idastar, "bellmanford": bellmanford}
