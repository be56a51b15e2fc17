"""States get numbers as they are met, and the user's functions are called from inside the one loop.

A dict from state to number would cost an entry and an int object for each state. Here a slot of four bytes holds
the number in its low bits, and in the rest enough of the hash to tell most strangers apart without comparing them.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import cython
import numpy as np

from clew.model.move import Move
from clew.search.arrays import DEAREST_STEP, Ints, Reals, grown, zeros
from clew.search.bestfirst import Links, Search
from clew.search.orders import Heuristic
from clew.spaces.states.rule import Rule, late_move, unhashable

if not cython.compiled:
    from clew.search.queues import NOBODY

SCATTER = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio; a small int is its own hash, and would crowd its kin
TAKEN = 1 << 31  # the top bit of a slot
DEAREST = DEAREST_STEP
REPEATS = 1 << 16
MOVE = Move  # held in C, so that no step has to look the name up


def _same(one: Any, other: Any) -> bool:
    """Compare as a dict does. Most states are tuples that share most of their parts, which is quick to see."""
    if type(one) is not tuple or type(other) is not tuple:
        return one is other or bool(one == other)
    these, those = one, other
    if len(these) != len(those):
        return False
    for place in range(len(these)):  # noqa: SIM110
        if not (these[place] is those[place] or these[place] == those[place]):
            return False
    return True


class Numbering:
    """A hash table with linear probing over `states`, which it extends. A state's number is its place there."""

    def __init__(self, states: list[Any]) -> None:
        self.states = states
        self._grow()

    def find(self, state: Any) -> int:
        """Return the number of a state, or NOBODY."""
        slot = self._slot(state, self._hash(state))
        number = self.slots[slot] & self.mask
        return number if self.slots[slot] else NOBODY

    def number(self, state: Any) -> int:
        """Return the number of a state, giving it the next one if it is new."""
        code = self._hash(state)
        slot = self._slot(state, code)
        if self.slots[slot]:
            return self.slots[slot] & self.mask
        number = len(self.states)
        self.states.append(state)
        self.slots[slot] = self._tag(code) | number
        if number >= self.room:
            self._grow()
        return number

    def _hash(self, state: Any) -> int:
        try:
            code = hash(state)
        except TypeError as error:
            raise unhashable(state, "state") from error
        return (code * SCATTER >> 33) & 0x7FFFFFFF

    def _tag(self, code: int) -> int:
        return (code & ~self.mask) | TAKEN

    def _slot(self, state: Any, code: int) -> int:
        """Return the slot that holds this state, or the empty one where it belongs."""
        slot, tag = code & self.mask, self._tag(code)
        while entry := self.slots[slot]:
            if entry & ~self.mask == tag and _same(self.states[entry & self.mask], state):
                break
            slot = (slot + 1) & self.mask
        return slot

    def _grow(self) -> None:
        """Make a larger table. The states are hashed again, since keeping hashes would nearly double its size."""
        size = 1024
        while size * 3 // 4 <= len(self.states):
            size *= 2
        self.slots: Ints = zeros(size, np.uint32)
        self.mask: int = size - 1
        self.room: int = size * 3 // 4
        for number in range(len(self.states)):
            code = self._hash(self.states[number])
            slot = code & self.mask
            while self.slots[slot]:
                slot = (slot + 1) & self.mask
            self.slots[slot] = self._tag(code) | number


class Successors(Links):
    """The steps that a rule gives. What is usual is dealt with here, and the rest is put to the rule."""

    def __init__(self, rule: Rule, numbering: Numbering, uniform: bool, most: int, give_up: Callable[[str], Any]):
        super().__init__(calls_python=True)
        self.rule, self.successors, self.numbering = rule, rule.successors, numbering
        self.uniform, self.most, self.give_up = uniform, most, give_up
        self.last_step: Reals = zeros(0, float)  # the cost of the step by which each state was reached
        self.plain_kind: type | None = None  # what the function last returned, if it needs no second look
        self.whole, self.named = True, False

    def expand(self, node: int, search: Search) -> int:
        with cython.gil:
            return self._expand(node, search)

    def _expand(self, node: int, search: Search) -> int:
        state = self.numbering.states[node]
        given = self.successors(state)
        if not self.uniform and type(given) is dict:
            steps = 0
            for after, cost in given.items():
                steps += self._take_step(after, cost, node, search)
            return steps
        if type(given) is not self.plain_kind:
            if isinstance(given, Mapping) or not (self.uniform or self.rule.weighted or self.rule.named):
                return self._take_pairs(self.rule.read(given, state), node, search)
            self.rule.check_iterable(given, state)
            self.plain_kind, self.named = type(given), self.rule.named
        if self.named:
            return self._take_moves(given, node, search)
        return self._take_states(given, node, search) if self.uniform else self._take_pairs(given, node, search)

    def _take_states(self, states: Iterable[Any], node: int, search: Search) -> int:
        steps, cost = 0, search.best[node] + 1
        for after in states:
            if type(after) is MOVE:
                raise late_move(self.numbering.states[node])
            search.reach(self._meet(after, node, search), node, cost)
            steps += 1
            self._check_length(steps)
        return steps

    def _take_moves(self, moves: Iterable[Any], node: int, search: Search) -> int:
        steps = 0
        for move in moves:
            if type(move) is MOVE:
                steps += self._take_step(move[1], move[2], node, search)
            else:
                steps += self._take_pairs(self.rule.read([move], self.numbering.states[node]), node, search)
            self._check_length(steps)
        return steps

    def _take_pairs(self, pairs: Iterable[Any], node: int, search: Search) -> int:
        steps = 0
        for pair in pairs:
            if type(pair) is not tuple or len(pair) != 2:
                pair = self.rule.pair(pair, self.numbering.states[node])
            after, cost = pair
            steps += self._take_step(after, cost, node, search)
            self._check_length(steps)
        return steps

    def _check_length(self, steps: int) -> int:
        """Steps that go round the same few states for ever would meet no cap, and never come up for a timeout."""
        if steps > self.most + REPEATS:
            self.give_up("repeats count here, since the steps from one state do not seem to end")
        return 0

    def _take_step(self, after: Any, given: Any, node: int, search: Search) -> int:
        cost = given if type(given) is int or type(given) is float else -1.0
        if not 0 <= cost <= DEAREST or (self.whole and type(given) is float):
            cost = self.rule.price(given, self.numbering.states[node], after)
            self.whole = self.rule.whole
            if cost > DEAREST:
                return 1
        number = self._meet(after, node, search)
        if number >= len(self.last_step):
            self.last_step = grown(self.last_step, search.capacity)
        taken = search.reach(number, node, search.best[node] + cost)
        if taken or (search.came_from[number] == node and cost < self.last_step[number]):
            self.last_step[number] = cost
        return 1

    def _meet(self, state: Any, node: int, search: Search) -> int:
        number = self.numbering.number(state)
        if number >= self.most:
            self.give_up(f"it had expanded {search.expanded:,} and got to cost {search.best[node]:,.10g}")
        if number >= search.capacity:
            search.reserve(number + 1)
        return number


class OfState(Heuristic):
    """A heuristic that is a function of the state. `check` deals with an answer that is not an ordinary number."""

    def __init__(self, heuristic: Callable[[Any], Any], states: list[Any], check: Callable[[int], float]) -> None:
        super().__init__(calls_python=True)
        self.heuristic, self.states, self.check = heuristic, states, check

    def estimate(self, node: int) -> float:
        with cython.gil:
            return self._estimate(node)

    def _estimate(self, node: int) -> float:
        given = self.heuristic(self.states[node])
        estimate = given if type(given) is int or isinstance(given, float) else -1.0
        return estimate if 0 <= estimate <= DEAREST else self.check(node)
