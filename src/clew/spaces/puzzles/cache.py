"""Tables wait in the user's cache folder. Whatever goes wrong with it costs only a rebuild."""

import os
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files.output import whole_file

EDITION = "patterns-1"  # a new layout of the tables needs a new name


def folder() -> Path:
    """Return where the tables are kept."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("CLEW_CACHE") or user_cache_path("clew")) / EDITION


def load(name: str, table: NDArray[np.uint8]) -> bool:
    """Fill `table` from the cache, and say whether it is whole."""
    try:
        with (folder() / name).open("rb") as file:
            return file.readinto(table.data) == len(table) and file.read(5) == _checksum(name, table)
    except OSError:
        return False


def save(name: str, table: NDArray[np.uint8]) -> None:
    """Keep a table for later processes, if the cache can be written."""
    with suppress(OSError, BadInput):
        folder().mkdir(parents=True, exist_ok=True)
        with whole_file(folder() / name) as file:
            file.write(table.data)
            file.write(_checksum(name, table))


def _checksum(name: str, table: NDArray[np.uint8]) -> bytes:
    """The name is summed too, so that one table cannot pass for another."""
    return zlib.crc32(table.data, zlib.crc32(name.encode())).to_bytes(4)
