"""The table of readers: from a file to the space in it."""

import inspect
import os
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from clew.errors import BadInput
from clew.files.text import suffix
from clew.space import Space
from clew.speech import listing, option, quote

# kind: its reader, which is imported when first needed, and the endings that name it
READERS = {
    "picture": ("clew.mazes.pictures:read_picture", ".png .jpg .jpeg .gif .bmp .webp .pbm .pgm .ppm .tif .tiff"),
    "maze": ("clew.mazes.text:read_text_maze", ".maze"),
}


def read(path: str | os.PathLike[str], kind: str | None = None, **options: Any) -> Any:
    """Return the space in a file. `kind` settles a file that could be two things; `options` go to its reader."""
    file = Path(path)
    if kind is not None and kind not in READERS:
        raise BadInput(f"there is no {option('kind', kind)}; choose {listing(READERS)}")
    try:
        with file.open("rb") as stream:
            if file.is_file() and not stream.read(1):
                raise BadInput("it is empty")
        kind = kind or kind_of(file)
        reader: Callable[..., Space] = resolve_name(READERS[kind][0])
        for name in options.keys() - list(inspect.signature(reader).parameters)[1:]:
            raise BadInput(f"{option(name)} does not apply to this kind of file, {quote(kind)}")
        return reader(file, **options)
    except BadInput as error:
        raise BadInput(f"{os.fspath(path)}: {error}") from None
    except OSError as error:
        raise BadInput(f"{os.fspath(path)}: {(error.strerror or str(error)).lower()}") from None


def kind_of(file: Path) -> str:
    """Return the kind of a file by its name or, where that says nothing, by its content."""
    for kind, (_, endings) in READERS.items():
        if suffix(file) in endings.split():
            return kind
    from clew.mazes.pictures import is_picture

    return "picture" if suffix(file) != ".txt" and is_picture(file) else "maze"
