"""One query on a state space, and the methods that suit it."""

from collections.abc import Callable
from numbers import Integral
from typing import Any

from clew.errors import BadInput
from clew.messages import option, quote
from clew.model.binding import Binding, Choice
from clew.model.methods import GENERAL, Method, table
from clew.model.query import Found, Query
from clew.search.orders import Heuristic
from clew.spaces.states.codec import StateCodec
from clew.spaces.states.idastar import IDAStar
from clew.spaces.states.numbering import OfState
from clew.spaces.states.rule import Rule
from clew.spaces.states.transitions import StateTransitions

MAX_STATES = 5_000_000  # under a gigabyte, if states are short tuples
HIGHEST_CAP = 2**29  # what the slots of a Numbering have room for


def idastar(query: Query) -> Found:
    """The cheapest route in next to no memory. Without a heuristic this is plain iterative deepening."""
    binding = query.binding
    assert isinstance(binding, StateBinding)
    return IDAStar(binding.transitions, query, binding.state_heuristic(query)).run()


IDASTAR = Method(
    "idastar",
    idastar,
    "it goes depth first to a bound that rises until the goal is in reach, and remembers only the way it is on",
    guided=True,
    stepwise=False,
)


class StateBinding(Binding):
    """The states and the costs that one query has met."""

    methods = GENERAL | table(IDASTAR)
    codec: StateCodec
    transitions: StateTransitions

    def __init__(self, codec: StateCodec, rule: Rule, max_states: int | None, usual: int = MAX_STATES) -> None:
        if not (max_states is None or (isinstance(max_states, Integral | float) and max_states >= 1)):
            raise BadInput(f"{option('max_states')} takes a number from 1 up, not {quote(max_states)}")
        super().__init__(codec, StateTransitions(rule, codec, int(min(max_states or usual, HIGHEST_CAP))))

    def choose(self, query: Query) -> Choice:
        name, why = super().choose(query)
        return (
            (name, "steps may differ in cost and nothing hints where the goal lies")
            if name == "dijkstra"
            else (name, why)
        )

    def heuristic(self, query: Query) -> Heuristic:
        if not callable(query.heuristic):
            return super().heuristic(query)
        return OfState(self.codec.of_states(query.heuristic), self.codec.states, query.estimate)

    def state_heuristic(self, query: Query) -> Callable[[Any], float]:
        """Return the same for IDA*, which numbers no states and can do without one."""
        if not callable(query.heuristic):
            return lambda state: 0
        asked = self.codec.of_states(query.heuristic)

        def heuristic(state: Any) -> float:
            estimate = asked(state)
            if isinstance(estimate, int | float) and estimate == estimate:
                return estimate
            return query.estimate(self.codec.numbering.number(state))

        return heuristic

    def allowance(self, query: Query, method: str) -> int:
        return 1_000_000

    def explain(self, query: Query) -> str:
        return "the search tried every state that can be reached"
