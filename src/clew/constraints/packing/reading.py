"""A table of things to pack: their sizes, and perhaps names, quantities and values."""

import re
from math import isclose
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from clew.errors import BadInput
from clew.files.layout import NUMBER, SAMPLE, Layout, find_layout
from clew.files.tables import Table, read_lines
from clew.messages import listing, option, quote

WORDS = {  # a column has the first role that a word of its name suggests
    "quantity": "quantity qty count pieces pcs copies demand stock",
    "size": "size weight wt mass length len width height volume duration time hours minutes kg grams cm mm mb gb",
    "value": "value profit worth benefit score utility points reward",
    "name": "name item label description title part product file filename id sku code",
}
ONE_LINE = re.compile(r"[\d.]+([,; \t]+[\d.]+){2,}")  # a list of sizes
TOTAL = r"(?i)^(grand )?(total|sum)s?:?$"


class Items(NamedTuple):
    """`columns` tells which column had each role."""

    names: list[str]
    sizes: list[Any]
    values: list[Any] | None
    quantities: list[int] | None
    columns: dict[str, str]


def read_items(path: Path, header: bool | None = None, decimal: str | None = None, **given: str | None) -> Items:
    """Read the items. `given` names the column for any role, or is "none" if no column has it."""
    try:
        text = read_lines(path)
        if header is None and not any(given.values()) and ONE_LINE.fullmatch(line := text.strip()):
            text = "size\n" + re.sub(r"[,;]?\s+|;" if re.search(r"[\s;]", line) else ",", "\n", line)
        table = Table(text, _one_column(text, header, decimal) or find_layout(text, _is_header, header), decimal)
        table.refuse_ragged()
        if not len(table):
            raise BadInput("it lists no items")
        columns = _columns(table, {role: name for role, name in given.items() if name is not None})
        _drop_total(table, columns)
        numbers = {role: _numbers(table, name, role) for role, name in columns.items() if role != "name"}
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    except OSError as error:
        raise BadInput(f"{path}: {(error.strerror or str(error)).lower()}") from None
    labels = table.text(columns["name"], required=False).to_list() if "name" in columns else [None] * len(table)
    names = [label or f"#{row}" for row, label in enumerate(labels, 1)]
    return Items(names, numbers["size"], numbers.get("value"), numbers.get("quantity"), columns)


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


def _drop_total(table: Table, columns: dict[str, str]) -> None:
    """A spreadsheet's last row may add up the others, and is then no item."""
    if "name" in columns and len(table) > 1:
        names = table.text(columns["name"], required=False)
        named_so = names.str.contains(TOTAL).fill_null(False)
        if named_so[-1] and named_so.sum() == 1:
            table.keep(~named_so)
        elif len(table) > 2 and (unnamed := names.fill_null("") == "")[-1] and unnamed.sum() == 1:
            *sizes, last = table.numbers(columns["size"]).tolist()
            if isclose(sum(sizes), last):
                table.refuse(unnamed, columns["size"], "the sum of the rows above; name that row, or call it Total")


def _numbers(table: Table, column: str, role: str) -> list[Any]:
    numbers = table.numbers(column)
    if (wrong := ~np.isfinite(numbers) | ((numbers < 0) & (role != "value"))).any():
        table.refuse(pl.Series(wrong), column, f"which cannot be a {role}")
    if role == "quantity" and (wrong := numbers % 1 != 0).any():
        table.refuse(pl.Series(wrong), column, "but a quantity is a whole number")
    return list(map(int, numbers)) if role == "quantity" else numbers.tolist()
