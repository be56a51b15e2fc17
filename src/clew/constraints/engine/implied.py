"""Implied constraints, where sums and all-different groups share variables, as in Killer Sudoku and Kakuro.

Variables that differ can reach a sum with only a few sets of values. And a group with as many values as variables has a
known total, so the sums within it leave a known sum for the rest: the "rule of 45".
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from clew.constraints.engine.layout import WORD, Kind, Rule, Wholes

MOST_LISTED, MOST_SETS = 20_000, 200  # sets of values: to choose among, and in one rule


class Cage(NamedTuple):
    """Variables whose plain sum lies between two bounds."""

    members: frozenset[int]
    least: int
    most: int


def implied_rules(sizes: Wholes, groups: Sequence[tuple[Wholes, Wholes]], rules: Sequence[Rule]) -> Iterator[Rule]:
    """Yield rules that prune more, and rule out no solution."""
    cages_of = defaultdict(list)
    for cage in _cages(sizes, rules if groups else ()):
        cages_of[min(cage.members)].append(cage)
    done: set[Cage] = set()
    for members, shifts in groups if cages_of else ():
        span, shift_of = int((sizes[members] + shifts).max()), dict(zip(members.tolist(), shifts.tolist(), strict=True))
        if span < WORD and len(shift_of) == len(members):
            inside = [cage for member in shift_of for cage in cages_of[member] if cage.members <= shift_of.keys()]
            if inside and span == len(members):
                total = comb(span, 2) - int(shifts.sum())
                inside.append(_rest(Cage(frozenset(shift_of), total, total), inside))
            for cage in inside:
                if len(cage.members) and cage not in done:
                    done.add(cage)
                    yield from _distinct_sum(cage, shift_of, span)


def _cages(sizes: Wholes, rules: Sequence[Rule]) -> Iterator[Cage]:
    """Yield the sums whose terms all count once, or all count minus once. A variable of one value adds nothing."""
    for rule in rules:
        if rule.kind == Kind.SUM and rule.steady and not len(rule.pool):
            members = frozenset(rule.members.tolist())
            factors = set(rule.factors[sizes[rule.members] > 1].tolist())
            if members and len(members) == len(rule.members) and factors in (set(), {1}, {-1}):
                yield Cage(members, -rule.most, -rule.least) if -1 in factors else Cage(members, rule.least, rule.most)


def _rest(whole: Cage, parts: Sequence[Cage]) -> Cage:
    """Take away from a cage as many of its exact parts as do not overlap."""
    for part in parts:
        if part.least == part.most and part.members <= whole.members:
            whole = Cage(whole.members - part.members, whole.least - part.most, whole.most - part.least)
    return whole


def _distinct_sum(cage: Cage, shift_of: dict[int, int], span: int) -> Iterator[Rule]:
    if comb(span, len(cage.members)) <= MOST_LISTED:
        members = np.array(sorted(cage.members), np.int64)
        shifts = np.array([shift_of[member] for member in members.tolist()], np.int64)
        sets, sums = _value_sets(span, len(members))
        sums = sums - shifts.sum()
        sets = sets[(cage.least <= sums) & (sums <= cage.most)]
        if len(sets) <= MOST_SETS:
            yield Rule(Kind.DISTINCT_SUM, members, shifts, 0 * members - 1, sets, 0, len(sets))


@lru_cache(64)
def _value_sets(span: int, size: int) -> tuple[Wholes, Wholes]:
    """Return each set of so many values below `span`, as bits, and its sum."""
    chosen = np.array(list(combinations(range(span), size)), np.int64).reshape(-1, size)
    return (1 << chosen).sum(axis=1), chosen.sum(axis=1)
