"""The steps that a function gives."""

from functools import cached_property, partial
from math import fsum
from typing import NoReturn

import numpy as np

from clew.errors import BadInput, GaveUp
from clew.messages import count, option
from clew.model.transitions import Transitions
from clew.search.arrays import Numbers
from clew.search.steps import Steps
from clew.spaces.states.codec import StateCodec
from clew.spaces.states.numbering import Successors
from clew.spaces.states.rule import Rule


class StateTransitions(Transitions):
    """What is known of them grows as one query goes on."""

    listed = False

    def __init__(self, rule: Rule, codec: StateCodec, max_states: int) -> None:
        self.rule, self.codec, self.max_states = rule, codec, max_states

    @property
    def size(self) -> int:  # type: ignore[override]
        return len(self.codec.states)

    @property
    def whole(self) -> bool:  # type: ignore[override]
        return self.rule.whole

    @property
    def uniform(self) -> bool:  # type: ignore[override]
        return self.rule.settle(self.codec.states[0])

    @property
    def bucket_width(self) -> float | None:
        # Loose buckets expand some states twice, and a call of the function costs more than a heap does.
        return 1 if self.uniform else None

    @cached_property
    def forward(self) -> Successors:
        # A bound method would make a cycle, and millions of states would have to wait for the garbage collector.
        return Successors(
            self.rule, self.codec.numbering, self.uniform, self.max_states, partial(give_up, self.max_states)
        )

    @property
    def backward(self) -> NoReturn:
        raise BadInput(
            f"this {self.codec.kind} does not say which steps lead into a node, so it cannot be searched backward"
        )

    def steps_from(self, numbers: Numbers) -> Steps:
        steps = [
            (tail, self.codec.numbering.number(after), cost, edge)
            for tail in numbers.tolist()
            for edge, (after, cost) in enumerate(self.rule.steps(self.codec.states[tail]))
        ]
        return Steps.of(steps)

    def cost_along(self, path: Numbers) -> float:
        """The costs are those that the search met. Asked again, the function might answer differently."""
        return len(path) - 1.0 if self.uniform else fsum(np.asarray(self.forward.last_step)[path[1:]])


def give_up(most: int, progress: str) -> NoReturn:
    """End a search that has met too many states."""
    raise GaveUp(f"gave up after meeting {count(most, 'state')}; {progress}; raise {option('max_states')} to go on")
