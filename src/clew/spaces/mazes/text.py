"""Mazes typed as text.

`page` finds the lines, `letters` tells wall from floor, `spans` groups characters into cells, and the `TypedMaze`
that results speaks of places in the file.
"""

from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files.text import read_text
from clew.messages import listing, option
from clew.spaces.grids.cells import Cell, Codes, codes_of
from clew.spaces.grids.parts import Box, Mask, box_round
from clew.spaces.mazes.letters import LINES, MARKS, Legend, among, framed, legend_of
from clew.spaces.mazes.maze import Maze
from clew.spaces.mazes.page import Page, page_of
from clew.spaces.mazes.spans import Edges, middles, single_places, spans_of
from clew.spaces.mazes.typed import Letters, TypedMaze


class Mark(NamedTuple):
    """A letter for the start or the goal, by its place among the rows."""

    letter: str
    row: int
    column: int


def read_text_maze(
    path: Path,
    start: Cell | None = None,
    goal: Cell | None = None,
    wall: str | None = None,
    diagonal: bool = False,
    cut_corners: bool = False,
    charge: Literal["mean", "entry"] = "mean",
) -> Maze:
    """Return the maze in a text file. `wall` is the characters that are wall, where they cannot be told."""
    page = page_of(read_text(path))
    rows = page.rows()
    codes = codes_of(rows)
    legend = legend_of(page, rows, codes, None if wall is None else str(wall))
    is_wall = among(codes, legend.walls)
    letters = {role: [letter for letter in MARKS[role] if letter not in legend.walls] for role in MARKS}
    every_mark = letters["start"] + letters["goal"]
    box = _box(codes, is_wall, among(codes, every_mark))
    given = {"start": start, "goal": goal}
    marks = {role: _find_mark(page, codes, letters[role], role) for role in MARKS if given[role] is None}
    found = {role: _into_box(mark, box, is_wall, page) for role, mark in marks.items() if mark}
    down, across = _edges(codes, is_wall, box, legend, list(found.values()))
    cells = _cells(codes, is_wall, legend, middles(down), middles(across))
    numbers = list(page.lines)
    ends = given | {role: (numbers[mark.row], mark.column) for role, mark in found.items()}
    first, last = (found[role].letter if role in found else MARKS[role][0] for role in MARKS)
    maze = TypedMaze(
        cells,
        page.replacing(every_mark, legend.floor),
        (np.append(np.take(numbers, down[:-1]), numbers[down[-1] - 1] + 1), across),
        list(ends.values()),
        Letters(first, last, min(legend.walls - LINES, default="#"), legend.floor),
        diagonal=diagonal,
        cut_corners=cut_corners,
        charge=charge,
    )
    maze.notes = (*legend.notes, *_notes(page, cells.shape != is_wall[box].shape))
    return maze


def _box(codes: Codes, is_wall: Mask, is_mark: Mask) -> Box:
    """Leave out the indent, and marks that stand outside the outer wall: a route must not run round it."""
    drawn = codes != ord(" ")
    if is_wall.any() and framed(is_wall[box := box_round(drawn & ~is_mark)]):
        return box
    return box_round(drawn)


def _find_mark(page: Page, codes: Codes, letters: list[str], role: str) -> Mark | None:
    places = np.argwhere(among(codes, letters))[:3].tolist()
    marks = [Mark(chr(codes[row, column]), row, column) for row, column in places]
    if len(marks) == 2 and marks[1] == marks[0]._replace(column=marks[0].column + 1):  # it fills a wide block
        del marks[1]
    if len(marks) > 1:
        both = listing((f"{mark.letter} at {page.where(mark.row, mark.column)}" for mark in marks[:2]), "and")
        raise BadInput(f"both {both} mark the {role}; keep one, or give {option(role)}")
    return marks[0] if marks else None


def _into_box(mark: Mark, box: Box, is_wall: Mask, page: Page) -> Mark:
    """Move a mark that stands outside the outer wall into the gap beside it."""
    row, column = (int(np.clip(place, side.start, side.stop - 1)) for place, side in zip(mark[1:], box, strict=True))
    if is_wall[row, column]:
        raise BadInput(
            f"{mark.letter} at {page.where(mark.row, mark.column)} is outside the maze; put it inside, or beside a gap"
        )
    return Mark(mark.letter, row, column)


def _edges(codes: Codes, is_wall: Mask, box: Box, legend: Legend, marks: list[Mark]) -> tuple[Edges, Edges]:
    """Group characters into cells, unless that would lose a cost or put both marks into one."""
    down, across = spans_of(codes[box], is_wall[box], legend.walls)
    top, left = box[0].start, box[1].start
    cells = {(down.searchsorted(y - top, "right"), across.searchsorted(x - left, "right")) for _, y, x in marks}
    if legend.costs or len(cells) < len(marks):
        down, across = single_places(is_wall[box])
    return down + top, across + left


def _cells(codes: Codes, is_wall: Mask, legend: Legend, rows: Edges, columns: Edges) -> NDArray[Any]:
    """Return True for floor or, if there are costs, each cell's cost with 0 for a wall."""
    codes, is_open = codes[rows][:, columns], ~is_wall[rows][:, columns]
    if legend.floor != " ":  # where floor is drawn, blanks round a ragged outline are not floor
        blank = codes == ord(" ")
        is_open &= ~np.logical_and.accumulate(blank, axis=1)
        is_open &= ~np.logical_and.accumulate(blank[:, ::-1], axis=1)[:, ::-1]
    return np.where(among(codes, legend.costs), codes - ord("0"), is_open) if legend.costs else is_open


def _notes(page: Page, grouped: bool) -> list[str]:
    notes = ["several characters make one cell here, and a step leads from one cell to the next"] * grouped
    if page.captions:
        lines = listing((str(number + 1) for number in page.captions), "and", 4)
        notes.append(f"passed over the words on {'line' if len(page.captions) == 1 else 'lines'} {lines}")
    return notes
