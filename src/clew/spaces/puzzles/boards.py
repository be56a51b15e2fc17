"""From tiles as people write them to a checked board.

Inside, a board is a string with one character for each tile: a quarter of a tuple's size, and hashed only once.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import accumulate
from math import isqrt
from numbers import Real
from typing import Any

from clew.errors import BadInput
from clew.messages import count, listing, quote
from clew.spaces.puzzles.frame import Frame, beside

BLANK = "\0"
MOST_CELLS = 1024  # a route holds every board on its way, which grows with the fifth power of the side
BLANK_MARKS = re.compile(r"_+|[-.*xX]")
EMPTY_CELL = re.compile(r"^ *[,;]|[,;] *[,;]|[,;] *$")
ROW_BREAK = re.compile(r"[\n/]|[\])]\s*,?\s*[\[(]")
PUNCTUATION = re.compile(r"[\s,;|\[\]()\"'\ufeff]+")


def read_board(tiles: Any, role: str, frame: Frame | None = None) -> tuple[str, Frame]:
    """Return a board and its frame, from text, rows or a flat sequence. If `frame` is given, it must fit that."""
    rows = _rows_in_text(tiles) if isinstance(tiles, str) else _rows(tiles, role)
    _check_count(sum(map(len, rows)), role)
    flat = [_tile(tile, role) for row in rows for tile in row]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise BadInput(f"row {number} of the {role} has {count(len(row), 'cell')}, but row 1 has {len(rows[0])}")
    found = Frame(len(rows), len(rows[0]))
    if found.rows == 1 and frame is not None and frame.cells == found.cells:
        found = frame
    elif frame is None and _is_flat(tiles):
        found = _square(found.cells, role)
    if frame is not None and found != frame:
        raise BadInput(
            f"the {role} is {found.rows} x {found.columns}, but the puzzle is {frame.rows} x {frame.columns}"
        )
    _check_each_once(flat, role)
    return "".join(map(chr, flat)), found


def _check_count(cells: int, role: str) -> None:
    if not 2 <= cells <= MOST_CELLS:
        raise BadInput(f"the {role} has {count(cells, 'cell')}; give from 2 to {MOST_CELLS:,}, with 0 for the blank")


def _is_flat(tiles: Any) -> bool:
    if isinstance(tiles, str):
        return not ROW_BREAK.search(_without_comments(tiles))
    return not _is_row(next(iter(tiles)))


def _is_row(thing: Any) -> bool:
    return hasattr(thing, "__len__") and not isinstance(thing, str | Set | Mapping)


def _rows(tiles: Any, role: str) -> Sequence[Any]:
    if not _is_row(tiles) or getattr(tiles, "ndim", 1) == 0:
        raise BadInput(f"the {role} {quote(tiles)} is not a board; give rows of tiles, with 0 for the blank")
    return list(tiles) if all(map(_is_row, tiles)) else [tiles]


def _without_comments(text: str) -> str:
    return "\n".join(line.partition("#")[0] for line in text.splitlines()).strip()


def _rows_in_text(text: str) -> list[list[Any]]:
    lines = ROW_BREAK.split(_without_comments(text))
    if sum(len(EMPTY_CELL.findall(line)) for line in lines) == 1 and not re.search(r"\b0\b|_", text):
        lines = [EMPTY_CELL.sub(" _ ", line) for line in lines]  # a spreadsheet in which the blank was left blank
    return [row for line in lines if (row := PUNCTUATION.sub(" ", line).split())]


def _tile(tile: Any, role: str) -> int:
    if type(tile) is int:
        return tile
    if isinstance(tile, str) and re.fullmatch(r"\d{1,9}(\.\d*)?([eE]\+?\d\d?)?", tile):
        tile = float(tile)  # as NumPy and spreadsheets save whole numbers
    if tile is None or (isinstance(tile, str) and BLANK_MARKS.fullmatch(tile)):
        return 0
    if isinstance(tile, Real) and float(tile).is_integer():
        return int(float(tile))
    raise BadInput(f"the {role} holds {quote(tile)}, which is not a tile; use whole numbers, and 0 or _ for the blank")


def _square(cells: int, role: str) -> Frame:
    if (side := isqrt(cells)) ** 2 != cells:
        raise BadInput(f"the {role}'s {cells} cells make no square; give its rows, or in text end each row with /")
    return Frame(side, side)


def _check_each_once(tiles: list[int], role: str) -> None:
    wanted = range(len(tiles))
    if sorted(tiles) == list(wanted):
        return
    times = Counter(tiles)
    faults = {
        "repeats": [tile for tile in sorted(times) if times[tile] > 1],
        "has no room for": [tile for tile in sorted(times) if tile not in wanted],
        "lacks": [tile for tile in wanted if tile not in times],
    }
    told = (
        f"{fault} {listing((str(tile or 'the blank') for tile in culprits), 'and', 6)}"
        for fault, culprits in faults.items()
        if culprits
    )
    raise BadInput(f"the {role} {listing(told, 'and')}; it needs a blank and each of 1 to {len(tiles) - 1} once")


def tiles_of(board: str) -> tuple[int, ...]:
    """Return a board as users see it."""
    return tuple(map(ord, board))


def format(tiles: Sequence[int], frame: Frame) -> str:
    """Write a board on one line, as `read_board` reads it."""
    rows = (" ".join(map(str, tiles[first : first + frame.columns])) for first in range(0, frame.cells, frame.columns))
    return " / ".join(rows) + " /" * (frame.rows == 1)


def homes_of(board: str, goal: str) -> list[int]:
    """Return the home of the tile in each cell."""
    return list(map(goal.index, board))


def slide(board: str, cell: int) -> str:
    """Return the board after the tile in `cell` has slid into the blank."""
    filled = board.replace(BLANK, board[cell])
    return f"{filled[:cell]}{BLANK}{filled[cell + 1 :]}"


def slides(frame: Frame, board: str) -> list[str]:
    """Return the boards that are one move away."""
    return [slide(board, cell) for cell in beside(frame)[board.index(BLANK)]]


def boards_along(board: str, cells: Iterable[int]) -> list[str]:
    """Return a board and those that follow as the blank moves to each of these cells."""
    return list(accumulate(cells, slide, initial=board))
