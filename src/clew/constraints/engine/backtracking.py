"""The search: give a variable a value and propagate; on failure, undo that, take the value away and propagate again.

The next variable is the one with the fewest values for its weighted degree, which counts past failures (dom/wdeg;
Boussemart and others, 2004). Until it has a solution the search restarts ever more rarely, so that one early mistake
cannot hold it for long (Gomes, Selman and Kautz, 1998). It keeps the weights, and tries first the values with which it
last got furthest. Once it has a solution it walks the one tree to its end, and so meets each solution exactly once.
"""

from typing import TYPE_CHECKING

import cython
import numpy as np

from clew.constraints.engine.domains import Domains
from clew.constraints.engine.propagators import Propagators
from clew.search.arrays import Ints, Numbers, grown, view, zeros

if TYPE_CHECKING:
    from clew.constraints.engine.layout import Layout

if not cython.compiled:
    from clew.constraints.engine.domains import WORD
    from clew.constraints.engine.propagators import FAILED, PAUSED, PREDICATE

    VARIABLE, LOW, HIGH, MARK, OPEN, USED, FRAME = range(7)  # what is kept of each choice
    FIRST_PATIENCE = 100  # failures before the first restart
    MOST_COMPARED = 4096  # variables, in one choice


class Backtracking:
    """One search of a model, done a slice at a time. `Model.search` makes it."""

    def __init__(self, layout: "Layout", given: Numbers, hints: Numbers, restarts: bool, seed: int) -> None:
        self.domains = Domains(layout)
        self.rules = Propagators(layout, self.domains)
        self.size, self.first_free = len(layout.sizes), layout.interchangeable_from
        self.hints: Ints = view(hints)
        self.furthest: Ints = view(np.full(self.size, -1, np.int32))
        self.leaning: Ints = view(layout.leaning)
        self.open: Ints = view(np.arange(self.size, dtype=np.int32))  # every unsettled variable is among the first
        self.frames: Ints = zeros(64 * FRAME, np.int64)
        self.random = (seed * 2654435761 + 1) % 2**31
        self.patience = FIRST_PATIENCE if restarts else np.inf
        self.expanded = self.failures = self.restarts = 0
        self.counting = False
        self.impossible = layout.impossible or not self._impose(view(layout.forbidden), view(given))
        self.root = self.domains.top
        self.start_over()

    @property
    def spent(self) -> int:
        """The steps of work done so far."""
        return self.rules.spent

    def advance(self, work: int) -> bool:
        """Do about this many steps, and say whether it has stopped: at a solution if `found`, or else for good.

        After a solution it goes on to the next. While `counting` it only adds them to `solutions`.
        """
        if not self.exhausted:
            with cython.nogil:
                self._search(self.rules.spent + work)
        return self.found or self.exhausted

    def values(self) -> Numbers:
        """Return each variable's value in the solution that was just found."""
        values = np.empty(self.size, np.int32)
        taken = view(values)
        for variable in range(self.size):
            taken[variable] = self.domains.low(variable)
        return values

    def cap(self, rule: int, most: int) -> None:
        """Change the most that a sum may be. Then `start_over`."""
        if not 0 <= rule < self.domains.rules:
            raise IndexError(rule)
        self.rules.most[rule] = most

    def follow(self) -> None:
        """From now on, try the values of the solution that was just found first."""
        self.hints = view(self.values())

    def start_over(self) -> None:
        """Forget every choice and all that followed from it, but not the weighted degrees."""
        self.domains.undo(self.root)
        self.rules.checked = self.rules.asked = self.depth = self.solutions = 0
        self.open_count, self.used, self.restart_at = self.size, self.first_free - 1, self.failures + self.patience
        self.fewest_open = self.noted_from = self.size
        self.found, self.exhausted = False, self.impossible
        for variable in range(self.size):
            self.domains.settled[self.domains.settled_count] = variable
            self.domains.settled_count += self.domains.count(variable) == 1
        for rule in range(self.domains.rules):
            if self.rules.kind[rule] != PREDICATE or self.rules.first[rule + 1] - self.rules.first[rule] == 1:
                self.domains.schedule(rule)
        self.rules.spent += self.size

    def _impose(self, forbidden: Ints, given: Ints) -> bool:
        for place in range(0, len(forbidden), 2):
            if not self.domains.remove(forbidden[place], forbidden[place + 1]):
                return False
        for variable in range(self.size):
            if given[variable] >= 0 and not self.domains.clamp(variable, given[variable], given[variable]):
                return False
        return True

    def _search(self, until: int) -> None:
        if self.found:
            self.found = False
            self._retreat()
        while not (self.found or self.exhausted):
            verdict = self.rules.propagate(until)
            if verdict == PAUSED:
                break
            if verdict == FAILED:
                self.failures += 1
                self._retreat()
                if self.open_count < self.fewest_open and not self.exhausted:
                    self._note_furthest()
            elif self.failures >= self.restart_at and self.solutions == 0:
                self._restart()
            elif not self._choose():
                self.solutions += 1
                self.found = not self.counting
                if self.counting:
                    self._retreat()

    def _choose(self) -> bool:
        """Narrow one variable, unless all are settled."""
        variable = self._select_variable()
        if variable < 0:
            return False
        low, high = self.domains.low(variable), self.domains.high(variable)
        value = self._first_value(variable, low, high)
        if self.leaning[variable] and high - low >= WORD:  # in a sum, half of a wide range can fail at one stroke
            middle = (low + high) >> 1
            low, high = (low, middle) if value <= middle else (middle + 1, high)
        else:
            low = high = min(value, self.used + 1)
        frame = self.depth * FRAME
        if frame == len(self.frames):
            with cython.gil:
                self.frames = grown(self.frames, 2 * frame)
        self.frames[frame + VARIABLE], self.frames[frame + LOW], self.frames[frame + HIGH] = variable, low, high
        self.frames[frame + MARK], self.frames[frame + OPEN] = self.domains.top, self.open_count
        self.frames[frame + USED], self.used = self.used, max(self.used, high)
        self.depth += 1
        self.expanded += 1
        self.domains.era += 1
        return self.domains.clamp(variable, low, high)

    def _select_variable(self) -> int:
        best, best_count, best_weight = -1, 1.0, 0.0
        place, last = self.open_count - 1, self.open_count - 1
        while place >= 0 and last - place < MOST_COMPARED:
            variable = self.open[place]
            count, weight = self.domains.count(variable), self.rules.weighted_degree[variable]
            if count == 1:
                self.open[place], self.open[last] = self.open[last], variable
                last -= 1
            elif count * best_weight <= best_count * weight:
                best, best_count, best_weight = variable, count, weight
            place -= 1
        self.rules.spent += self.open_count - place
        self.open_count = last + 1
        # With too many to compare them all, those that were narrowed last are the likeliest to fail first.
        for entry in range(max(self.domains.top - MOST_COMPARED, 0), self.domains.top if place >= 0 else 0):
            variable = self.domains.trail_place[entry]
            if variable < self.size:
                count, weight = self.domains.count(variable), self.rules.weighted_degree[variable]
                if count > 1 and count * best_weight <= best_count * weight:
                    best, best_count, best_weight = variable, count, weight
        return best

    def _first_value(self, variable: int, low: int, high: int) -> int:
        if self.domains.has(variable, self.hints[variable]):
            return self.hints[variable]
        if self.restarts == 0 or not -1 <= self.leaning[variable] <= 1:
            return high if self.leaning[variable] > 1 else low
        if self.domains.has(variable, self.furthest[variable]):
            return self.furthest[variable]
        self.random = (self.random * 1103515245 + 12345) & 0x7FFFFFFF
        value = low + (self.random * (high - low + 1) >> 31)
        while not self.domains.has(variable, value):
            value += 1
        return value

    def _retreat(self) -> None:
        """Undo choices until one has another branch, and take that."""
        self.exhausted = True
        while self.depth and self.exhausted:
            self.exhausted = not self._turn(self._back_to(self.depth - 1))
        self.expanded += not self.exhausted

    def _turn(self, frame: int) -> bool:
        variable, low, high = self.frames[frame + VARIABLE], self.frames[frame + LOW], self.frames[frame + HIGH]
        if low > self.used:  # the values that no choice has used are all alike, so they fail together
            return self.domains.clamp(variable, 0, self.used)
        if low == high:
            return self.domains.remove(variable, low)
        if low == self.domains.low(variable):
            return self.domains.clamp(variable, high + 1, self.domains.high(variable))
        return self.domains.clamp(variable, 0, low - 1)

    def _note_furthest(self) -> None:
        for place in range(self.open_count, self.noted_from):
            self.furthest[self.open[place]] = self.domains.low(self.open[place])
        self.fewest_open = self.noted_from = self.open_count

    def _restart(self) -> None:
        if self.depth:
            self._back_to(0)
        self.restarts += 1
        self.fewest_open = self.size
        self.patience *= 1.2
        self.restart_at = self.failures + self.patience

    def _back_to(self, depth: int) -> int:
        self.depth, frame = depth, depth * FRAME
        self.domains.undo(self.frames[frame + MARK])
        self.open_count, self.used = self.frames[frame + OPEN], self.frames[frame + USED]
        self.noted_from = max(self.noted_from, self.open_count)
        return frame
