"""The only files that the page can read: the one named in the command, the examples, and uploads."""

import secrets
import shutil
import unicodedata
from collections.abc import AsyncIterable
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from clew.errors import BadInput
from clew.web import limits

EXAMPLES = Path(__file__).with_name("examples")
GIVEN = "given"


class File(NamedTuple):
    """A file, and the name by which its owner knows it."""

    key: str
    path: Path
    name: str
    uploaded: bool = False


class Files:
    """Files by their keys. A key is looked up, and is never made into a path."""

    def __init__(self, folder: Path, given: Path | None) -> None:
        self._folder = folder
        self._fixed = {path.name: File(path.name, path, path.name) for path in EXAMPLES.iterdir()}
        self.given = None if given is None else File(GIVEN, given, str(given))
        self._fixed |= {GIVEN: self.given} if self.given else {}
        self._uploads: dict[str, File] = {}  # the one that was used last is last

    def __getitem__(self, key: str) -> File:
        if key in self._fixed:
            return self._fixed[key]
        if (file := self._uploads.pop(key, None)) is None:
            raise BadInput("the page no longer holds this file; choose it again")
        self._uploads[key] = file
        return file

    async def receive(self, name: str, parts: AsyncIterable[bytes]) -> File:
        """Store an upload, alone in a folder, so that no reader finds a sidecar file beside it."""
        key, name = secrets.token_hex(8), _plain_name(name)
        file = File(key, self._folder / key / name, name, uploaded=True)
        file.path.parent.mkdir()
        try:
            with file.path.open("wb") as stream:
                async for part in parts:
                    stream.write(part)
                    check_upload(name, stream.tell())
        except BaseException:
            shutil.rmtree(file.path.parent)
            raise
        self._uploads[key] = file
        self._make_room()
        return file

    def _make_room(self) -> None:
        files = list(self._uploads.values())
        while len(files) > limits.UPLOADS or sum(file.path.stat().st_size for file in files) > limits.ALL_UPLOADS:
            oldest = files.pop(0)
            self._uploads.pop(oldest.key, None)
            shutil.rmtree(oldest.path.parent)


def check_upload(name: str, size: int) -> None:
    """Refuse a file that is too large."""
    if size > limits.UPLOAD:
        raise BadInput(f"{name}: the page takes up to {limits.UPLOAD >> 20} MB; use clew route for a larger file")


def _plain_name(name: str) -> str:
    """Keep the last part of a name, and of a long one the end, which says what the file is."""
    printable = "".join(letter for letter in name if unicodedata.category(letter) not in ("Cc", "Cs"))
    short = PureWindowsPath(printable).name.encode()[-200:].decode(errors="ignore")
    return short if short.strip(".") else "file"
