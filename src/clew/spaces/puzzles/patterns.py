"""Additive pattern databases (Korf and Felner, 2002): which tiles go together, and the tables for them.

A *pattern* is a group of tiles, and its table holds the moves that they need by themselves from any cells. A *split*
parts all tiles into patterns. A *view* is a split seen in a mirror or not, so one table serves several views.
"""

from collections.abc import Callable
from itertools import product
from math import perm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.files.progress import progress
from clew.search.arrays import Numbers
from clew.search.deadline import SLICE, Deadline
from clew.spaces.puzzles import cache
from clew.spaces.puzzles.frame import Frame
from clew.spaces.puzzles.retrograde import Retrograde, field_bits

MOST_CELLS = 32
WORTH_KEEPING = 1 << 20  # entries; a smaller table is built in a few milliseconds
# The letter of each tile's pattern. A pattern that walls in the blank's home also knows the last move.
SPLITS = {(Frame(4, 4), 0): (".bba bbaa bbaa ccca", ".ccc aabb aabb aabb")}

Pattern = tuple[int, ...]


class Database(NamedTuple):
    """All tables in one array, and how to find a board's entries. Each pattern of each view is a *group*."""

    tables: NDArray[np.uint8]
    starts: Numbers  # of each group's table, a multiple of its length
    group: Numbers  # by tile and view
    shift: Numbers  # likewise: where the tile's field lies in an index
    seen_at: Numbers  # by cell and view: the cell that it is mirrored to


_databases: dict[tuple[Frame, int], Database] = {}
_tables: dict[tuple[Frame, int], NDArray[np.uint8]] = {}  # shared by goals that are mirror images


def pattern_size(frame: Frame) -> int:
    """Return the tiles in a pattern: six where that is needed and a table takes 16 MB, and else four."""
    return 6 if 12 < frame.cells <= 16 else 4


def are_slow_to_get(frame: Frame) -> bool:
    """Say whether the tables are large enough that an easy board should not wait for them."""
    return _length(frame, pattern_size(frame)) >= WORTH_KEEPING


def are_in_memory(frame: Frame, blank: int) -> bool:
    """Say whether this process has the tables already."""
    return (frame, blank) in _databases


def database(frame: Frame, blank: int, deadline: Deadline) -> Database:
    """Return the database for a goal with the blank in this cell, from memory, the cache or scratch."""
    if (frame, blank) not in _databases:
        _databases[frame, blank] = _assemble(frame, blank, deadline)
    return _databases[frame, blank]


def _assemble(frame: Frame, blank: int, deadline: Deadline) -> Database:
    symmetries = frame.symmetries()
    usual = Frame(*sorted(frame)), min(mirror[blank] for mirror in symmetries)
    mirrors = [mirror for mirror in symmetries if mirror[blank] == usual[1]][:2]
    splits = _splits(*usual)
    start_of, length = {}, 0
    for pattern in sorted({pattern for split in splits for pattern in split}, key=lambda tiles: (-len(tiles), tiles)):
        start_of[pattern] = length
        length += _length(frame, len(pattern))
    if usual not in _tables:
        _tables[usual] = _fill(*usual, start_of, length, deadline)

    views = list(product(splits, mirrors))
    group, shift = np.zeros((2, frame.cells, len(views)), np.int32)
    starts: list[int] = []
    for side, (split, mirror) in enumerate(views):
        for pattern in split:
            tiles = [mirror.index(home) for home in pattern]
            group[tiles, side], shift[tiles, side] = len(starts), field_bits(frame) * np.arange(len(tiles))
            starts.append(start_of[pattern])
    seen_at = np.column_stack([mirror for _, mirror in views]).astype(np.int32)
    return Database(_tables[usual], np.array(starts, np.int32), group, shift, seen_at)


def _splits(frame: Frame, blank: int) -> list[list[Pattern]]:
    """Return two ways to part the tiles. Tiles that are close get in each other's way most, so they go together."""
    if drawn := SPLITS.get((frame, blank)):
        plans = [plan.replace(" ", "") for plan in drawn]
        return [[tuple(cell for cell in range(frame.cells) if plan[cell] == name) for name in "abc"] for plan in plans]
    grid, size = np.arange(frame.cells).reshape(frame), pattern_size(frame)
    splits = []
    for order in _snake(grid)[::-1], _snake(grid.T)[::-1]:
        order.remove(blank)
        splits.append([tuple(sorted(order[first : first + size])) for first in range(0, len(order), size)])
    return splits


def _snake(grid: NDArray[np.int_]) -> list[int]:
    """Return the cells along bands of two rows, there and back."""
    bands = (grid[top : top + 2, :: -1 if top % 4 else 1] for top in range(0, len(grid), 2))
    return [cell for band in bands for cell in band.T.ravel().tolist()]


def _length(frame: Frame, tiles: int) -> int:
    return 1 << field_bits(frame) * tiles


def _fill(frame: Frame, blank: int, start_of: dict[Pattern, int], length: int, deadline: Deadline) -> NDArray[np.uint8]:
    tables = np.empty(length, np.uint8)
    placings = {pattern: perm(frame.cells, len(pattern)) for pattern in start_of}
    with progress("building pattern tables, once", sum(placings.values())) as advance:
        for pattern, start in start_of.items():
            table = tables[start : start + _length(frame, len(pattern))]
            name = f"{frame.rows}x{frame.columns}-blank{blank}-tiles{'-'.join(map(str, pattern))}.bin"
            if len(table) >= WORTH_KEEPING and cache.load(name, table):
                advance(placings[pattern])
                continue
            _build(Retrograde(frame, pattern, blank, table), deadline, advance)
            if len(table) >= WORTH_KEEPING:
                cache.save(name, table)
    return tables


def _build(search: Retrograde, deadline: Deadline, advance: Callable[[float], None]) -> None:
    reported = 0
    while not search.advance(SLICE):
        deadline.check()
        advance(search.filled - reported)
        reported = search.filled
