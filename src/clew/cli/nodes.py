"""The nodes that a command is given: typed out, or in a table."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from clew.cli import options
from clew.errors import BadInput
from clew.files.readers import TEXT
from clew.files.text import file_and_sheet
from clew.model.space import Space

if TYPE_CHECKING:
    from clew.queries.places import Places


def ends(space: Space, *texts: str | None) -> list[Any]:
    """Return the start and goal that were typed, or None for the space's own."""
    for text, role in zip(texts, ("start", "goal"), strict=True):
        if text is None and getattr(space, role) is None:
            raise BadInput(f"this {space.kind} has no {role} of its own; give START and GOAL after the file")
    return [None if text is None else space.codec.parse(text) for text in texts]


def table_among(texts: tuple[str, ...], space: Space, decimal: str | None, output: Path | None) -> "Places | None":
    """Read the table that stands where nodes might have been typed, if one does."""
    if len(texts) != 1 or not os.path.isfile(file_and_sheet(Path(texts[0]))[0]):  # noqa: PTH113 (Path raises on a long label)
        return None
    with suppress(BadInput):
        space.codec.canonical(space.codec.parse(texts[0]))
        return None
    from clew.queries.places import read_places

    options.protect(Path(texts[0]), output)
    return read_places(Path(texts[0]), space, decimal)


def decimal_of_places(file: Path, typed: dict[str, Any]) -> str | None:
    """Return the decimal mark, and keep it from the reader of a file that has no use for one."""
    decimal: str | None = typed["decimal"]
    if not file.name.lower().removesuffix(".gz").endswith(TEXT):
        typed["decimal"] = None
    return decimal
