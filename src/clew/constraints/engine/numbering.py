"""From a variable's own values to the engine's numbers.

Variables that must differ lay their values along one line, so that equal values meet at one place on it. Whole numbers
that lie close together are their own places; other values are ranked. A variable's numbers are its stretch of that
line, and the places in the stretch that are not its own are holes.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from clew.constraints.engine.model import MOST_VALUES
from clew.constraints.engine.terms import Variable
from clew.constraints.exact import as_written, unboxed
from clew.errors import BadInput
from clew.messages import quote

MOST_LISTED = 10**6  # values of a variable, unless they are a range with no gaps
MOST_RANKED = 2 * 10**7  # places in all the stretches of one line


def domain(values: Iterable[Any]) -> tuple[Sequence[Any], bool]:
    """Return a copy of the values without repeats, numbers first and rising, and whether all of them are numbers."""
    if isinstance(values, range) and abs(values.step) == 1:
        if (values.stop - values.start) * values.step > MOST_VALUES:
            raise BadInput(f"a range may hold at most {MOST_VALUES:,} values, and {values} has more")
        return values[:: values.step], True
    if isinstance(values, set | frozenset):  # whose order changes from run to run
        values = sorted(values, key=repr)
    try:
        listed = list(islice(unboxed(values), MOST_LISTED + 1))
        ranked, numeric = _ranked(listed if len(listed) <= MOST_LISTED else ())
    except TypeError:
        raise BadInput(f"give a list or range of values that a set could hold, not {quote(values)}") from None
    if len(listed) > MOST_LISTED:
        raise BadInput(f"a variable may have at most {MOST_LISTED:,} values, unless they are a range with no gaps")
    if ranked and _whole(ranked) and ranked[-1] - ranked[0] < len(ranked):
        return range(ranked[0], ranked[-1] + 1), True
    return ranked, numeric


class Stretch:
    """One variable's part of a line. `values[n]` is the value that its number `n` stands for."""

    def __init__(self, own: Sequence[Any], rank: dict[Hashable, int] | None = None) -> None:
        self.own, self.whole = own, rank is None
        places = own if rank is None else [rank[as_written(value)] for value in own]
        self.origin = places[0] if rank is None else min(places)
        self.size = (places[-1] if rank is None else max(places)) + 1 - self.origin
        self.numbers = range(self.size) if isinstance(places, range) else [place - self.origin for place in places]

    @cached_property
    def values(self) -> Sequence[Any]:
        """A hole repeats the value before it, so that numbers never fall."""
        if self.whole:
            return range(self.origin, self.origin + self.size)
        value_at, value = dict(zip(self.numbers, self.own, strict=True)), None
        return [value := value_at.get(number, value) for number in range(self.size)]

    @cached_property
    def holes(self) -> Any:
        """The numbers that stand for no value."""
        return np.setdiff1d(np.arange(self.size), self.numbers, assume_unique=True) if self.size > len(self.own) else ()

    @cached_property
    def _number_of(self) -> dict[Hashable, int]:
        return dict(zip(map(as_written, self.own), self.numbers, strict=True))

    def number_of(self, value: Any) -> int:
        """Return a value's number, or -1 if the variable cannot take it."""
        value = as_written(value)
        if not isinstance(self.numbers, range):
            return self._number_of.get(value, -1)
        with suppress(TypeError, ValueError, OverflowError):
            if value == int(value) and int(value) in self.own:
                return int(int(value) - self.origin)
        return -1


def stretches(variables: Sequence[Variable], groups: Iterable[Sequence[Variable]]) -> list[Stretch]:
    """Give each variable a stretch. The variables of a group share a line."""
    leader = list(range(len(variables)))

    def top(number: int) -> int:
        while leader[number] != number:
            leader[number] = leader[leader[number]]
            number = leader[number]
        return number

    for group in groups:
        for member in group[1:]:
            leader[top(member.number)] = top(group[0].number)
    # Variables that were made together share their values, and so the work on them.
    lines: dict[int, dict[int, Sequence[Any]]] = defaultdict(dict)
    for variable in variables:
        lines[top(variable.number)][id(variable.values)] = variable.values
    kinds = {tuple(line): line for line in lines.values()}
    laid = {kind: _lay(line) for kind, line in kinds.items()}
    laid_at = {first: laid[tuple(line)] for first, line in lines.items()}
    return [laid_at[top(variable.number)][id(variable.values)] for variable in variables]


def _lay(line: dict[int, Sequence[Any]]) -> dict[int, Stretch]:
    if all(_whole(own) and own[-1] - own[0] < max(8 * len(own), 4096 * (len(line) > 1)) for own in line.values()):
        return {key: Stretch(own) for key, own in line.items()}
    refusal = BadInput(
        f"variables that must differ may span at most {MOST_RANKED:,} values in all, "
        "unless those are whole numbers that lie close together"
    )
    if sum(map(len, line.values())) > MOST_RANKED:
        raise refusal
    ranked = _ranked(value for own in line.values() for value in own)[0]
    rank = {as_written(value): place for place, value in enumerate(ranked)}
    laid = {key: Stretch(own, rank) for key, own in line.items()}
    if sum(stretch.size for stretch in laid.values()) > MOST_RANKED:
        raise refusal
    return laid


def _ranked(values: Iterable[Any]) -> tuple[list[Any], bool]:
    spelling: dict[Any, Any] = {}
    for value in values:
        spelling.setdefault(as_written(value), value)
    numbers = sorted(key for key in spelling if type(key) in (int, Fraction))
    others = [value for key, value in spelling.items() if type(key) not in (int, Fraction)]
    return [spelling[key] for key in numbers] + others, not others


def _whole(values: Sequence[Any]) -> bool:
    return isinstance(values, range) or all(type(value) is int for value in values)
