"""A heuristic from landmarks (ALT; Goldberg and Harrelson, 2005), for spaces that contract badly.

If a landmark lies nearer to a node than to the goal, the difference is a lower bound on the cost between the two. The
same holds for the ways back to it.
"""

from collections.abc import Callable
from typing import NamedTuple

import cython
import numpy as np
from numpy.typing import NDArray

from clew.search.arrays import Costs, Numbers, Reals, view
from clew.search.orders import Heuristic

if not cython.compiled:
    COLUMNS = 16

ROUNDING = 2.0**-22  # more than the difference of two entries can be out by
SEEDS = 5


class Landmarks(NamedTuple):
    """A row of COLUMNS for each node: minus the cost from a landmark, then the cost to it, in units of `scale`."""

    table: NDArray[np.float32]
    scale: float


def place_landmarks(nodes: Numbers, spread: Callable[[int, bool], Costs]) -> Landmarks:
    """Put each as far from the others as can be. `spread` gives all costs from a node or, in reverse, to it."""
    seeds = nodes[np.linspace(0, len(nodes) - 1, SEEDS + 2).astype(int)[1 : SEEDS + 1]].tolist()
    nearest = max([spread(seed, False) for seed in seeds], key=lambda costs: np.count_nonzero(costs < np.inf))
    nearest[nearest == np.inf] = -1  # they all go into the largest part that was met
    scale = 4 * float(nearest.max()) or 1.0
    table = np.empty((len(nearest), COLUMNS), np.float32)
    for column in range(0, COLUMNS, 2):
        landmark = int(nearest.argmax())
        away, back = spread(landmark, False), spread(landmark, True)
        # To cap all costs at one value keeps every difference a lower bound.
        table[:, column], table[:, column + 1] = -np.minimum(away, scale) / scale, np.minimum(back, scale) / scale
        nearest = np.minimum(nearest, away)
    return Landmarks(table, scale)


class ByLandmarks(Heuristic):
    """The best of the landmarks' bounds on the cost to one goal."""

    def __init__(self, landmarks: Landmarks, goal: int) -> None:
        super().__init__()
        self.table: Reals = view(landmarks.table.reshape(-1))
        self.goal, self.scale = goal, landmarks.scale

    def estimate(self, node: int) -> float:
        most, row = 0.0, node
        for column in range(COLUMNS):
            most = max(most, self.table[COLUMNS * row + column] - self.table[COLUMNS * self.goal + column])
        return max(most - ROUNDING, 0.0) * self.scale
