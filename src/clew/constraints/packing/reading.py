"""A table of things to pack: their sizes, and perhaps names, quantities and values."""

import re
from math import isclose
from typing import Any, NamedTuple

import numpy as np

from clew.errors import BadInput
from clew.files.cells import Marks
from clew.files.layout import NUMBER, SAMPLE, SUMS, TOTAL, Layout
from clew.files.tables import Source, Table, Text, open_table
from clew.files.text import blaming
from clew.messages import listing, option, quote
from clew.search.arrays import Costs

WORDS = {  # a column has the first role that a word of its name suggests
    "quantity": "quantity qty count pieces pcs copies demand stock",
    "size": "size weight wt mass length len width height volume duration time hours minutes kg grams cm mm mb gb",
    "value": "value profit worth benefit score utility points reward",
    "name": "name item label description title part product file filename id sku code",
}
ONE_LINE = re.compile(r"[\d.]+([,; \t]+[\d.]+){2,}")  # a list of sizes
LIKE_TOTAL = re.compile(rf"(?i)\b({SUMS})\b")


class Items(NamedTuple):
    """`columns` tells which column had each role, and `totals` names the rows that only add up others."""

    names: list[str]
    sizes: list[Any]
    values: list[Any] | None
    quantities: list[int] | None
    columns: dict[str, str]
    totals: list[str]


def read_items(source: Source, header: bool | None = None, decimal: str | None = None, **given: str | None) -> Items:
    """Read the items. `given` names the column for any role, or is "none" if no column has it."""
    with blaming(source):
        table = open_table(source, _is_header, decimal)
        if isinstance(table, Text):
            table = _laid_out(table, header, any(given.values()))
        table.refuse_ragged()
        if not len(table):
            raise BadInput("it lists no items")
        columns = _columns(table, {role: name for role, name in given.items() if name is not None})
        totals = _drop_totals(table, columns)
        numbers = {role: _numbers(table, name, role) for role, name in columns.items() if role != "name"}
    labels = table.text(columns["name"], required=False) if "name" in columns else [""] * len(table)
    names = [label or f"#{row}" for row, label in enumerate(labels, 1)]
    return Items(names, numbers["size"], numbers.get("value"), numbers.get("quantity"), columns, totals)


def _laid_out(text: Text, header: bool | None, named: bool) -> Table:
    line = text.content.strip()
    if header is None and not named and b"\n" not in line and ONE_LINE.fullmatch(sizes := line.decode()):
        listed = re.sub(r"[,;]?\s+|;" if re.search(r"[\s;]", sizes) else ",", "\n", sizes)
        text = text._replace(content=f"size\n{listed}".encode())
    if layout := None if text.separator else _one_column(text.start, header, text.decimal):
        # With no separator to tell its country, a point is decimal, as it is in a list that is typed.
        return text._replace(decimal=text.decimal or (None if b"," in line else ".")).table(layout)
    return text.table(text.layout(_is_header, header))


def _role(heading: str) -> str | None:
    words = {form for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", heading) for form in (word, word.removesuffix("s"))}
    words = set(map(str.lower, words))
    return next((role for role, known in WORDS.items() if not words.isdisjoint(known.split())), None)


def _is_header(cells: list[str]) -> bool:
    """A title may hold such words too, but is a sentence in one cell."""
    filled = [cell for cell in cells if cell]
    if any(re.match(r"\W?\d", cell) for cell in filled) or (len(filled) == 1 and len(cells) > 1):
        return False
    roles = [_role(cell) for cell in filled if len(cell.split()) <= 3]
    return any(role not in (None, "name") for role in roles)


def _one_column(text: str, header: bool | None, decimal: str | None) -> Layout | None:
    """Under a single heading, neither its spaces nor the numbers' commas part cells."""
    lines = [(number, line.strip(' "')) for number, line in enumerate(text.split("\n", SAMPLE)[:SAMPLE], 1)]
    worded = [(number, line) for number, line in lines if line and (" " in line or not NUMBER.fullmatch(line))]
    if not worded and not header and decimal == ",":
        return Layout("\t", 1, None, 0)
    if not worded or header is False:
        return None
    skip, heading = worded[-1]
    below = "".join(line for _, line in lines[skip:])
    if not below or re.search(r"[\d,;|\t]", heading) or any(re.match(r"\W?\d", line) for _, line in lines[:skip]):
        return None
    return Layout("\t", 1, [heading], skip) if "," not in below or _is_header([heading]) else None


def _columns(table: Table, given: dict[str, str]) -> dict[str, str]:
    """Give columns their roles. Where that would take a guess about numbers, ask."""
    chosen = {role: _find(table, role, name) for role, name in given.items() if name.lower() != "none"}
    free = [name for name in table.columns if name not in chosen.values()]
    numeric = [name for name in free if table.has_figures(name) and _role(name) != "name"]
    for role in "size", "value", "quantity":
        fitting = [name for name in free if _role(name) == role and (name in numeric or role == "size")]
        fitting = [name for name in fitting if name in numeric] or fitting
        if role not in given and len(fitting) > 1:
            raise BadInput(f"the {role} could be in {listing(map(quote, fitting))}; choose with {option(role)}")
        if role not in given and fitting:
            chosen[role] = fitting[0]
    unknown = [name for name in numeric if name not in chosen.values() and _role(name) not in given]
    if "size" not in chosen and len(unknown) == 1:
        chosen["size"] = unknown.pop()
    elif "size" not in chosen and not unknown and "value" in chosen and "value" not in given:
        chosen["size"] = chosen.pop("value")
    if "size" not in chosen or (unknown and "size" not in given):
        doubt = f"it is not clear what the numbers in column {listing(map(quote, unknown), 'and')} are"
        raise BadInput(
            f"{doubt if unknown else 'no column holds sizes'}; name the column of sizes with {option('size')}, "
            f"and any others with {option('value')} or {option('quantity')}"
        )
    labels = [name for name in free if name not in numeric and name not in chosen.values()]
    if labels and "name" not in given:
        chosen["name"] = min(labels, key=lambda name: (table.has_figures(name), _role(name) != "name"))
    return chosen


def _find(table: Table, role: str, wanted: str) -> str:
    for name in sorted(table.columns, key=lambda name: name != wanted):
        if name.casefold() == wanted.casefold():
            return name
    raise BadInput(f"{option(role, wanted)} names no column; choose {listing(map(quote, table.columns))}")


def _drop_totals(table: Table, columns: dict[str, str]) -> list[str]:
    """A spreadsheet's rows may add up those above them, and are then no items. Return the names of such rows."""
    if "name" not in columns or len(table) < 2:
        return []
    names, size = table.cells[columns["name"]].texts(), columns["size"]
    totals = names.map(lambda name: bool(TOTAL.fullmatch(name)))
    suspects = ~totals & names.map(lambda name: not name or bool(LIKE_TOTAL.search(name)))
    if suspects.any() and names.distinct != [""]:
        sizes = np.zeros(len(table))
        sizes[~totals] = table.only(~totals).numbers(size)
        adds_up = _sums_above(sizes, suspects, totals)
        if (unnamed := adds_up & table.cells[columns["name"]].empty).any():
            table.refuse(unnamed, size, "the sum of the rows above; name that row, or call it Total")
        totals |= adds_up
    dropped = table.cells[columns["name"]][totals].tolist()
    table.keep(~totals)
    return dropped


def _sums_above(sizes: Costs, suspects: Marks, totals: Marks) -> Marks:
    """Mark the suspects that are the sum of all items above, or of several since the last sum."""
    found = np.zeros(len(sizes), bool)
    everything, section, items = 0.0, 0.0, 0
    for row, size in enumerate(sizes.tolist()):
        found[row] = suspects[row] and (
            (items > 1 and isclose(size, section)) or (row > 1 and isclose(size, everything))
        )
        if found[row] or totals[row]:
            section, items = 0.0, 0
        else:
            everything, section, items = everything + size, section + size, items + 1
    return found


def _numbers(table: Table, column: str, role: str) -> list[Any]:
    numbers = table.numbers(column)
    if (wrong := ~np.isfinite(numbers) | ((numbers < 0) & (role != "value"))).any():
        table.refuse(wrong, column, f"which cannot be a {role}")
    if role == "quantity" and (wrong := numbers % 1 != 0).any():
        table.refuse(wrong, column, "but a quantity is a whole number")
    return list(map(int, numbers)) if role == "quantity" else numbers.tolist()
