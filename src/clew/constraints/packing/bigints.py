"""Kernels count in 64-bit words. Longer numbers go to the same kernels uncompiled, where integers have no limit."""

from contextlib import nullcontext
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

import numpy as np

MOST = 1 << 60  # so that a few such numbers can be added
compiled, nogil = False, nullcontext()  # all that a kernel asks of `cython`, which users do not have


@cache
def uncompiled(kernel: str) -> Any:
    """Import one of this folder's kernels from its `.py` file, and not from its compiled module."""
    spec: Any = spec_from_file_location(f"{__package__}.{kernel}", Path(__file__).with_name(f"{kernel}.py"))
    spec.loader.exec_module(module := module_from_spec(spec))
    return module


def words(size: int, compiled: bool, start: Any = ()) -> list[int]:
    """Make an array of integers that begins with `start` and ends in zeros."""
    if not compiled:
        return [*map(int, start), *[0] * (size - len(start))]
    array = np.zeros(size, np.int64)
    if len(start):
        array[: len(start)] = start
    return array  # type: ignore[return-value]  # a kernel indexes it just as it does a list
