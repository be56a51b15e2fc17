"""Propagation: each rule takes away the values that it can see no solution has, until none can take more.

The cheapest work comes first. Forward checking takes a settled value from its neighbours; then the queued
rules run; and a predicate is asked last, so that it never sees a value which the other rules have already ruled out.
"""

from typing import TYPE_CHECKING

import cython
import numpy as np

from clew.constraints.engine.domains import Domains
from clew.search.arrays import Ints, Reals, view, zeros

if TYPE_CHECKING:
    from clew.constraints.engine.layout import Layout

if not cython.compiled:
    from clew.constraints.engine.domains import LOG, bit, ones

    ALL_DIFFERENT, SUM, TABLE, PREDICATE, DISTINCT_SUM, LONG_SUM = range(6)
    FAILED, PAUSED, QUIET = range(3)
    UNASKED, REFUSED, ACCEPTED = range(3)
    MOST_FILTERED = 1 << 16  # the widest span whose values a rule goes through one by one
    CALL = 200  # steps of work that a call to Python counts for


class Propagators:
    """The propagators of one search. `weighted_degree` grows for the variables of each that fails."""

    def __init__(self, layout: "Layout", domains: Domains) -> None:
        self.domains, self.tests, self.all_narrow = domains, layout.tests, not layout.holes[layout.neighbour].any()
        self.sizes: Ints = view(layout.sizes)
        self.first_run: Ints = view(layout.runs.first)
        self.run: memoryview[int] = view(layout.runs.items)
        self.first_predicate: Ints = view(layout.predicates.first)
        self.predicate: Ints = view(layout.predicates.items)
        self.kind: Ints = view(layout.kind)
        self.first: Ints = view(layout.members.first)
        self.member: Ints = view(layout.members.items)
        self.factor: Ints = view(layout.factor)
        self.lookup: Ints = view(layout.lookup)
        self.start: Ints = view(layout.start)
        self.least: Ints = view(layout.least)
        self.most: Ints = view(layout.most.copy())
        self.pool: Ints = view(layout.pool.copy())  # the rows of tables are moved about
        self.answers: Ints = zeros(layout.answers, np.uint8)
        self.seen: Ints = zeros(MOST_FILTERED if TABLE in layout.kind else 0, np.int64)
        self.weighted_degree: Reals = view(layout.degree.copy())
        # What long sums last saw: the bounds of each term and of each total, the widest term, and how much of the log.
        self.occurrence: Ints = view(layout.occurrences)
        self.term_bounds: Ints = zeros(2 * len(layout.factor), np.int64)
        self.total_bounds: Ints = zeros(2 * len(layout.kind), np.int64)
        self.widest: Ints = zeros(len(layout.kind), np.int64)
        self.read: Ints = view(np.full(len(layout.kind), -LOG - 1, np.int64))
        self.spent = self.checked = self.asked = self.stamp = 0

    def propagate(self, until: int) -> int:
        """Work until a rule has FAILED or all are QUIET, or else until the work spent reaches `until`."""
        verdict = PAUSED
        while verdict == PAUSED:
            if self.spent >= until:
                return PAUSED
            if self.checked < self.domains.settled_count:
                self.checked += 1
                holds = self._forward_check(self.domains.settled[self.checked - 1])
            elif self.domains.queue_start != self.domains.queue_end:
                holds = self._apply(self.domains.next_rule())
            elif self.asked < self.domains.settled_count and len(self.predicate):
                self.asked += 1
                holds = self._ask_about(self.domains.settled[self.asked - 1])
            else:
                verdict, holds = QUIET, True
            if not holds:
                verdict = FAILED
        self.checked = self.asked = self.domains.settled_count = 0
        return verdict

    def _forward_check(self, variable: int) -> bool:
        value = self.domains.low(variable)
        for run in range(self.first_run[variable], self.first_run[variable + 1]):
            start, end, key = self.run[3 * run], self.run[3 * run + 1], value + self.run[3 * run + 2]
            self.spent += end - start
            if self.all_narrow:
                emptied = self.domains.forward_check(variable, key, start, end)
            else:
                emptied = self._forward_check_wide(variable, key, start, end)
            if emptied >= 0:
                self.weighted_degree[variable] += 1
                self.weighted_degree[emptied] += 1
                return False
        return True

    def _forward_check_wide(self, variable: int, key: int, start: int, end: int) -> int:
        for place in range(start, end):
            other = self.domains.neighbour[place]
            if other != variable and not self.domains.remove(other, key - self.domains.shift[place]):
                return other
        return -1

    def _ask_about(self, variable: int) -> bool:
        place, end = self.first_predicate[variable], self.first_predicate[variable + 1]
        while place < end and self._apply(self.predicate[place]):
            place += 1
        return place == end

    def _apply(self, rule: int) -> bool:
        kind, first, end = self.kind[rule], self.first[rule], self.first[rule + 1]
        if kind == LONG_SUM and self._has_slack(rule, first, end):
            return True
        self.spent += 1 + end - first
        if kind == ALL_DIFFERENT:
            holds = self._all_different(first, end)
        elif kind == DISTINCT_SUM:
            holds = self._distinct_sum(rule, first, end)
        elif kind in (SUM, LONG_SUM):
            holds = self._sum(rule, first, end)
        elif kind == TABLE:
            holds = self._table(rule, first, end)
        else:
            holds = self._predicate(rule, first, end)
        if not holds:
            for place in range(first, end):
                if self.domains.count(self.member[place]) > 1 or kind == PREDICATE:
                    self.weighted_degree[self.member[place]] += 1
        return holds

    def _all_different(self, first: int, end: int) -> bool:
        """Variables that all differ need as many values. With none to spare, a value that only one can take is its."""
        once = twice = taken = 0
        for place in range(first, end):
            values = self.domains.state[self.member[place]] << self.factor[place]
            twice |= once & values
            once |= values
            taken |= 0 if values & (values - 1) else values
        spare, lone = ones(once) - (end - first), once & ~twice & ~taken
        if spare == 0 and lone:
            for place in range(first, end):
                values = lone >> self.factor[place] & self.domains.state[self.member[place]]
                if values & (values - 1):
                    return False
                if values:
                    self.domains.keep(self.member[place], values)
        return spare >= 0

    def _sum(self, rule: int, first: int, end: int) -> bool:
        """No term may stray further from one of its ends than the others leave room for."""
        least = most = widest = 0
        for place in range(first, end):
            variable = self.member[place]
            one, other = self._term(place, self.domains.low(variable)), self._term(place, self.domains.high(variable))
            least, most, widest = least + min(one, other), most + max(one, other), max(widest, one - other, other - one)
        self.widest[rule] = widest
        rise, fall = self.most[rule] - least, most - self.least[rule]
        if rise < 0 or fall < 0:
            return False
        for place in range(first, end if widest > min(rise, fall) else first):
            variable = self.member[place]
            low, high = self.domains.low(variable), self.domains.high(variable)
            up, down = (rise, fall) if self.factor[place] > 0 else (fall, rise)
            if low < high and not self.domains.clamp(
                variable, self._furthest(place, high, low, down), self._furthest(place, low, high, up)
            ):
                return False
        return True

    def _has_slack(self, rule: int, first: int, end: int) -> bool:
        """Say whether a long sum has nothing to prune, from only the variables that changed since it last looked."""
        behind = self.domains.logged - self.read[rule]
        if behind > min(LOG, end - first):
            for place in range(first, end):
                self._update(rule, place)
        else:
            for entry in range(self.read[rule], self.domains.logged):
                variable = self.domains.log[entry & (LOG - 1)]
                for watch in range(self.domains.first_watcher[variable], self.domains.first_watcher[variable + 1]):
                    if self.domains.watcher[watch] == rule:
                        self._update(rule, self.occurrence[watch])
        self.read[rule], self.spent = self.domains.logged, self.spent + 1
        least, most = self.total_bounds[2 * rule], self.total_bounds[2 * rule + 1]
        return self.widest[rule] <= min(self.most[rule] - least, most - self.least[rule])

    def _update(self, rule: int, place: int) -> None:
        variable = self.member[place]
        one, other = self._term(place, self.domains.low(variable)), self._term(place, self.domains.high(variable))
        self.total_bounds[2 * rule] += min(one, other) - self.term_bounds[2 * place]
        self.total_bounds[2 * rule + 1] += max(one, other) - self.term_bounds[2 * place + 1]
        self.term_bounds[2 * place], self.term_bounds[2 * place + 1] = min(one, other), max(one, other)
        self.widest[rule], self.spent = max(self.widest[rule], one - other, other - one), self.spent + 1

    def _distinct_sum(self, rule: int, first: int, end: int) -> bool:
        """The members take one of some sets of values. Keep those sets that meet each member, and that they cover."""
        taken = possible = 0
        for place in range(first, end):
            values = self.domains.state[self.member[place]] << self.factor[place]
            taken, possible = taken | (0 if values & (values - 1) else values), possible | values
        allowed = 0
        for row in range(self.start[rule], self.start[rule] + self.most[rule]):
            values = self.pool[row]
            place = first if values & taken == taken and values & possible == values else end + 1
            while place < end and values >> self.factor[place] & self.domains.state[self.member[place]]:
                place += 1
            allowed |= values if place == end else 0
        self.spent, place = self.spent + self.most[rule], first
        while place < end and self.domains.keep(self.member[place], allowed >> self.factor[place]):
            place += 1
        return place == end

    def _term(self, place: int, value: int) -> int:
        return self.factor[place] * (value if self.lookup[place] < 0 else self.pool[self.lookup[place] + value])

    def _furthest(self, place: int, near: int, far: int, room: int) -> int:
        """Return the value nearest to `far` whose term lies within `room` of that of `near`."""
        origin = self._term(place, near)
        if -room <= self._term(place, far) - origin <= room:
            return far
        if self.lookup[place] < 0:
            steps = room // max(self.factor[place], -self.factor[place])
            return near + steps if near < far else near - steps
        while not -1 <= far - near <= 1:
            middle = (near + far) >> 1
            if -room <= self._term(place, middle) - origin <= room:
                near = middle
            else:
                far = middle
        return near

    def _table(self, rule: int, first: int, end: int) -> bool:
        """Move the rows that have lost a value behind the rest, and keep the values of the rest (Ullmann, 2007)."""
        width, start, tally = end - first, self.start[rule], 2 * self.domains.size + rule
        dropped = self.domains.state[tally]
        row, stop = start, start + (self.most[rule] - dropped) * width
        self.spent += stop - start
        while row < stop:
            column = 0
            while column < width and self.domains.has(self.member[first + column], self.pool[row + column]):
                column += 1
            if column == width:
                row += width
                continue
            stop -= width
            for column in range(width):
                self.pool[row + column], self.pool[stop + column] = self.pool[stop + column], self.pool[row + column]
        if stop == start:
            return False
        if self.most[rule] - dropped != (stop - start) // width:
            self.domains.save(tally)
            self.domains.state[tally] = self.most[rule] - (stop - start) // width
        column = 0
        while column < width and self._keep_column(self.member[first + column], start + column, stop, width):
            column += 1
        return column == width

    def _keep_column(self, variable: int, cell: int, stop: int, width: int) -> bool:
        self.stamp += 1
        values, low, high = 0, self.pool[cell], self.pool[cell]
        while cell < stop:
            value = self.pool[cell]
            values, low, high = values | bit(value & 63), min(low, value), max(high, value)
            self.seen[value & (MOST_FILTERED - 1)] = self.stamp
            cell += width
        if not self.domains.holes[variable]:
            return self.domains.keep(variable, values)
        if high - low < MOST_FILTERED:
            self.spent += high - low
            for value in range(low, high):
                if self.seen[value & (MOST_FILTERED - 1)] != self.stamp and not self.domains.remove(variable, value):
                    return False
        return self.domains.clamp(variable, low, high)

    def _predicate(self, rule: int, first: int, end: int) -> bool:
        """Once all its variables but one are settled, ask about each value of that one."""
        last, unsettled = self.member[first], 0
        for place in range(first, end):
            if self.domains.count(self.member[place]) > 1:
                last, unsettled = self.member[place], unsettled + 1
        low, high = self.domains.low(last), self.domains.high(last)
        if unsettled > 1 or high - low >= MOST_FILTERED:
            return True
        self.spent += high - low
        for value in range(low, high + 1):
            refused = self.domains.has(last, value) and not self._accepts(rule, last, value)
            if refused and not self.domains.remove(last, value):
                return False
        return True

    def _accepts(self, rule: int, last: int, value: int) -> bool:
        if self.start[rule] < 0:
            return self._call(rule, last, value)
        entry = 0
        for place in range(self.first[rule], self.first[rule + 1]):
            variable = self.member[place]
            entry = entry * self.sizes[variable] + (value if variable == last else self.domains.low(variable))
        entry += self.start[rule]
        if self.answers[entry] == UNASKED:
            self.answers[entry] = ACCEPTED if self._call(rule, last, value) else REFUSED
        return self.answers[entry] == ACCEPTED

    def _call(self, rule: int, last: int, value: int) -> bool:
        self.spent += CALL
        with cython.gil:
            return self._test(rule, last, value)

    def _test(self, rule: int, last: int, value: int) -> bool:
        values = []
        for place in range(self.first[rule], self.first[rule + 1]):
            values.append(value if self.member[place] == last else self.domains.low(self.member[place]))
        return bool(self.tests[rule](values))
