"""Between the user's labels and node numbers. Labels are hashed or looked up, and never compared."""

import operator
from abc import abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from clew.search.arrays import Numbers


class Labels(Sequence[Any]):
    """The nodes of a graph, in the order of their numbers."""

    @abstractmethod
    def find(self, label: Any) -> int | None:
        """Return the number of a label, or None."""

    @abstractmethod
    def at(self, numbers: Numbers) -> list[Any]:
        """Return the labels with these numbers."""

    def one_at(self, number: int) -> Any:
        """Return the label with this number."""
        return self.at(np.array([number], np.int32))[0]

    def array_at(self, numbers: Numbers) -> NDArray[Any]:
        """Return the labels with these numbers as an array."""
        labels = self.at(numbers)
        if all(type(label) is int and abs(label) < 2**63 for label in labels):
            return np.array(labels, np.int64)
        return np.fromiter(labels, object, len(labels))

    def __getitem__(self, index: Any) -> Any:
        chosen = range(len(self))[index]
        return self.at(np.array(chosen, np.int32)) if isinstance(index, slice) else self.one_at(chosen)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.at(np.arange(len(self), dtype=np.int32)))

    def __contains__(self, label: object) -> bool:
        return self.find(label) is not None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(self[:20]) if len(self) <= 20 else f"{repr(self[:20]).removesuffix(']')}, ... {len(self):,} in all]"


class Named(Labels):
    """Any hashable labels."""

    def __init__(self, labels: list[Any], number_of: dict[Hashable, int] | None = None) -> None:
        self.labels = labels
        if number_of is not None:
            self.number_of = number_of

    @cached_property
    def number_of(self) -> dict[Hashable, int]:
        """The number of each label."""
        return dict(zip(self.labels, range(len(self.labels)), strict=True))

    def __len__(self) -> int:
        return len(self.labels)

    def find(self, label: Any) -> int | None:
        try:
            number = self.number_of.get(label)
        except TypeError:
            return None
        # A table's labels have each accented letter as one code point, and a keyboard may give two.
        return self.number_of.get(normalize("NFC", label)) if number is None and isinstance(label, str) else number

    def at(self, numbers: Numbers) -> list[Any]:
        if len(numbers) > 1000:
            return self._objects[numbers].tolist()  # type: ignore[no-any-return]
        return _picked(self.labels, numbers.tolist())

    def one_at(self, number: int) -> Any:
        return self.labels[number]

    @cached_property
    def _objects(self) -> NDArray[Any]:
        return np.fromiter(self.labels, object, len(self.labels))


def _picked(labels: list[Any], numbers: list[int]) -> list[Any]:
    return [labels[number] for number in numbers]


class Whole(Labels):
    """Whole numbers in rising order, which need no dictionary."""

    def __init__(self, values: NDArray[Any]) -> None:
        self.values = values
        self.least, self.most = (int(values[0]), int(values.item(-1))) if len(values) else (0, -1)
        self.gapless = self.most - self.least + 1 == len(values)

    def __len__(self) -> int:
        return len(self.values)

    def find(self, label: Any) -> int | None:
        try:
            value = int(label) if isinstance(label, float) and label.is_integer() else operator.index(label)
        except TypeError:
            return None
        if not self.least <= value <= self.most:
            return None
        if self.gapless:
            return value - self.least
        number = int(self.values.searchsorted(self.values.dtype.type(value)))
        return number if self.values[number] == value else None

    def at(self, numbers: Numbers) -> list[Any]:
        return (numbers if self.gapless and not self.least else self.values[numbers]).tolist()  # type: ignore[no-any-return]

    def one_at(self, number: int) -> Any:
        return self.values.item(number)

    def array_at(self, numbers: Numbers) -> NDArray[Any]:
        labels: NDArray[Any] = self.values[numbers]
        return labels


def number_ends(tails: NDArray[Any], heads: NDArray[Any]) -> tuple[Labels, Numbers, Numbers]:
    """Number the labels at both ends of some edges. Whole numbers keep their order, and others that of arrival."""
    if len(tails) and np.result_type(tails, heads).kind in "iu":
        labels, (tail, head) = number_whole([tails, heads])
        return labels, tail, head
    number_of: dict[Hashable, int] = {}
    ends = [end for edge in zip(tails.tolist(), heads.tolist(), strict=True) for end in edge]
    numbers = np.array([number_of.setdefault(end, len(number_of)) for end in ends], np.int32)
    return Named(list(number_of), number_of), numbers[0::2].copy(), numbers[1::2].copy()


def number_whole(columns: Sequence[NDArray[Any]]) -> tuple[Labels, list[Numbers]]:
    """Number the whole-number labels in some columns, not all of which are empty."""
    filled = [column for column in columns if len(column)]
    least, most = min(int(column.min()) for column in filled), max(int(column.max()) for column in filled)
    if most - least > min(4 * sum(map(len, columns)) + 1024, 2**31 - 2) or most >= 2**63:
        values, places = np.unique(np.concatenate(filled), return_inverse=True)
        return Whole(values), np.split(places.astype(np.int32), np.cumsum([len(column) for column in columns]))[
            : len(columns)
        ]
    # The difference fits in 32 bits, so it is right even where the labels themselves wrap round.
    shift = np.array(least).astype(np.int32)
    numbers = [np.subtract(column, shift, dtype=np.int32, casting="unsafe") for column in columns]
    present = np.zeros(most - least + 1, bool)
    for column in sorted(numbers, key=len):
        present[column] = True
        if present.all():
            break
    else:
        number_of = np.cumsum(present, dtype=np.int32) - 1
        numbers = [number_of[column] for column in numbers]
    return Whole(np.flatnonzero(present) + least), numbers
