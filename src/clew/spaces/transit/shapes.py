"""The course of a ride along its trip's shape."""

import numpy as np

from clew.search.arrays import Costs
from clew.spaces.graphs.positions import EARTH, on_the_globe
from clew.spaces.transit.feed import SHAPE_UNIT, Feed

ASTRAY = 500  # metres from a stop, past which a shape is taken to be another trip's
MOST_CELLS = 20_000_000  # stops times segments


def course(feed: Feed, trip: int, first_call: int, last_call: int) -> list[tuple[float, float]]:
    """Return the points of a shape between two calls of its trip, or none if it has no shape that fits."""
    rows = slice(feed.trips.shape_begin[trip], feed.trips.shape_end[trip])
    shape = np.column_stack([feed.shapes.lat[rows], feed.shapes.lon[rows]]) / SHAPE_UNIT
    calls = np.arange(feed.trips.first[trip], feed.trips.first[trip + 1])
    calls = calls[~np.isnan(feed.stops.lat[feed.calls.stop[calls]])]
    if len(shape) < 2 or first_call not in calls or last_call not in calls or len(shape) * len(calls) > MOST_CELLS:
        return []
    stops = feed.calls.stop[calls]
    places, gaps = _match(
        EARTH * on_the_globe(*shape.T), EARTH * on_the_globe(feed.stops.lat[stops], feed.stops.lon[stops])
    )
    ends = calls.searchsorted([first_call, last_call])
    begin, end = places[ends]
    if gaps[ends].max() > ASTRAY or begin > end:
        return []
    along = [begin, *range(int(begin) + 1, int(np.ceil(end))), end]
    lat, lon = (np.interp(along, range(len(shape)), np.unwrap(axis, period=360)) for axis in shape.T)
    return list(zip(lat.round(7).tolist(), ((lon + 180) % 360 - 180).round(7).tolist(), strict=True))


def _match(shape: Costs, stops: Costs) -> tuple[Costs, Costs]:
    """Return the place of each stop along a shape, counted in segments, and its distance from there.

    A line may pass a stop twice. So, by dynamic programming, the stops keep their order and lie nearest in sum.
    """
    start, step = shape[:-1], np.diff(shape, axis=0)
    squares, totals, rows = np.maximum((step * step).sum(axis=1), 1e-9), np.zeros(len(step)), []
    for stop in stops:
        share = (((stop - start) * step).sum(axis=1) / squares).clip(0, 1)
        gap = np.linalg.norm(start + share[:, None] * step - stop, axis=1)
        totals = np.minimum.accumulate(totals) + gap
        rows.append((totals, share, gap))
    found, segment = [], len(step) - 1
    for totals, share, gap in reversed(rows):
        segment = int(totals[: segment + 1].argmin())
        found.append((segment + share[segment], gap[segment]))
    places, gaps = np.array(found[::-1]).T
    return places, gaps
