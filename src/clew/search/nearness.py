"""Straight-line nearness, for the route that gets closest when none arrives."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def closest_row(points: NDArray[Any], goals: NDArray[Any]) -> int:
    """Return the row of the point that is nearest to any of the goals."""
    from scipy.spatial import KDTree

    return int(np.argmin(KDTree(goals).query(points)[0]))
