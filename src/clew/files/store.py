"""The `.clew` file: named arrays that are mapped into memory, and facts in JSON. Nothing in it is ever run.

After the 32 bytes of `HEAD` come the JSON and then the arrays, little-endian, each at a multiple of 64 bytes.
The checksum covers all that follows the head. It catches damage; against a file made to deceive, whoever restores
a space checks every number that a kernel will use as an index.
"""

import json
import mmap
import os
import struct
from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray
from xxhash import xxh3_64

from clew.errors import BadInput
from clew.files.output import whole_file

MAGIC = b"\x89clew\r\n\x1a"
VERSION = 2
HEAD = struct.Struct("<8sIIQQ")  # magic, version, bytes of JSON, bytes of the file, checksum
ALIGNMENT = 64
DAMAGED = "it is damaged; prepare and save it again"


def save(path: str | os.PathLike[str], kind: str, facts: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> None:
    """Write a space of some kind, whole or not at all."""
    flat = {name: np.ascontiguousarray(array, array.dtype.newbyteorder("<")) for name, array in arrays.items()}
    layout = {name: [array.dtype.str, array.shape] for name, array in flat.items()}
    text = json.dumps({"kind": kind, "facts": facts, "arrays": layout}, allow_nan=False).encode()

    def parts() -> Iterator[Any]:
        end = HEAD.size
        for part in np.frombuffer(text, np.uint8), *(array.reshape(-1).view(np.uint8) for array in flat.values()):
            gap = -(end + len(part)) % ALIGNMENT
            end += len(part) + gap
            yield from (part.data, bytes(gap))

    checksum = xxh3_64()
    for part in parts():
        checksum.update(part)
    with whole_file(path) as file:
        file.write(HEAD.pack(MAGIC, VERSION, len(text), HEAD.size + sum(map(len, parts())), checksum.intdigest()))
        file.writelines(parts())


def pack_texts(name: str, texts: list[str]) -> dict[str, NDArray[Any]]:
    """Return the arrays in which `Stored.texts` finds these texts again."""
    letters = np.frombuffer("".join(texts).encode(errors="surrogatepass"), np.uint8)
    return {name: letters, f"{name}.first": np.cumsum([0, *map(len, texts)], dtype=np.int64)}


class Stored:
    """An open file. Each way to take something out of it checks what it takes."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            content = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        if content[: len(MAGIC)] != MAGIC[: len(content)]:
            raise BadInput("clew did not save this file")
        _, version, text_size, size, checksum = HEAD.unpack(bytes(content[: HEAD.size]).ljust(HEAD.size, b"\0"))
        if version > VERSION:
            raise BadInput(f"it has format {version}, and this clew reads up to {VERSION}; upgrade clew")
        if len(content) < max(size, HEAD.size):
            raise BadInput(f"it is cut short at {len(content):,} bytes; copy or save it again")
        self.require(version >= 1 and len(content) == size and xxh3_64(content[HEAD.size :]).intdigest() == checksum)
        end = HEAD.size + text_size
        self._arrays: dict[str, NDArray[Any]] = {}
        try:
            header = json.loads(bytes(content[HEAD.size : end]))
            self.kind, self._facts = str(header["kind"]), dict(header["facts"])
            for name, (kind, shape) in header["arrays"].items():
                end += -end % ALIGNMENT
                self._arrays[name] = np.frombuffer(content, np.dtype(kind), prod(shape), end).reshape(shape)
                end += self._arrays[name].nbytes
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError, SyntaxError):
            raise BadInput(DAMAGED) from None

    def __contains__(self, name: str) -> bool:
        return name in self._arrays or name in self._facts

    @staticmethod
    def require(sound: object) -> None:
        """Refuse the file unless something holds of it."""
        if not sound:
            raise BadInput(DAMAGED)

    def fact(self, name: str, kind: type | tuple[type, ...]) -> Any:
        """Return a fact of some type."""
        self.require(name in self._facts and isinstance(self._facts[name], kind))
        return self._facts[name]

    def array(self, name: str, kind: DTypeLike | None, *shape: int | None) -> NDArray[Any]:
        """Return a read-only array of some type and shape, in which None is any. By default it is flat."""
        self.require(name in self._arrays)
        array, shape = self._arrays[name], shape or (None,)
        self.require((kind is None or array.dtype == np.dtype(kind)) and array.ndim == len(shape))
        self.require(all(wanted in (None, found) for wanted, found in zip(shape, array.shape, strict=True)))
        return array

    def within(self, name: str, kind: DTypeLike, least: float, most: float, *shape: int | None) -> NDArray[Any]:
        """Return an array whose values all lie from `least` to `most`, such as indices into another."""
        array = self.array(name, kind, *shape)
        self.require(not array.size or least <= array.min() <= array.max() <= most)
        return array

    def firsts(self, name: str, kind: DTypeLike, groups: int | None, members: int) -> NDArray[Any]:
        """Return the places where each of some groups begins among their members, and where the last one ends."""
        first = self.array(name, kind, None if groups is None else groups + 1)
        self.require(len(first) and first[0] == 0 and first[-1] == members and (first[1:] >= first[:-1]).all())
        return first

    def texts(self, name: str, count: int | None = None) -> list[str]:
        """Return the texts that `pack_texts` packed."""
        try:
            letters = self.array(name, np.uint8).tobytes().decode(errors="surrogatepass")
        except UnicodeDecodeError:
            raise BadInput(DAMAGED) from None
        first = self.firsts(f"{name}.first", np.int64, count, len(letters))
        return [letters[begin:end] for begin, end in pairwise(first.tolist())]
