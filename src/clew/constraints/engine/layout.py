"""A model as the flat arrays that the kernels read. It never changes, so any number of searches share it."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from math import prod
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Wholes: TypeAlias = NDArray[np.int64]

WORD, HALF_WORD = 64, 32
MOST_MERGED = 1 << 18  # entries in all the runs
NOTHING: Wholes = np.zeros(0, np.int64)
MOST_REMEMBERED = 1 << 26  # answers of predicates, at a byte each
EITHER, DOWN, UP = 1, -2, 2  # how a variable of a sum leans


class Kind(IntEnum):
    """The kinds of rule, in the order of rules.pxd."""

    ALL_DIFFERENT, SUM, TABLE, PREDICATE, DISTINCT_SUM, LONG_SUM = range(6)


class Rule(NamedTuple):
    """`factors` are shifts or coefficients. `pool` holds a table's rows, a sum's lookups or a distinct sum's sets."""

    kind: Kind
    members: Wholes
    factors: Wholes
    lookups: Wholes  # where in `pool` each member's lookup begins, or -1
    pool: Wholes = NOTHING
    least: int = 0
    most: int = 0  # of a sum; or the rows of a table, or the sets of a distinct sum
    test: Callable[[list[int]], object] | None = None
    steady: bool = True  # whether the test's answers may be remembered, or the sum's cap stays as it is


class Lists(NamedTuple):
    """List `n` is `items[first[n] : first[n + 1]]`."""

    first: NDArray[np.int32]
    items: NDArray[Any]


class Layout:
    """`pairs` has rows of variable, variable and shift. `groups` are variables and their shifts."""

    def __init__(
        self,
        sizes: Wholes,
        forbidden: Wholes,
        pairs: Wholes,
        groups: Sequence[tuple[Wholes, Wholes]],
        rules: Sequence[Rule],
        interchangeable_from: int,
        impossible: bool,
    ) -> None:
        self.sizes, self.forbidden = np.maximum(sizes, 1).astype(np.int32), forbidden.astype(np.int32).ravel()
        self.interchangeable_from, self.impossible = interchangeable_from, impossible or not sizes.all()
        self._lay_domains(len(rules))
        self._lay_neighbours(pairs, groups)
        self._lay_rules(rules)
        self._lay_answers(rules)

    def _lay_domains(self, rules: int) -> None:
        sizes, wide = self.sizes.astype(np.uint64), self.sizes > WORD
        words = wide * (self.sizes // WORD + 1)
        before = 2 * len(sizes) + rules  # each rule has a word, in which a table counts the rows that it has dropped
        self.holes = (wide * (before + np.cumsum(words) - words)).astype(np.int32)
        self.words, self.narrow_values = before + int(words.sum()), int(sizes[~wide].sum())
        every_bit = ~np.uint64(0) >> (WORD - np.minimum(sizes, WORD))
        self.opening = np.concatenate([np.where(wide, (sizes - 1) << 32, every_bit), sizes])

    def _lay_neighbours(self, pairs: Wholes, groups: Sequence[tuple[Wholes, Wholes]]) -> None:
        """Give each variable its runs of neighbours: one for all its pairs, and one for each group that it is in."""
        size = len(self.sizes)
        one, other, shift = pairs.T
        first, arcs = _sorted_by(np.concatenate([one, other]), np.arange(2 * len(pairs)), size)
        paired = np.flatnonzero(np.diff(first))
        members, shifts = _joined([group[0] for group in groups]), _joined([group[1] for group in groups])
        lengths = np.array([len(group[0]) for group in groups], np.int64)
        ends = np.repeat(len(arcs) + np.cumsum(lengths), lengths)
        self.neighbour = np.concatenate([np.concatenate([other, one])[arcs], members]).astype(np.int32)
        self.shift = np.concatenate([np.concatenate([-shift, shift])[arcs], shifts])
        owners = np.concatenate([paired, members])
        of_pairs = np.column_stack([first[paired], first[paired + 1], 0 * paired])
        of_groups = np.column_stack([ends - np.repeat(lengths, lengths), ends, shifts])
        first, runs = _sorted_by(owners, np.concatenate([of_pairs, of_groups]), size)
        self.runs = Lists(first, runs.ravel())
        self.degree = 1.0 + np.bincount(self.neighbour, minlength=size)
        small = self.sizes.max(initial=0) <= HALF_WORD and (runs[:, 1] - runs[:, 0]).sum() <= MOST_MERGED
        self.patterned = bool(small and self.shift.any())
        if self.patterned:
            self._merge_runs(np.sort(owners), runs)

    def _merge_runs(self, owners: Wholes, runs: Wholes) -> None:
        """Make each variable's runs into one that names each neighbour once, as a queen threatens a row in three ways.

        A neighbour's shift becomes a pattern, with bit `31 + n` set if it loses the value `n` above the owner's.
        """
        size, (starts, ends, keys) = len(self.sizes), runs.T
        run = np.repeat(np.arange(len(runs)), ends - starts)
        places = np.arange(len(run)) + (ends - np.cumsum(ends - starts))[run]
        owners, neighbours, gaps = owners[run], self.neighbour[places], keys[run] - self.shift[places]
        kept = (owners != neighbours) & (abs(gaps) < HALF_WORD)
        pairs, pair_of = np.unique((owners * size + neighbours)[kept], return_inverse=True)
        self.neighbour, self.shift = (pairs % size).astype(np.int32), np.zeros(len(pairs), np.int64)
        np.bitwise_or.at(self.shift, pair_of, 1 << (HALF_WORD - 1 + gaps[kept]))
        first = np.searchsorted(pairs, np.arange(size + 1) * size)
        merged = np.column_stack([first[:-1], first[1:], 0 * first[1:]])
        self.runs = Lists(np.arange(size + 1, dtype=np.int32), merged.ravel())

    def _lay_rules(self, rules: Sequence[Rule]) -> None:
        size = len(self.sizes)
        numbers = [(rule.kind, len(rule.members), len(rule.pool), rule.least, rule.most, rule.steady) for rule in rules]
        kind, lengths, pooled, self.least, self.most, steady = np.array(numbers, np.int64).reshape(-1, 6).T.copy()
        members, lookups = _joined([rule.members for rule in rules]), _joined([rule.lookups for rule in rules])
        owner = np.repeat(np.arange(len(rules), dtype=np.int32), lengths)
        self.kind, self.start = kind.astype(np.int32), np.cumsum(pooled) - pooled
        self.members = Lists(np.append(0, np.cumsum(lengths)).astype(np.int32), members.astype(np.int32))
        self.factor, self.pool = _joined([rule.factors for rule in rules]), _joined([rule.pool for rule in rules])
        self.lookup = np.where(lookups < 0, -1, lookups + self.start[owner])
        asks, adds = kind[owner] == Kind.PREDICATE, (kind[owner] == Kind.SUM) | (kind[owner] == Kind.LONG_SUM)
        self.has_long_sum = Kind.LONG_SUM in kind
        self.watchers = _sorted_by(members[~asks], owner[~asks], size)
        self.occurrences = _sorted_by(members[~asks], np.flatnonzero(~asks), size).items  # each watcher's place
        self.predicates = _sorted_by(members[asks], owner[asks], size)
        self.degree += np.bincount(members, minlength=size)
        self.leaning = np.zeros(size, np.int32)
        self.leaning[members[adds]] = EITHER
        costs = adds & (steady[owner] == 0)
        self.leaning[members[costs]] = np.where(self.factor[costs] > 0, DOWN, UP)

    def _lay_answers(self, rules: Sequence[Rule]) -> None:
        """Give each predicate room to remember its answers, while there is room."""
        self.tests = {number: rule.test for number, rule in enumerate(rules) if rule.test}
        self.answers = 0
        for number in self.tests:
            cases = prod(self.sizes[rules[number].members].tolist())
            fits = rules[number].steady and self.answers + cases <= MOST_REMEMBERED
            self.start[number] = self.answers if fits else -1
            self.answers += cases * fits


def _joined(parts: Sequence[Wholes]) -> Wholes:
    return np.concatenate([NOTHING, *parts])


def _sorted_by(owners: Wholes, items: NDArray[Any], size: int) -> Lists:
    first = np.zeros(size + 1, np.int32)
    np.cumsum(np.bincount(owners, minlength=size), out=first[1:])
    return Lists(first, items[np.argsort(owners, kind="stable")])
