"""Where a graph's nodes lie, and the guess that follows from it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from clew.errors import BadInput
from clew.messages import option, quote
from clew.search.arcs import ArcArrays
from clew.search.arrays import Costs
from clew.spaces.graphs.labels import Labels

EARTH = 6_371_008.8  # its mean radius, in metres


class Scale(NamedTuple):
    """What a distance costs."""

    least: float  # no arc offers a lower cost per distance, so a guess at this rate never overestimates
    typical: float


def take_positions(positions: Any, labels: Labels) -> Costs:
    """Return one row of coordinates for each node, from a dict by label or an array in the order of the nodes."""
    if isinstance(positions, Mapping):
        try:
            positions = [positions[label] for label in labels]
        except KeyError as error:
            raise BadInput(f"{option('positions')} has none for the node {quote(error.args[0])}") from None
    try:
        rows = np.array(positions, float, order="C")
    except (TypeError, ValueError):
        rows = np.empty(0)
    if rows.ndim != 2 or len(rows) != len(labels) or not rows.shape[1] or not (np.abs(rows) < 1e100).all():
        raise BadInput(f"{option('positions')} needs the same number of finite coordinates for every node")
    return rows


def on_the_globe(latitude: Costs, longitude: Costs) -> Costs:
    """Return points in three dimensions, between which straight lines rank as distances on the ground do."""
    north, east = np.radians(latitude), np.radians(longitude)
    return np.column_stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)])


def in_degrees(positions: Costs | None) -> Costs | None:
    """Return the latitude and longitude of each point, if they all lie `on_the_globe`."""
    if positions is None or positions.shape[1] != 3 or (abs(np.linalg.norm(positions, axis=1) - 1) > 1e-12).any():
        return None
    x, y, z = positions.T
    return np.column_stack([np.degrees(angle).round(10) for angle in (np.arctan2(z, np.hypot(x, y)), np.arctan2(y, x))])


def cost_per_distance(positions: Costs, arcs: ArcArrays, manhattan: bool) -> Scale:
    """Compare each arc's cost with the distance that it covers."""
    gaps = np.abs(np.repeat(positions, np.diff(arcs.first), axis=0) - positions[arcs.head[:-1]])
    distance = gaps.sum(axis=1) if manhattan else np.sqrt(np.einsum("ij,ij->i", gaps, gaps))
    usable = (distance > 0) & (arcs.cost[:-1] < np.inf)
    if not usable.any():
        return Scale(0, 1)
    with np.errstate(over="ignore"):
        rates = np.clip(arcs.cost[:-1][usable] / distance[usable], 0, 1e150)
    return Scale(float(rates.min()), float(np.median(rates[:: len(rates) // 1024 + 1])))
