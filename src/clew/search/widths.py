"""How wide a bucket should be for a given mix of costs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

SAMPLE = 1024


def sample_of(costs: NDArray[Any]) -> NDArray[np.float64]:
    """Return some of the finite, positive costs, from all over the array and in rising order."""
    flat = costs.reshape(-1)
    if len(flat) > SAMPLE:
        flat = flat[np.arange(SAMPLE) * 2654435761 % len(flat)]  # a prime stride falls in with no pattern
    return np.sort(flat[(flat > 0) & (flat < np.inf)]).astype(float)


def bucket_width(sample: NDArray[np.float64], degree: float) -> float | None:
    """Return a width that few nodes have a cheaper step than, or None if the costs spread too far for the ring."""
    if not len(sample):
        return 1.0
    width = float(sample[int(len(sample) * 0.9 / max(degree, 2.3))])
    return width if sample[len(sample) // 2] < 2000 * width else None
