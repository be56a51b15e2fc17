"""A problem in numbers: variable `n` takes one of the values from 0 up to `sizes[n]`. Rules come in bulk, as arrays.

>>> from clew.search.deadline import Deadline
>>> triangle = Model([3, 3, 3], interchangeable_from=0)
>>> triangle.not_equal([0, 1, 2], [1, 2, 0])
>>> search = triangle.search()
>>> Deadline().run(search)  # or search.advance(work), a little at a time
>>> search.found, search.values().tolist()
(True, [0, 1, 2])
"""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from clew.constraints.engine.backtracking import Backtracking
from clew.constraints.engine.implied import implied_rules
from clew.constraints.engine.layout import NOTHING, WORD, Kind, Layout, Rule, Wholes
from clew.errors import BadInput
from clew.search.arrays import Numbers

MOST_VALUES = 10**9  # of one variable
MOST_VALUES_IN_ALL = 10**10
MOST_RESCANNED = 64  # terms of a sum; a longer one keeps running totals
LARGEST_SUM = 2**61  # so that the gap between two sums fits in 64 bits


class Model:
    """Variables and the rules between them.

    With `interchangeable_from`, the caller vouches that no rule tells apart the values from that one up, as none does
    the colours of a map. A search then tries only one of those that it has not yet used.
    """

    def __init__(self, sizes: ArrayLike, interchangeable_from: int | None = None) -> None:
        self.sizes = np.array(sizes, np.int64).ravel()
        if self.sizes.min(initial=0) < 0 or self.sizes.max(initial=0) > MOST_VALUES:
            raise BadInput(f"a variable may span at most {MOST_VALUES:,} values")
        if self.sizes.sum() > MOST_VALUES_IN_ALL:
            raise BadInput(f"the variables may span at most {MOST_VALUES_IN_ALL:,} values in all")
        self.impossible = False
        self._first_free = MOST_VALUES if interchangeable_from is None else max(interchangeable_from, 0)
        self._forbidden, self._pairs = [NOTHING.reshape(0, 2)], [NOTHING.reshape(0, 3)]
        self._groups: list[tuple[Wholes, Wholes]] = []
        self._rules: list[Rule] = []
        self._layout: Layout | None = None

    def forbid(self, variables: ArrayLike, values: ArrayLike) -> None:
        """Keep each variable from the value beside it."""
        self._forbidden.append(np.column_stack(np.broadcast_arrays(self._members(variables), _wholes(values))))

    def not_equal(self, firsts: ArrayLike, seconds: ArrayLike, shifts: ArrayLike = 0) -> None:
        """Make each of `firsts`, plus its shift, differ from the one of `seconds` beside it."""
        pairs = np.column_stack(np.broadcast_arrays(self._members(firsts), self._members(seconds), _wholes(shifts)))
        self.impossible |= bool(((pairs[:, 0] == pairs[:, 1]) & (pairs[:, 2] == 0)).any())
        self._pairs.append(pairs)

    def all_different(self, variables: ArrayLike, shifts: ArrayLike = 0) -> None:
        """Make a group of variables differ, each with its shift added."""
        members = self._members(variables)
        if len(members) < 2:
            return
        moved = _wholes(shifts) + 0 * members
        moved -= moved.min()
        span = int((moved + self.sizes[members]).max())
        self.impossible |= len(set(zip(members.tolist(), moved.tolist(), strict=True))) < len(members)
        self.impossible |= span < len(members)
        self._groups.append((members, moved))
        if span <= WORD and 2 * span <= 3 * len(members):  # with more values to spare, counting them seldom pays
            self._add(Kind.ALL_DIFFERENT, members, moved)

    def allowed(self, variables: ArrayLike, rows: ArrayLike) -> None:
        """Make one or more variables take the values of one of the rows."""
        members = self._members(variables)
        table = _wholes(rows).reshape(-1, len(members))
        self._add(Kind.TABLE, members, pool=table.ravel(), most=len(table))

    def sum_between(
        self,
        variables: ArrayLike,
        factors: ArrayLike,
        least: int = -LARGEST_SUM,
        most: int = LARGEST_SUM,
        lookups: Mapping[int, Sequence[int]] | None = None,
        is_cost: bool = False,
    ) -> int:
        """Bound the sum of each variable's value times its factor, and return the rule's number.

        The terms, without their signs, must not be able to pass LARGEST_SUM. A variable that has a lookup, which never
        falls, counts for the entry at its value. The search leans toward the values that make a cost small.
        """
        members, entries, starts = self._members(variables), list[int](), []
        for member in members.tolist():
            lookup = (lookups or {}).get(member)
            if lookup is not None and len(lookup) != self.sizes[member]:
                raise ValueError("a lookup has one entry for each value")
            starts.append(-1 if lookup is None else len(entries))
            entries += lookup or ()
        least, most = (min(max(end, -LARGEST_SUM - 1), LARGEST_SUM + 1) for end in (least, most))
        weights = _wholes(factors) + 0 * members
        kind = Kind.SUM if len(members) <= MOST_RESCANNED else Kind.LONG_SUM
        self._rules.append(
            Rule(kind, members, weights, _wholes(starts), _wholes(entries), least, most, None, not is_cost)
        )
        return len(self._rules) - 1

    def predicate(self, variables: ArrayLike, test: Callable[[list[int]], object], steady: bool = True) -> None:
        """Make the values of one or more variables pass a test. A `steady` one is asked about each case only once."""
        members = self._members(variables)
        if not len(members):
            raise ValueError("a predicate needs a variable")
        self._rules.append(Rule(Kind.PREDICATE, members, 0 * members, 0 * members - 1, test=test, steady=steady))

    def search(
        self, *, given: ArrayLike = -1, hints: ArrayLike = -1, restarts: bool = True, seed: int = 0
    ) -> Backtracking:
        """Begin a search. `given` is the value that each variable must take, and `hints` the one to try first; or -1.

        Given values must lie below those that are interchangeable.
        """
        if self._layout is None:
            forbidden, pairs = np.concatenate(self._forbidden), np.concatenate(self._pairs)
            rules = [*self._rules, *implied_rules(self.sizes, self._groups, self._rules)]
            self._layout = Layout(self.sizes, forbidden, pairs, self._groups, rules, self._first_free, self.impossible)
        return Backtracking(self._layout, self._for_each(given), self._for_each(hints), restarts, seed)

    def _for_each(self, values: ArrayLike) -> Numbers:
        return np.full(len(self.sizes), values, np.int32)

    def _add(
        self, kind: Kind, members: Wholes, factors: Wholes | None = None, pool: Wholes = NOTHING, most: int = 0
    ) -> None:
        self._rules.append(
            Rule(kind, members, 0 * members if factors is None else factors, 0 * members - 1, pool, 0, most)
        )

    def _members(self, variables: ArrayLike) -> Wholes:
        """Check the variables of a new rule."""
        members, self._layout = _wholes(variables), None
        if len(members) and not 0 <= members.min() <= members.max() < len(self.sizes):
            raise IndexError("no such variable")
        return members


def _wholes(numbers: ArrayLike) -> Wholes:
    return np.array(numbers, np.int64).ravel()
