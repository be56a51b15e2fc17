"""Telling a comment from a row whose first label is like `# 1`, by what the rest of the table holds."""

import re

import numpy as np

from clew.files.cells import Cells, Marks
from clew.files.layout import BLANKS, COMMENTS, NUMBER, is_comment
from clew.search.arrays import Numbers

Rows = dict[int, list[str]]  # the cells of some rows, by their places


def comments_in(columns: list[Cells], sizes: Numbers, separator: str) -> tuple[Marks, list[int]]:
    """Mark the rows that are comments, and list those that could be either. `sizes` counts each row's cells."""
    marks = columns[0].begin_with(b"#%/`")
    if not len(places := np.flatnonzero(marks)):
        return marks, []
    beyond = ["..." if size > len(columns) else "" for size in sizes[places]]
    rows = zip(places.tolist(), *(cells[places].tolist() for cells in columns), beyond, strict=True)
    comments = {place: cells for place, *cells in rows if is_comment(cells, separator)}
    marks[places] = [place in comments for place in places.tolist()]
    if not any(cells[1] for cells in comments.values()):
        return marks, []
    after_all, unclear = _rows_among(comments, [cells[~marks] for cells in columns], separator)
    marks[after_all] = False
    return marks, unclear


def _rows_among(comments: Rows, data: list[Cells], separator: str) -> tuple[list[int], list[int]]:
    """Return the places of the comments that are rows after all, and of those that could be either."""
    samples = [list(filter(None, cells[:100].tolist())) for cells in data]
    numeric = [bool(cells) and all(map(NUMBER.fullmatch, cells)) for cells in samples]
    shaped = {place: cells for place, cells in comments.items() if _fits(cells, numeric)}
    if not shaped:
        return [], []
    wanted = {cell for cells in shaped.values() for cell in (*cells, _unmarked(cells[0]))} - {""}
    columns = (cells.texts().distinct for cells, figures in zip(data, numeric, strict=True) if not figures)
    labels = {cell for cells in columns for cell in wanted.intersection(cells)}
    marked = labels | {cell for cells in shaped.values() for cell in cells[1:]}
    marked |= {label.decode() for label in re.findall(rb'(?m)^ *"([#%/][^"\n]*)"', data[0].content)}
    rows = [place for place, cells in shaped.items() if cells[0] in marked]
    if separator == BLANKS or numeric[0]:
        return rows, []
    # A known label behind the mark is a row that was commented out.
    strangers = [
        place for place, cells in shaped.items() if cells[0] not in marked and _unmarked(cells[0]) not in labels
    ]
    like_rows = [place for place in strangers if any(numeric) or not labels.isdisjoint(shaped[place][1:])]
    return (rows + like_rows, []) if rows or any(label.startswith(COMMENTS) for label in labels) else ([], like_rows)


def _fits(cells: list[str], numeric: list[bool]) -> bool:
    """Say whether a row has a second cell, none too many, and numbers where the others have them."""
    numbers = (NUMBER.fullmatch(cell) for cell, figures in zip(cells[1:], numeric[1:], strict=False) if figures)
    return len(numeric) > 1 and bool(cells[1]) and not any(cells[len(numeric) :]) and all(numbers)


def _unmarked(label: str) -> str:
    return label.lstrip("#%/ ")
