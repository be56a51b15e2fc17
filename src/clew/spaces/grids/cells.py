"""From the user's array or rows of text to the checked copy that kernels read.

The copy has a border of wall, so that no step needs a bounds test. Where all open cells cost the same it holds one
byte a cell, 1 for open; otherwise it holds the costs, with `inf` for a wall.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew import messages
from clew.errors import BadInput
from clew.search.arrays import DEAREST_STEP, EXACT, MOST_NODES

Cell = tuple[int, ...]
Codes = NDArray[np.unsignedinteger]  # of characters


class Cells(NamedTuple):
    """The padded copy, and what is known of it."""

    padded: NDArray[Any]
    cheapest: float  # no open cell costs less
    whole: bool
    walled: bool = True  # False if it is known that the border is the only wall
    start: Cell | None = None
    goal: Cell | None = None

    @property
    def plain(self) -> bool:
        """Whether every open cell costs `cheapest`."""
        return self.padded.itemsize == 1

    @property
    def unit(self) -> float:
        """The cost of a stored value of 1."""
        return self.cheapest if self.plain else 1.0

    @property
    def shape(self) -> Cell:
        """That of the grid without its border."""
        return tuple([side - 2 for side in self.padded.shape])

    @property
    def open(self) -> NDArray[np.bool_]:
        """True where a cell is not a wall."""
        return self.open_within(inside(self.padded))

    def open_within(self, values: NDArray[Any]) -> NDArray[np.bool_]:
        """Say which of some stored values are not walls."""
        return values.view(bool) if self.plain else values < np.inf


def inside(padded: NDArray[Any]) -> NDArray[Any]:
    """Look at an array without its border."""
    return padded[(slice(1, -1),) * padded.ndim]


def bordered(shape: Sequence[int]) -> list[int]:
    """Return a shape with room for a border, or refuse one that is too large."""
    larger = [side + 2 for side in shape]
    if (size := math.prod(larger)) > MOST_NODES:
        raise BadInput(f"a grid holds at most {MOST_NODES:,} cells with its border, and this one has {size:,}")
    return larger


def with_border(values: NDArray[Any], kind: Any, wall: float) -> NDArray[Any]:
    """Copy an array into the middle of a larger one."""
    shape = bordered(values.shape)
    padded = np.empty(shape, kind)
    for axis in range(values.ndim):
        padded[(slice(None),) * axis + (slice(None, None, shape[axis] - 1),)] = wall
    inside(padded)[...] = values
    return padded


def as_array(cells: Any) -> NDArray[Any]:
    """Return the cells as an array of numbers or booleans that has two or three axes."""
    bordered(_first_lengths(cells))
    try:
        array: NDArray[Any] = np.asanyarray(cells)
        array = array.astype(float) if array.dtype == object else array
    except OverflowError:
        raise BadInput("a cell costs too much to add up; if that marks a wall, give it the cost inf") from None
    except (ValueError, TypeError):
        raise BadInput("a grid needs rows of equal length that hold numbers or booleans") from None
    if array.ndim not in (2, 3) or not array.size:
        raise BadInput(f"a grid needs two or three axes and at least one cell, not the shape {array.shape}")
    return array


def _first_lengths(cells: Any) -> list[int]:
    """Return the shape that some rows would have as an array, going by the first and without making one."""
    lengths: list[int] = []
    while isinstance(cells, list | tuple | range) and cells and len(lengths) < 3:
        lengths.append(len(cells))
        cells = cells[0]
    return [*lengths, *getattr(cells, "shape", ())]


def walls_of(wall: Any) -> list[Any]:
    """Return the values that mean wall, of which the user may give one or several."""
    several = isinstance(wall, Collection) and not isinstance(wall, str) and getattr(wall, "shape", None) != ()
    return list(wall) if several else [] if wall is None else [wall]


def take_legend(legend: Any) -> dict[Any, float]:
    """Check what `costs=` says that each kind of cell costs."""
    if not isinstance(legend, Mapping):
        raise BadInput(f"{messages.option('costs')} takes a dict such as {{'~': 3}}, not {messages.quote(legend)}")
    for kind, cost in legend.items():
        if not (isinstance(cost, int | float | np.number) and (0 < cost <= EXACT or cost == math.inf)):
            raise BadInput(
                f"{messages.quote(kind)} takes a cost above 0, or inf for a wall, not {messages.quote(cost)}"
            )
    return {kind: float(cost) for kind, cost in legend.items()}


def _by_legend(kinds: NDArray[Any], meaning: Mapping[Any, float]) -> Cells:
    """Return the cells whose `kinds` are places in a legend."""
    costs = np.array(list(meaning.values()), float)
    walls, costs = costs == np.inf, np.where(costs == np.inf, 0, costs)
    narrow = costs if (costs % 1).any() else costs.astype(np.min_scalar_type(int(costs.max())))
    return _take_costs(narrow[kinds], walls[kinds], None)


def _take_kinds(array: NDArray[Any], masked: Any, wall: Any, legend: Mapping[Any, float]) -> Cells:
    """Each number names a kind of cell, such as a tile."""
    named = {str(kind): cost for kind, cost in legend.items()} | dict.fromkeys(map(str, walls_of(wall)), math.inf)
    try:
        known = {float(kind): cost for kind, cost in named.items()}
    except ValueError:
        raise BadInput(f"in a grid of numbers, the keys of {messages.option('costs')} are numbers") from None
    values, kinds = np.unique(array if masked is None else np.where(masked, np.nan, array), return_inverse=True)
    meaning = {value: known.get(value, 0 if value < math.inf else math.inf) for value in values.tolist()}
    for value in (value for value, cost in meaning.items() if not cost):
        where = messages.cell(np.argwhere(array == value)[0].tolist())
        raise BadInput(
            f"cell {where} holds {value:g}; list that in {messages.option('costs')} or {messages.option('wall')}"
        )
    return _by_legend(kinds, meaning)


def take_cells(cells: Any, wall: Any, legend: Mapping[Any, float] | None = None) -> Cells:
    """Check and copy whatever the user gave."""
    if isinstance(cells, Cells):
        return cells
    if isinstance(cells, str):
        lines = cells.splitlines()
        indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
        cells = [line[indent:] for line in lines if line.strip()]
    if isinstance(cells, list | tuple) and cells and all(isinstance(row, str) for row in cells):
        return _take_text(cells, wall, legend)
    array = as_array(cells)
    if array.dtype.kind == "U" and array.ndim == 2:
        return _take_text(["".join(row) for row in array.tolist()], wall, legend)
    if array.dtype.kind not in "biuf":
        raise BadInput(f"a grid holds booleans or real numbers, not {array.dtype}")
    if wall is not None and not all(isinstance(value, int | float | np.number | np.bool_) for value in walls_of(wall)):
        raise BadInput(f"in a grid of numbers {messages.option('wall')} takes numbers, not {messages.quote(wall)}")
    masked = getattr(array, "mask", None)
    array = np.asarray(array)
    if legend:
        return _take_kinds(array, masked, wall, legend)
    if array.dtype.kind != "b":
        return _take_costs(array, masked, wall)
    is_open = ~array if wall is not None and 1 in walls_of(wall) else array
    return _plain(is_open if masked is None else is_open & ~masked, 1.0, True)


def _plain(is_open: NDArray[Any], cost: float, whole: bool) -> Cells:
    padded = with_border(is_open.view(np.uint8), np.uint8, 0)
    if padded.max() > 1:  # Pillow, for one, stores True as 255
        np.minimum(padded, 1, out=padded)
    return Cells(padded, cost, whole)


def _take_costs(array: NDArray[Any], masked: Any, wall: Any) -> Cells:
    whole = array.dtype.kind != "f"
    cheapest, dearest = array.min().item(), array.max().item()
    walls = masked
    for value in walls_of(wall):
        walls = array == value if walls is None else walls | (array == value)
    if not dearest < math.inf:
        gaps = ~(array < np.inf)
        walls = gaps if walls is None else walls | gaps
    if walls is not None:
        costs = array[~np.broadcast_to(walls, array.shape)]
        cheapest, dearest = (costs.min().item(), costs.max().item()) if costs.size else (1, 1)
    _check_range(array, walls, cheapest, dearest, wall)
    if dearest == 0 and np.isfinite(walls_of(wall)).all():
        cheapest = dearest = 1
    if cheapest == dearest > 0:
        is_open = np.broadcast_to(True if walls is None else ~walls, array.shape)
        return _plain(is_open, float(cheapest), whole)
    narrow = dearest <= 2**24 if whole else array.itemsize <= 4
    padded = with_border(array, np.float32 if narrow else np.float64, np.inf)
    if walls is not None:
        np.copyto(inside(padded), np.inf, where=walls)
    return Cells(padded, float(cheapest), whole, walls is not None)


def _check_range(array: NDArray[Any], walls: Any, cheapest: float, dearest: float, wall: Any) -> None:
    def first(cost: float) -> str:
        where = array == cost if walls is None else (array == cost) & ~walls
        return messages.cell([int(index) for index in np.unravel_index(where.argmax(), array.shape)])

    if cheapest < 0:
        raise BadInput(
            f"cell {first(cheapest)} costs {cheapest}, and a cell cannot cost less than nothing; "
            f"if that marks a wall, give {messages.option('wall', cheapest)}"
        )
    if cheapest == 0 and wall is None:
        raise BadInput(
            f"cell {first(0)} holds 0, which may mean wall or floor: give {messages.option('wall', 0)}, "
            f"{messages.option('wall', 1)}, or {messages.option('wall', math.inf)} if zeros are free to cross"
        )
    if dearest > (EXACT if isinstance(dearest, int) else DEAREST_STEP):
        raise BadInput(
            f"cell {first(dearest)} costs {dearest}, which is too much to add up exactly; "
            f"if that marks a wall, give {messages.option('wall', dearest)}"
        )


def codes_of(rows: Sequence[str]) -> Codes:
    """Return the characters as an array, with blanks where an editor trimmed them."""
    width = max(map(len, rows))
    bordered((len(rows), width))
    text = "".join(row.ljust(width) for row in rows)
    encoding, kind = ("ascii", "u1") if text.isascii() else ("utf-32-le", "<u4")
    return np.frombuffer(text.encode(encoding, "replace"), kind).reshape(len(rows), width)


def _take_text(rows: Sequence[str], wall: Any, legend: Mapping[Any, float] | None) -> Cells:
    """`#` is wall; `.` and blanks are floor; a digit is a cost; `S` is the start, and `G` or `E` the goal."""
    codes = as_array(codes_of(rows))
    meaning: dict[str, float] = dict.fromkeys(". SGEsge", 1) | {str(digit): digit for digit in range(1, 10)}
    if wall is not None:
        meaning["0"] = 1
    for kind in (kind for kind in legend or () if len(str(kind)) != 1):
        raise BadInput(f"in text, each key of {messages.option('costs')} is one character, not {messages.quote(kind)}")
    meaning |= {"#": math.inf} | {str(kind): cost for kind, cost in (legend or {}).items()}
    meaning |= dict.fromkeys("".join(map(str, walls_of(wall))), math.inf)
    if strange := set("".join(rows)) - set(meaning):
        row, column = min(
            (y, line.index(letter)) for y, line in enumerate(rows) for letter in strange.intersection(line)
        )
        raise BadInput(
            f"cell {messages.cell((row, column))} holds {rows[row][column]!r}, but a grid is made of "
            f"#, ., S, G and the costs 1 to 9; if that is a wall, give {messages.option('wall', rows[row][column])}, "
            f"or else its cost in {messages.option('costs')}"
        )
    place_of = np.zeros(max(map(ord, meaning)) + 1, np.min_scalar_type(len(meaning)))
    place_of[[ord(letter) for letter in meaning]] = range(len(meaning))
    ends: list[Cell | None] = []
    for letters in "Ss", "GgEe":
        marks = [ord(mark) for mark in letters if meaning[mark] < math.inf and mark not in (legend or ())]
        marked = np.argwhere(np.isin(codes, marks))
        if len(marked) > 1:
            first, second = map(messages.cell, marked[:2].tolist())
            found = sorted({chr(mark).upper() for mark in codes[tuple(marked[:2].T)]}, reverse=True)
            raise BadInput(f"{' or '.join(found)} stands at both {first} and {second}; keep one")
        ends.append(tuple(marked[0].tolist()) if len(marked) else None)
    return _by_legend(place_of[codes], meaning)._replace(start=ends[0], goal=ends[1])
