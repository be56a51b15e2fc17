"""The flat arrays that kernels work on. Seen as memoryviews, they hold plain numbers whether compiled or not."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

Ints: TypeAlias = "memoryview[int]"
Reals: TypeAlias = "memoryview[float]"
Numbers: TypeAlias = NDArray[np.int32]  # of nodes
Costs: TypeAlias = NDArray[np.float64]

MOST_NODES = 2**31 - 2**20  # nodes and arcs are numbered in 32 bits
EXACT = 2**53  # floats hold every whole number up to here
DEAREST_STEP = 1e270  # so that no sum of steps overflows


def view(array: NDArray[Any]) -> Any:
    """Look at an array the way a kernel does."""
    return array.data


def zeros(size: int, kind: DTypeLike = np.int32) -> Any:
    """Make an array of zeros. Pages that are never touched take no memory."""
    return np.zeros(size, kind).data


def grown(old: Any, size: int) -> Any:
    """Copy an array into a longer one that ends in zeros."""
    kept = np.asarray(old)
    new = np.zeros(size, kept.dtype)
    new[: len(kept)] = kept
    return new.data


def runs(first: NDArray[Any], sizes: NDArray[Any]) -> NDArray[np.intp]:
    """Return the numbers of several runs, one run after another.

    >>> runs(np.array([10, 20]), np.array([2, 3])).tolist()
    [10, 11, 20, 21, 22]
    """
    numbers: NDArray[np.intp] = (first - sizes.cumsum() + sizes).repeat(sizes) + np.arange(sizes.sum())
    return numbers
