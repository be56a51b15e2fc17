"""Output files. Each appears whole or not at all."""

import io
import json
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from numbers import Number
from pathlib import Path
from typing import Any, BinaryIO

from clew.errors import BadInput
from clew.messages import listing

FORMULA_STARTS = tuple("=+-@\t\r\n")
OPEN_FILES = Path("/proc/self/fd")


class Sealed(io.BufferedWriter):
    """A file that keeps its descriptor to itself. NumPy and Pillow would write through that, and miss a full disk."""

    def fileno(self) -> int:
        raise io.UnsupportedOperation


class InMemory(io.BytesIO):
    """Stands for an output's path, and keeps what is written to it. Its name only tells the format."""

    def __init__(self, name: str) -> None:
        self.name: str = name

    def __fspath__(self) -> str:
        return self.name


@contextmanager
def whole_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a draft beside `path`, and put it in its place only if the block ends well."""
    if isinstance(path, InMemory):
        with io.BytesIO() as plain:  # Pillow would take anything with a path for the name of a file
            yield plain
            path.write(plain.getvalue())
        return
    target = Path(path)
    try:
        in_place = target.exists() and not target.is_file()  # a pipe or a device is written to, not replaced
        with Sealed(io.FileIO(target, "w")) if in_place else _replacing(Path(os.path.realpath(target))) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(f"cannot write {os.fspath(path)}: {error.strerror or error}") from error


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError("it is read-only")
    draft, nameless = target.with_name(f".clew-{os.urandom(6).hex()}.part"), _nameless(target.parent)
    try:
        with io.FileIO(draft if nameless is None else nameless, "x") as raw, Sealed(raw) as file:
            yield file
            file.flush()
            if target.exists():  # waiting for the disk is slow, and pays only where a power cut could lose a file
                os.fsync(raw)
            if nameless is not None:  # only with a descriptor does Python ask for the call that follows links
                os.link(OPEN_FILES / str(nameless), draft, src_dir_fd=nameless)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _nameless(folder: Path) -> int | None:
    """Open a file that not even a kill can leave behind, where the system has such files."""
    with suppress(OSError):
        if hasattr(os, "O_TMPFILE") and OPEN_FILES.is_dir():
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666)
    return None


def check_place(path: str | os.PathLike[str]) -> None:
    """Refuse, before any long work, a name that no file can have."""
    if (target := Path(path)).is_dir():
        raise BadInput(f"cannot write {os.fspath(path)}: it is a folder; name a file in it")
    if not target.parent.is_dir():
        raise BadInput(f"cannot write {os.fspath(path)}: there is no folder {target.parent}")


def format_of(path: str | os.PathLike[str], known: Sequence[str]) -> str:
    """Return the ending of an output's name, which must be a known one, in a folder that is there."""
    check_place(path)
    if (ending := Path(path).suffix.lower()) not in known:
        raise BadInput(f"cannot write {os.fspath(path)}: end the name in {listing(known)}")
    return ending


def save_text(path: str | os.PathLike[str], text: str) -> None:
    """Write text as UTF-8."""
    with whole_file(path) as file:
        file.write(text.encode(errors="backslashreplace"))


def save_json(path: str | os.PathLike[str], fields: dict[str, Any]) -> None:
    """Write one JSON object. A label that JSON cannot hold is written as Python spells it."""
    save_text(path, json.dumps(fields, allow_nan=False, default=repr) + "\n")


def save_csv(path: str | os.PathLike[str], rows: Iterable[Iterable[Any]]) -> None:
    """Write a table in which text stays text."""
    import csv

    with whole_file(path) as file:
        text = io.TextIOWrapper(file, "utf-8", "backslashreplace", newline="")
        csv.writer(text).writerows(map(inert, row) for row in rows)
        text.detach()


def inert(label: Any) -> Any:
    """Keep a spreadsheet from taking a label for a formula."""
    if isinstance(label, int | float | Number):  # the first two are far quicker to ask about
        return label
    return f"'{label}" if str(label).lstrip(" ").startswith(FORMULA_STARTS) else label
