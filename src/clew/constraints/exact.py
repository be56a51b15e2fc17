"""Users' numbers as fractions, or as whole multiples of one unit. A float is the decimal that it prints as.

>>> exact(0.1)
Fraction(1, 10)
>>> measure([0.1, 0.25], "size").wholes
[2, 5]
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from decimal import MAX_PREC, Context, Decimal
from fractions import Fraction
from math import floor, gcd, isfinite, lcm, log10
from numbers import Integral, Rational, Real
from operator import length_hint
from typing import Any, NamedTuple, TypeAlias

from clew.errors import BadInput
from clew.messages import count, listing, quote

Number: TypeAlias = int | float | Decimal | Fraction
Exact: TypeAlias = int | Fraction
Amounts: TypeAlias = Iterable[Number] | Mapping[Any, Number]
Names: TypeAlias = Sequence[Hashable]

MOST_LISTED = 10_000_000
MOST_DIGITS = 1000  # on either side of a Decimal's point, and in the denominator that all the numbers share
FINEST = 10**MOST_DIGITS
UNROUNDED = Context(prec=MAX_PREC)


class Measured(NamedTuple):
    """Each number is its whole times `step / scale`. Sums go back to the user as a `kind`."""

    wholes: list[int]
    step: int
    scale: int
    kind: type

    def within(self, limit: Number) -> int:
        """Return the most units that do not exceed a limit."""
        above, below = ratio(limit)
        return above * self.scale // (below * self.step)

    def number(self, whole: int) -> Any:
        """Turn units back into the user's kind of number."""
        above = whole * self.step
        if self.kind is Decimal:
            places = next(places for places in range(2 * MOST_DIGITS) if 10**places % self.scale == 0)
            return Decimal(f"{above * 10**places // self.scale}e-{places}")
        if self.kind is float and above < self.scale << 1023:
            return above / self.scale
        return above if self.kind is int else Fraction(above, self.scale)


def ratio(number: Number) -> tuple[int, int]:
    """Return a checked number's numerator and denominator."""
    return (Decimal(repr(number)) if isinstance(number, float) else number).as_integer_ratio()


def exact(number: object) -> Exact | None:
    """Return a number as it is written, or None for what is not a finite number."""
    if type(number) is int:
        return number
    plain = _plain(number, "a number")
    return Fraction(*ratio(plain)) if isinstance(plain, float | Decimal) else plain


def as_written(value: Any) -> Any:
    """Return what a value is compared by, so that 0.1, Decimal("0.1") and Fraction(1, 10) are one value."""
    if type(value) in (int, str):
        return value
    if type(value) is tuple:
        return tuple(map(as_written, value))
    return value if (number := exact(value)) is None else number


def checked(number: Any, role: str, signed: bool = False) -> Number:
    """Return a number as one of Python's own, or say what is wrong with it."""
    if (plain := _plain(number, role)) is None:
        if isinstance(number, Real | Decimal):
            raise BadInput(f"{role} is {number}; give a finite number")
        raise BadInput(f"{role} is {quote(number)}, which is not a number")
    if plain < 0 and not signed:
        raise BadInput(f"{role} is {plain}; it cannot be negative")
    return plain


def unboxed(values: Any) -> Any:
    """Return an array's contents as Python's own, and anything else as it is."""
    if str(getattr(values, "dtype", "")).lower() in ("float16", "float32"):  # which would gain digits on the way
        import numpy as np

        values = np.asanyarray(values).astype(str).astype(float)
    if hasattr(values, "to_pylist"):  # Arrow
        return (
            unboxed(values.to_numpy(False))
            if str(getattr(values, "type", "")) in ("halffloat", "float")
            else values.to_pylist()
        )
    return values.tolist() if hasattr(values, "tolist") else values


def listed(amounts: Any, role: str, names: Names | None = None) -> tuple[Names, list[Any]]:
    """Return the items' names, which are their places unless they come in a dict or a Series, and their numbers.

    `names` are those of an earlier column, which this one must match. If that had none, a Series is matched by place.
    """
    if isinstance(amounts, str | bytes | Set) or not isinstance(amounts, Iterable) or getattr(amounts, "ndim", 1) != 1:
        raise BadInput(f"give the {role} as a list, a flat array or a dict by name, not {quote(amounts)}")
    if length_hint(amounts) > MOST_LISTED:
        raise BadInput(f"there are more than {MOST_LISTED:,} {role}, which is the most that clew takes")
    numbers = list(amounts.values() if isinstance(amounts, Mapping) else unboxed(amounts))
    if isinstance(amounts, Mapping) or (hasattr(amounts, "keys") and not isinstance(names, range)):
        own = list(amounts.keys())
        if names is None or own == list(names):
            return own, numbers
        if odd := sorted(map(quote, set(own) ^ set(names))):
            raise BadInput(f"the {role} do not name the same items as the rest: see {listing(odd, 'and', 5)}")
        if len(by_name := dict(zip(own, numbers, strict=True))) < len(own):
            raise BadInput(f"the {role} repeat a name and are not in the order of the rest; give each item its own")
        numbers = [by_name[name] for name in names]
    if names is not None and len(names) != len(numbers):
        raise BadInput(f"there are {count(len(names), 'item')}, but the {role} number {len(numbers):,}")
    return range(len(numbers)) if names is None else names, numbers


def measure(numbers: list[Any], role: str, names: Names | None = None, signed: bool = False) -> Measured:
    """Check numbers, and find the largest unit that measures them all."""
    kinds = set(map(type, numbers))
    scaled = _as_decimals(numbers, kinds) if numbers and kinds <= {int, float} else None
    if scaled is None or not (signed or min(scaled[0]) >= 0):
        numbers = _each_checked(numbers, role, names, signed)
        kinds, scaled = set(map(type, numbers)), _over_one_denominator(numbers, role)
    wholes, scale = scaled
    step = gcd(*wholes) or scale
    kind = Fraction if Fraction in kinds else Decimal if Decimal in kinds else float if float in kinds else int
    return Measured([whole // step for whole in wholes] if step > 1 else wholes, step, scale, kind)


def quantities_of(quantities: Any, names: Names) -> list[int]:
    """Return how many there are of each item."""
    numbers = _each_checked(listed(quantities, "quantities", names)[1], "quantity", names, False)
    for name, number in zip(names, numbers, strict=True):
        if number != int(number):
            raise BadInput(f"the quantity of item {quote(name)} is {number}; give a whole number")
    return list(map(int, numbers))


def lots(quantity: int) -> list[int]:
    """Split a quantity into a few lots, some of which add up to any smaller one.

    >>> lots(10)
    [1, 2, 4, 3]
    """
    doubling = [1 << power for power in range((quantity + 1).bit_length() - 1)]
    return [*doubling, rest] if (rest := quantity - sum(doubling)) else doubling


def for_json(value: Any) -> Any:
    """JSON has no Decimal and no Fraction."""
    return float(value) if isinstance(value, Decimal | Fraction) else value


def _plain(number: Any, role: str) -> Number | None:
    """Return a finite number as one of Python's own, and None for anything else."""
    if isinstance(number, Decimal):
        if number.is_finite() and max(number.adjusted(), -int(number.as_tuple().exponent)) > MOST_DIGITS:
            raise BadInput(f"{role} has more than {MOST_DIGITS:,} digits; round it")
        return Decimal(number) if number.is_finite() else None
    if type(number) is float:
        return number if isfinite(number) else None
    if isinstance(number, int | Integral) or type(number).__name__ in ("bool", "bool_"):  # NumPy's is no Integral
        return int(number)
    if isinstance(number, Rational):
        return Fraction(number)
    return _plain(float(str(number)), role) if isinstance(number, Real) else None


def _each_checked(numbers: list[Any], role: str, names: Names | None, signed: bool) -> list[Number]:
    plain: list[Number] = []
    try:
        plain.extend(checked(number, "", signed) for number in numbers)
    except BadInput as fault:
        whose = f"the {role} of item {quote(names[len(plain)])}" if names else f"a {role}"
        raise BadInput(f"{whose}{fault}") from None
    return plain


def _as_decimals(numbers: list[Any], kinds: set[type]) -> tuple[list[int], int] | None:
    """Scale ints and floats by a power of ten, in bulk. Return None if one needs a closer look."""
    if float not in kinds:
        return numbers, 1
    import numpy as np

    try:
        floats = np.array(numbers, float)
        scale = 10 ** max(15 - len(str(int(abs(floats).max()))), 0)
    except (ValueError, OverflowError):
        return None
    wholes = np.rint(floats * scale)
    if scale > 1 and (wholes / scale == floats).all():  # no two decimals of 15 digits are the same float
        shared = int(np.gcd.reduce(wholes := wholes.astype(np.int64), initial=scale))
        return (wholes // shared).tolist(), scale // shared
    places = max(17 - floor(log10(abs(floats[floats != 0]).min())), 0)
    return [int(Decimal(repr(number)).scaleb(places, UNROUNDED)) for number in numbers], 10**places


def _over_one_denominator(numbers: list[Number], role: str) -> tuple[list[int], int]:
    ratios, scale = list(map(ratio, numbers)), 1
    for below in {below for _, below in ratios}:
        if (scale := lcm(scale, below)) > FINEST:
            raise BadInput(f"the {role}s have no common denominator of up to {MOST_DIGITS:,} digits; round them")
    return [above * (scale // below) for above, below in ratios], scale
