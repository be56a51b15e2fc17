"""The kinds of rule that a `Problem` holds. Each can check plain values, and can put itself in the engine's numbers."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import combinations
from math import gcd, lcm
from typing import Any, TypeAlias, TypeVar

from clew.constraints.engine.model import LARGEST_SUM, MOST_VALUES, Model
from clew.constraints.engine.numbering import Stretch, stretches
from clew.constraints.engine.terms import Comparison, Sum, Variable
from clew.constraints.exact import Exact, as_written, exact, unboxed
from clew.errors import BadInput
from clew.messages import count, listing, quote
from clew.search.deadline import Deadline


@dataclass(eq=False)
class Passes:
    """The members' values pass a test. Any other rule comes down to some of these."""

    members: Sequence[Variable]
    test: Callable[..., Any]
    steady: bool = True

    def checks(self) -> "Iterable[Passes]":
        return [self]

    def post(self, numbered: "Numbered") -> None:
        if not self.members:
            numbered.model.impossible |= not self.test()
            return
        scope = {number: place for place, number in enumerate({member.number: 0 for member in self.members})}
        sources = [(numbered.stretch[member.number].values, scope[member.number]) for member in self.members]
        test, deadline = self.test, numbered.deadline

        def ask(numbers: list[int]) -> Any:
            deadline.check()  # a test may be slow
            return test(*[values[numbers[place]] for values, place in sources])

        numbered.model.predicate(list(scope), ask, self.steady)


@dataclass(eq=False)
class Different:
    """The members differ, each with its offset added."""

    members: Sequence[Variable]
    offsets: Sequence[Exact]

    def checks(self) -> Iterator[Passes]:
        for (one, offset), (other, its) in combinations(zip(self.members, self.offsets, strict=True), 2):
            yield Passes(
                [one, other], partial(_compare, operator.ne) if offset == its else partial(_apart, its - offset)
            )

    def post(self, numbered: "Numbered") -> None:
        numbers = [member.number for member in self.members]
        moves = [offset - self.offsets[0] for offset in self.offsets]
        shifts = [numbered.stretch[number].origin + move for number, move in zip(numbers, moves, strict=True)]
        shifts = [shift - shifts[0] for shift in shifts]
        on_one_line = not any(moves) or numbered.stretch[numbers[0]].whole
        if not on_one_line or any(abs(shift) > MOST_VALUES**2 for shift in shifts):
            numbered.post(self.checks())
        elif any(shift % 1 for shift in shifts):  # whole numbers can meet only if their offsets have the same fraction
            alike = defaultdict(list)
            for member, move in zip(self.members, moves, strict=True):
                alike[move % 1].append((member, move))
            numbered.post(Different(*zip(*group, strict=True)) for group in alike.values())
        elif len(numbers) == 2:
            numbered.pairs.append((numbers[1], numbers[0], int(shifts[1])))
        else:
            numbered.model.all_different(numbers, list(map(int, shifts)))

    def shortage(self) -> str | None:
        """Name some members that have too few values between them, if the most restricted ones do."""
        few = [pair for pair in zip(self.members, self.offsets, strict=True) if len(pair[0].values) < len(self.members)]
        few.sort(key=lambda pair: len(pair[0].values))
        shared: set[Any] = set()
        for needed, (member, offset) in enumerate(few, 1):
            shared.update(
                (_amount(value) + offset for value in member.values)
                if any(self.offsets)
                else map(as_written, member.values)
            )
            if len(shared) < needed:
                names = listing((quote(member.name) for member, _ in few[:needed]), "and", 6)
                return f"{names} must all differ: {needed} variables with {count(len(shared), 'value')} between them"
        return None


@dataclass(eq=False)
class Allowed:
    """The members take the values of one of the rows."""

    members: Sequence[Variable]
    rows: set[tuple[Any, ...]]

    @classmethod
    def of(cls, members: Sequence[Variable], rows: Any, bare: bool) -> "Allowed":
        """Check a table. If it is `bare`, its rows are the one member's values, which may be tuples themselves."""
        if not isinstance(rows, Iterable) or hasattr(rows, "columns"):  # a data frame would give its headings
            raise BadInput(f"give the rows as a list of tuples or as an array, not a {type(rows).__name__}")
        own = set(members[0].values) if bare and not members[0].numeric else set()
        table = set()
        for row in unboxed(rows):
            ordered = isinstance(row, Iterable) and not isinstance(row, Mapping | Set)
            cells = tuple(row) if ordered else ()
            try:
                if len(members) == 1 and (len(cells) != 1 or (isinstance(row, tuple) and row in own)):
                    cells = (row,) if bare or not ordered or isinstance(row, str) else cells
                table.add(as_written(cells))
            except TypeError:
                cells = ()
            if len(cells) != len(members) or not members:
                raise BadInput(f"a row lists a value for each of {count(len(members), 'variable')}, not {quote(row)}")
        return cls(members, table)

    def checks(self) -> Iterable[Passes]:
        return [Passes(self.members, lambda *row: as_written(row) in self.rows)]

    def post(self, numbered: "Numbered") -> None:
        numbers = [member.number for member in self.members]
        finders = [numbered.stretch[number].number_of for number in numbers]
        numbered.model.allowed(numbers, [list(map(operator.call, finders, row)) for row in self.rows])


@dataclass(eq=False)
class Linear:
    """A sum stands in some relation to 0."""

    members: Sequence[Variable]
    coefficients: Sequence[Exact]
    constant: Exact
    relation: Callable[[Any, Any], Any] = operator.eq

    @classmethod
    def of(cls, total: Sum, relation: Callable[[Any, Any], Any] = operator.eq) -> "Linear":
        """Gather the terms of a sum."""
        coefficients, constant = total.terms()
        need_numbers(coefficients)
        return cls(list(coefficients), list(coefficients.values()), constant, relation)

    def total(self, *values: Any) -> Exact:
        """Return the sum at these values of its members."""
        return sum(map(operator.mul, self.coefficients, map(_amount, values)), self.constant)

    def checks(self) -> list[Passes]:
        return [Passes(self.members, lambda *values: self.relation(self.total(*values), 0))]

    def post(self, numbered: "Numbered") -> None:
        scaled = Scaled(self, numbered)
        if self.relation is not operator.ne:
            floor, ceiling = scaled.below(0, self.relation(0, 0)), scaled.below(0, not self.relation(0, 0))
            least = -LARGEST_SUM if self.relation(-1, 0) else ceiling + 1 - 2 * scaled.blur
            most = LARGEST_SUM if self.relation(1, 0) else floor
            scaled.post(numbered.model, least, most)
        if self.relation is operator.ne or scaled.blur:
            self.checks()[0].post(numbered)


Statement: TypeAlias = Passes | Different | Allowed | Linear
Rule = TypeVar("Rule")


class Scaled:
    """A sum in the engine's whole numbers. The true sum is `base` plus `unit` times theirs, give or take `blur` units.

    There is blur only where exact terms would overflow. The rounded sum then prunes, and the true one decides.
    """

    def __init__(self, linear: Linear, numbered: "Numbered") -> None:
        self.numbers = [member.number for member in linear.members]
        stretches = [numbered.stretch[number] for number in self.numbers]
        self.base = linear.total(*(stretch.values[0] for stretch in stretches))
        rises = list(map(_rises, stretches, linear.coefficients))
        steps = [stretch.size - 1 if stretch.whole else 1 for stretch in stretches]
        signs = [1 if coefficient > 0 else -1 for coefficient in linear.coefficients]
        spans = [rise[-1] * times for rise, times in zip(rises, steps, strict=True)]
        self.lowest = self.base - sum(span for span, sign in zip(spans, signs, strict=True) if sign < 0)
        self.unit, self.blur = _common_measure([each for rise in rises for each in rise]), 0
        if sum(spans) > LARGEST_SUM * self.unit:
            self.unit, self.blur = Fraction(sum(spans), LARGEST_SUM), sum(steps)
        self.factors, self.lookups = list[int](), dict[int, list[int]]()
        for number, stretch, rise, sign in zip(self.numbers, stretches, rises, signs, strict=True):
            self.factors.append(sign * (rise[-1] // self.unit if stretch.whole else 1))
            if not stretch.whole:
                self.lookups[number] = [each // self.unit for each in rise]

    def below(self, total: Exact, or_at: bool = False) -> int:
        """Return the most that the engine's sum can be while the true one is below a total."""
        units, rest = divmod(total - self.base, self.unit)
        return int(units) - (rest == 0 and not or_at) + self.blur

    def post(self, model: Model, least: int = -LARGEST_SUM, most: int = LARGEST_SUM, is_cost: bool = False) -> int:
        """Add the sum to a model, and return its number there."""
        model.impossible |= least > most
        return model.sum_between(self.numbers, self.factors, least, most, self.lookups, is_cost)


class Numbered:
    """A problem as a `Model`, and the way back to its own values. No variable may be without values."""

    def __init__(self, variables: Sequence[Variable], statements: Sequence[Statement], deadline: Deadline) -> None:
        self.stretch = stretches(variables, (rule.members for rule in statements if isinstance(rule, Different)))
        self.model, self.deadline = Model([stretch.size for stretch in self.stretch]), deadline
        self.pairs: list[tuple[int, int, int]] = []
        for number, stretch in enumerate(self.stretch):
            if len(stretch.holes):
                self.model.forbid(number, stretch.holes)
        self.post(sorted(statements, key=lambda rule: isinstance(rule, Passes)))
        if self.pairs:
            self.model.not_equal(*zip(*self.pairs, strict=True))

    def post(self, statements: Iterable[Statement]) -> None:
        """Put rules into the model."""
        for statement in until_deadline(statements, self.deadline):
            statement.post(self)

    def values(self, numbers: Iterable[int]) -> list[Any]:
        """Return the values that the engine's numbers stand for."""
        return [stretch.values[number] for stretch, number in zip(self.stretch, numbers, strict=True)]


def statement(comparison: Comparison) -> Statement:
    """Return the rule that prunes best for a comparison."""
    left, relation, right = comparison.left, comparison.relation, comparison.right
    if isinstance(left, Variable) and isinstance(right, Variable):
        if relation is operator.ne:
            return Different([left, right], [0, 0])
        if not (left.numeric and right.numeric):
            return Passes([left, right], partial(_compare, relation))
    elif isinstance(left, Variable) and not isinstance(right, Sum):
        matches_label = relation in (operator.eq, operator.ne) and exact(right) is None
        if matches_label or not left.numeric:
            return Passes([left], lambda value: _compare(relation, value, right))
    linear = Linear.of(left - right, relation)
    if relation is operator.ne and sorted(linear.coefficients) == [-1, 1]:
        return Different(linear.members, [linear.constant * linear.coefficients[0], 0])
    return linear


def until_deadline(rules: Iterable[Rule], deadline: Deadline) -> Iterator[Rule]:
    """Yield rules until time is up, since setting up a great many can take longer than the search."""
    for number, rule in enumerate(rules, 1):
        if not number % 256:
            deadline.check()
        yield rule


def need_numbers(variables: Iterable[Variable]) -> None:
    """Refuse to do arithmetic on a variable with other values than numbers."""
    for variable in variables:
        if not variable.numeric:
            raise BadInput(f"{quote(variable.name)} cannot be in a sum, since it may be {quote(variable.values[-1])}")


def _amount(number: Any) -> Exact:
    return exact(number) or 0


def _compare(relation: Callable[[Any, Any], Any], one: Any, other: Any) -> Any:
    return relation(as_written(one), as_written(other))


def _apart(gap: Exact, one: Any, other: Any) -> bool:
    return _amount(one) - _amount(other) != gap


def _rises(stretch: Stretch, coefficient: Exact) -> list[Exact]:
    """Return how far a term rises to each value from the first; or, where values are evenly spaced, at each step."""
    gain = max(coefficient, -coefficient)
    if stretch.whole:
        return [gain * (stretch.size > 1)]
    first = _amount(stretch.values[0])
    return [gain * (_amount(value) - first) for value in stretch.values]


def _common_measure(amounts: Sequence[Exact]) -> Exact:
    above, below = gcd(*(each.numerator for each in amounts)) or 1, lcm(*(each.denominator for each in amounts))
    return above if below == 1 else Fraction(above, below)
