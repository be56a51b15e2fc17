"""A traced search, cut into frames: what each frame expands, and what it adds to the frontier."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from clew.draw.scene import expanded_by
from clew.model.route import Route
from clew.search.arrays import Numbers

FRAMES = 60
LEAPING = "jps", "leftturn", "hierarchy"  # their queues do not hold the neighbours of what they expand


def frames_of(route: Route[Any]) -> list[Numbers]:
    """Return the nodes that each frame expands."""
    expanded = expanded_by(route)
    return np.array_split(expanded, min(FRAMES, len(expanded))) if len(expanded) else []


def discoveries(route: Route[Any], frames: list[Numbers]) -> Iterator[Numbers]:
    """Yield the nodes that join the frontier in each frame, and are still in it at that frame's end.

    A trace holds only the expansions, so the frontier is worked out: it is their neighbours that were not met before.
    """
    query, steps = route.query, route.query.transitions
    unknown = route.method in LEAPING or (route.method == "bidirectional" and not steps.two_way)
    met = np.zeros(steps.size, bool)
    met[query.avoid] = True
    for expanded in frames:
        met[expanded] = True
        heads = expanded[:0] if unknown else steps.steps_from(expanded).head
        found = np.unique(heads[~met[heads]])
        met[found] = True
        yield found
