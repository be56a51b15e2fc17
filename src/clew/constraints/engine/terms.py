"""Variables, and the sums and comparisons that can be written with them: `2 * x + y <= 10`."""

import operator
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from typing import Any, NoReturn

from clew.constraints.exact import Exact, exact
from clew.errors import BadInput
from clew.messages import quote

_births = count()


class Sum:
    """Variables times numbers, added up. It only notes its parts, so that adding a thousand terms copies nothing."""

    __slots__ = "_birth", "_constant", "_parts"
    __array_ufunc__ = None  # a NumPy number on the left then leaves the operator to this class

    def __init__(self, parts: "Sequence[tuple[Exact, Sum]]" = (), constant: Exact = 0) -> None:
        self._parts, self._constant, self._birth = parts, constant, next(_births)

    def terms(self) -> "tuple[dict[Variable, Exact], Exact]":
        """Return each variable's coefficient, unless it is 0, and the constant."""
        coefficients: dict[Variable, Exact] = {}
        constant: Exact = 0
        weights: dict[Sum, Exact] = {self: 1}
        # A part is older than every sum that uses it, and so is opened only once, unless another process made it.
        youngest = [(-self._birth, id(self), self)]
        while youngest:
            whole = heappop(youngest)[2]
            weight = weights.pop(whole)
            constant += weight * whole._constant
            if isinstance(whole, Variable):
                coefficients[whole] = coefficients.get(whole, 0) + weight
            for factor, part in whole._parts:
                if part not in weights:
                    heappush(youngest, (-part._birth, id(part), part))
                weights[part] = weights.get(part, 0) + weight * factor
        return {variable: factor for variable, factor in reversed(coefficients.items()) if factor}, constant

    def __add__(self, other: object) -> "Sum":
        return Sum([(1, self), (1, other)]) if isinstance(other, Sum) else Sum([(1, self)], _number(other))

    def __sub__(self, other: object) -> "Sum":
        return Sum([(1, self), (-1, other)]) if isinstance(other, Sum) else self + -_number(other)

    def __rsub__(self, other: object) -> "Sum":
        return -self + other

    def __mul__(self, other: object) -> "Sum":
        return Sum([(_number(other), self)])

    def __truediv__(self, other: object) -> "Sum":
        return self * Fraction(1, _number(other))

    def __neg__(self) -> "Sum":
        return self * -1

    def __pos__(self) -> "Sum":
        return self

    def _not_linear(self, *_: object) -> NoReturn:
        raise BadInput("only sums can be written this way; give a function: require(lambda x, y: x * y == 12, x, y)")

    __radd__, __rmul__ = __add__, __mul__
    __abs__ = __pow__ = __rpow__ = __mod__ = __rmod__ = __floordiv__ = __rfloordiv__ = __rtruediv__ = _not_linear

    def __eq__(self, other: object) -> "Comparison":  # type: ignore[override]
        return Comparison(self, operator.eq, other)

    def __ne__(self, other: object) -> "Comparison":  # type: ignore[override]
        return Comparison(self, operator.ne, other)

    def __le__(self, other: object) -> "Comparison":
        return Comparison(self, operator.le, other)

    def __lt__(self, other: object) -> "Comparison":
        return Comparison(self, operator.lt, other)

    def __ge__(self, other: object) -> "Comparison":
        return Comparison(self, operator.ge, other)

    def __gt__(self, other: object) -> "Comparison":
        return Comparison(self, operator.gt, other)

    __hash__ = object.__hash__

    def __reduce_ex__(self, protocol: Any) -> Any:
        """Pickle and copy a sum as its terms, since its parts may be nested too deeply for that."""
        if not self._parts:
            return super().__reduce_ex__(max(protocol, 2))
        coefficients, constant = self.terms()
        return Sum, ([(factor, variable) for variable, factor in coefficients.items()], constant)

    def __bool__(self) -> NoReturn:
        raise BadInput(
            "a variable has no value yet, so 'and', 'or', 'if', 'in', max() and a < b < c cannot be used on it; "
            "require each part separately, or give a function: require(lambda x, y: x < 3 or y < 3, x, y)"
        )

    def __repr__(self) -> str:
        coefficients, constant = self.terms()
        words = [f"{factor} * {variable!r}".removeprefix("1 * ") for variable, factor in coefficients.items()]
        return " + ".join(words + [str(constant)] * (constant != 0 or not words))


class Variable(Sum):
    """An unknown of a `Problem`, which takes one of `values`.

    >>> from clew.constraints import Problem
    >>> problem = Problem()
    >>> x, y = problem.variables("xy", range(4))
    >>> x.name, x.values
    ('x', range(0, 4))
    >>> problem.require(2 * x + y == 9)
    >>> problem.solve()[x]
    3
    """

    def __init__(self, name: Hashable, values: Sequence[Any], number: int, numeric: bool) -> None:
        super().__init__()
        self.name, self.values, self.number, self.numeric = name, values, number, numeric

    def __dir__(self) -> list[str]:
        return ["name", "values"]

    def __repr__(self) -> str:
        return f"Variable({quote(self.name)})"


@dataclass(frozen=True, eq=False)
class Comparison:
    """A rule that is waiting to be given to `Problem.require`."""

    left: Sum
    relation: Callable[[Any, Any], Any]
    right: object

    def __bool__(self) -> NoReturn:
        self.left.__bool__()

    def _combined(self, *_: object) -> NoReturn:
        raise BadInput("comparisons cannot be combined; give a function: require(lambda x, y: x < 3 or y < 3, x, y)")

    __and__ = __or__ = __invert__ = __add__ = __radd__ = __mul__ = __rmul__ = _combined


def _number(value: object) -> Exact:
    if isinstance(value, Sum):
        value._not_linear()
    if (number := exact(value)) is None:
        raise BadInput(f"a sum is made of variables and finite numbers, not {quote(value)}")
    return number
